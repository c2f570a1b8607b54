/* duktape SCRIPT: runs a JavaScript file, which may call print(). */
#include "duktape.h"
#include "driver.h"

static duk_ret_t print(duk_context *context) {
  puts(duk_safe_to_string(context, 0));
  return 0;
}

int main(int argc, char **argv) {
  require(argc == 2, "usage: duktape SCRIPT");
  size_t size;
  char *script = read_file(argv[1], &size);
  duk_context *context = duk_create_heap_default();
  duk_push_c_function(context, print, 1);
  duk_put_global_string(context, "print");
  if (duk_peval_lstring(context, script, size))
    require(0, duk_safe_to_string(context, -1));
  duk_destroy_heap(context);
}
