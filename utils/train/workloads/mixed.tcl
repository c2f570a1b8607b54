# Lists, arrays, strings and arithmetic, in the mix of an ordinary script.
proc fib {n} { if {$n < 2} { return $n }; expr {[fib [expr {$n - 1}]] + [fib [expr {$n - 2}]]} }
set file [open [lindex $argv 0]]
for {set i 0} {$i < 1500 && [gets $file line] >= 0} {incr i} {
  foreach word [split [string tolower $line]] {
    set word [string trim $word ".,;()"]
    if {[string length $word] < 2} continue
    if {[info exists count($word)]} { incr count($word) } else { set count($word) 1 }
    switch -glob -- $word { *ing { lappend verbs $word } a* { append text [string range $word 1 end] } }
  }
  if {[regexp {([A-Z][a-z]+) +([a-z]+)} $line all first second]} { dict set pairs $first $second }
}
foreach word [lsort [array names count]] { lappend rows [list $word $count($word) [format %.2f [expr {$count($word) / 7.0}]]] }
puts [join [lrange [lsort -integer -index 1 $rows] end-200 end] \n]
puts [fib 17]
