# Reading, matching, expansion and arithmetic, all in builtins.
stem() { case $1 in *ing) result=${1%ing} ;; *ed | *es) result=${1%??} ;; [A-Z]*) result=${1#?} ;; *) result=$1 ;; esac; }
set -f
lines=0 total=0
while [ $lines -lt 900 ] && read -r first rest; do
  lines=$((lines + 1)) joined=
  [ -n "$first" ] || continue
  for word in $rest; do
    stem "$word"
    total=$(((total * 3 + ${#result}) % 9973)) joined="$joined${joined:+,}$result"
  done
  if [ $((lines % 5)) -eq 0 ]; then eval "saved_$((lines % 70))=\$joined"; echo "$lines: $joined"; fi
done <"$1"
