" Highlights, indents and edits the C file that is open, and indexes its words.
set undolevels=100 shiftwidth=4 expandtab noreadonly
runtime syntax/c.vim
let groups = {}
for row in range(1, 300)
  for column in range(1, len(getline(row)), 5)
    let name = synIDattr(synID(row, column, 1), 'name')
    let groups['in' . name] = get(groups, 'in' . name, 0) + 1
  endfor
endfor
syntax clear
set cindent
silent normal! gg=G
silent %s/\<\(\l\+\)\(\u\l\+\)\>/\1_\l\2/ge
silent g/^\s*if\>/normal! A /* test */
silent g/^\s*$/d
function Index(lines)
  let found = {}
  for [row, line] in items(a:lines)
    for word in split(line, '\W\+')
      let found[word] = add(get(found, word, []), row)
    endfor
  endfor
  return map(sort(keys(found)), {_, word -> printf('%-20s %s', word, join(found[word], ','))})
endfunction
call append('$', Index(getline(1, '$')) + [string(sort(items(groups)))])
silent 1,200sort u
write! result
quitall!
