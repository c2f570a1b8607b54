% Text, tables, calls and arithmetic, in the mix of an ordinary script.
variable counts = Assoc_Type[Int_Type, 0], line, word, i, total = 0.0;
foreach line (fgetslines(stdin, 3000))
  foreach word (strtok(strlow(line), "^a-z"))
    counts[word] += 1;
variable words = assoc_get_keys(counts);
foreach word (words[array_sort(words)])
  () = printf("%s %d\n", strup(word), counts[word]);
define fib();
define fib(n) { if (n < 2) return n; return fib(n - 1) + fib(n - 2); }
variable points = {};
for (i = 0; i < 10000; i++) list_append(points, struct { x = i mod 7, y = sqrt(i) });
foreach i (points) total += i.x * i.y;
message(string(fib(20) + total));
