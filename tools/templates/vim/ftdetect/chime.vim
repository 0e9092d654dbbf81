" Other assemblers use the same file names, so only a file with chime's vector code is claimed.
function! s:Detect() abort
  let instruction = '%(@VIM_TELLTALE_MNEMONICS@)\s+%([^;]*,\s*)?%(v\d+\s*%([,;]|$)|vr[0-7]>)'
  let arrow = 'v\d+\s*%([<]-|←)'
  if match(getline(1, 300), '\c\v^\s*%(\S+:\s*)?%(' . instruction . '|' . arrow . ')') >= 0
    set filetype=chime
  endif
endfunction

autocmd BufRead *.s,*.asm,*.inc call s:Detect()
