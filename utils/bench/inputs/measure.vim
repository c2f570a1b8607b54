" Refactors the C file that is open with macros, formats its comments, and writes it as coloured HTML.
set textwidth=60 formatoptions=croq tabstop=8 noreadonly
let @q = "0f(yi(o// takes \<C-R>\"\<Esc>"
silent g/^static.*(.\+)/normal! @q
silent g/^\*\* /normal! gqq
silent %s/\v<lua(\u)_(\w+)/\=tolower(submatch(1)) .. '::' .. submatch(2)/ge
silent g/return/normal! ^wgUiw>>
set cindent
silent 200,500normal! ==
retab! 2
runtime syntax/c.vim
function Paint(row)
  let [parts, line, column] = [[], getline(a:row), 1]
  for token in split(line, '\<\|\>')
    let group = synIDattr(synID(a:row, column, 1), 'name')
    let text = substitute(token, '[<>&]', {m -> '&#' . char2nr(m[0]) . ';'}, 'g')
    call add(parts, empty(group) ? text : printf('<i class=%s>%s</i>', group, text))
    let column += strlen(token)
  endfor
  return join(parts, '')
endfunction
let page = map(range(250, 520), 'Paint(v:val)')
let widths = map(getline(1, '$'), {row, line -> #{row: row, width: strdisplaywidth(line)}})
call add(page, json_encode(sort(filter(widths, 'v:val.width > 30'), {a, b -> a.width - b.width})[-20:]))
call writefile(page, 'page')
write! result
quitall!
