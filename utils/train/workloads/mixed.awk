# A word count and a report.
function width(s) { return length(s) > 12 ? 12 : length(s) }
NF == 0 { paragraphs++; next }
/^[ \t]*[A-Z]+/ { headings[NR] = $1 }
{
  for (i = 1; i <= NF; i++) {
    word = tolower($i); gsub(/[^a-z]/, "", word)
    if (word != "") { count[word]++; sizes[width(word)] += 1 / NF }
  }
  if (split($0, parts, ",") > 2) print NR, substr(parts[2], 2, 10) "|" index($0, "the")
}
END { for (word in count) if (count[word] > 3) printf "%-14s %5d %.3f\n", word, count[word], count[word] / NR }
