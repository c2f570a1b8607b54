# Writes a sparse packing problem with some integer variables.
function next_number(limit) { seed = (seed * 75 + 74) % 65537; return seed % limit + 1 }
BEGIN {
  printf "max:"
  for (j = 1; j <= 400; j++) printf " +%d x%d", next_number(40), j
  print ";"
  for (i = 1; i <= 250; i++) {
    for (j = next_number(30); j <= 400; j += next_number(60)) printf " +%d x%d", next_number(20), j
    print " <= " 100 + next_number(400) ";"
  }
  for (j = 1; j <= 400; j++) print "x" j " <= 30;"
  for (j = 1; j <= 400; j += 8) print "int x" j ";"
}
