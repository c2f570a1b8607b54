# build.sh [FLAG...]: the program `app`, with the flags in $HOTLANE_FLAGS.
eval clang -O2 -Werror $HOTLANE_FLAGS '"$@" "$PWD/main.c" "$PWD/work.c"' -o app
