// Parses, copies, compares and prints JSON.
#include <jansson.h>

int main(void) {
  json_t *Tree = json_loadf(stdin, 0, NULL), *Copy = json_deep_copy(Tree);
  int Same = json_equal(Tree, Copy);
  json_dumpf(Copy, stdout, JSON_INDENT(2) | JSON_SORT_KEYS);
  json_decref(Tree);
  return !Same;
}
