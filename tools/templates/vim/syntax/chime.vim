" Vim syntax for chime @VERSION@, generated from its tables of instructions and directives.
if exists('b:current_syntax')
  finish
endif

syntax case ignore
syntax iskeyword @,48-57,_,.,$,192-255

" Where two items begin at one place, the later wins.
syntax match chimeNumber /\v<%(0x\x+|0b[01]+|%(\d+[.]?\d*|[.]\d+)%(e[-+]?\d+)?)>/
syntax match chimeRegister /\v<%([$]?%([rfv]%([12]?\d|3[01])|vlr?|vm)|[$]%(\d+|zero)|%([sa]|[sv]r)[0-7])>/
syntax match chimeArrow /\v[<]--?|[←⟵⇐]/
syntax match chimeParameter /\v\\%(\w+|[@]|[(][)])/
syntax match chimeCharacter /\v'%([^'\\]|\\.[^']*)'/
syntax region chimeString start=/"/ skip=/\\./ end=/"/ end=/$/

" A mnemonic is one only where a statement begins: at the start, or after a label or list number.
syntax match chimeIndent /\v^\s*%([[(]?\d+[]).:,]?\s+)?/ nextgroup=@chimeStatement,chimeRegister
syntax cluster chimeStatement contains=chimeScalar,chimeVector,chimeDirective,chimeLabel
syntax match chimeScalar /\v%(@VIM_SCALAR_MNEMONICS@)>/ contained
syntax match chimeVector /\v%(@VIM_VECTOR_MNEMONICS@)>/ contained
syntax match chimeDirective /\v[.]%(@DIRECTIVES@)>/ contained
syntax match chimeLabel /\v%(\k|[\\@])+\s*[:：]/ contained skipwhite nextgroup=@chimeStatement

" A # begins a constant unless a blank follows it, or it follows the start or a finished operand.
syntax match chimeComment /\v%([;；]|\/\/|#%(\s|$)).*/ contains=@Spell
syntax match chimeComment /\v%(^\s*)@<=#.*|%([0-9)]\s+)@<=#[^-+0-9(].*/ contains=@Spell

highlight default link chimeNumber Number
highlight default link chimeRegister Identifier
highlight default link chimeArrow Operator
highlight default link chimeParameter Special
highlight default link chimeCharacter Character
highlight default link chimeString String
highlight default link chimeScalar Statement
highlight default link chimeVector Type
highlight default link chimeDirective PreProc
highlight default link chimeLabel Function
highlight default link chimeComment Comment

let b:current_syntax = 'chime'
