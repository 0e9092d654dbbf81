" Writes each line of the file as its highlighted runs, such as `Vector(LV) Register(V1)`.
function! s:Runs(number) abort
  let runs = []
  let [column, last] = [1, '']
  for character in split(getline(a:number), '\zs')
    let group = substitute(synIDattr(synID(a:number, column, 1), 'name'), '^chime', '', '')
    let column += len(character)
    if group !=# last
      call add(runs, [group, ''])
    endif
    if !empty(runs)
      let runs[-1][1] .= character
    endif
    let last = group
  endfor
  call filter(runs, {_, run -> run[0] !~# '^\(Indent\)\?$'})
  return join(map(runs, {_, run -> run[0] . '(' . trim(run[1]) . ')'}))
endfunction

call writefile([&filetype] + map(range(1, line('$')), {_, number -> s:Runs(number)}), $HIGHLIGHTS)
quit!
