/* Words, stems, calls and decimal arithmetic, in the mix of an ordinary script. */
parse arg file
count. = 0; distinct = 0
do 1500
  line = translate(linein(file))
  do while line <> ''
    parse var line word line
    word = strip(word, 'T', ',')
    if count.word = 0 then do; distinct = distinct + 1; list.distinct = word; end
    count.word = count.word + 1
  end
end
do i = 1 to distinct
  word = list.i
  if pos('E', word) > 0 & length(word) > 3 then say left(word, 20) right(count.word, 5) format(count.word / 7, 4, 2)
end
say fib(17)
exit

fib: procedure
  if arg(1) < 2 then return arg(1)
  return fib(arg(1) - 1) + fib(arg(1) - 2)
