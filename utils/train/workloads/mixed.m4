define(`upto', `ifelse(eval($1 > $2), 1, `', `$3($1)`'upto(incr($1), $2, `$3')')')dnl
define(`fib', `ifelse(eval($1 < 2), 1, $1, `eval(fib(decr($1)) + fib(eval($1 - 2)))')')dnl
define(`row', `pushdef(`name', `item$1')translit(name, `a-z', `A-Z') substr(name, 2) len(name) fib(eval($1 % 9))popdef(`name')
')dnl
upto(1, 500, `row')
