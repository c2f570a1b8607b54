# Prints the caller's variables at the first calls of mix, which every build makes in the same order.
break mix
run >/dev/null
set $stops = 0
while $_isvoid($_exitcode) && $stops++ < 200
  echo --- stop\n
  up-silently
  info args
  info locals
  continue
end
