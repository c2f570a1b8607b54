/* Runs a script, with the standard library in a given folder: python HOME SCRIPT */
#include <stdlib.h>

int Py_BytesMain(int argc, char **argv);

int main(int argc, char **argv) {
  if (argc != 3)
    return 2;
  setenv("PYTHONHOME", argv[1], 1);
  /* A fixed seed for string hashes makes every run do the same work. */
  setenv("PYTHONHASHSEED", "1", 1);
  return Py_BytesMain(5, (char *[]){argv[0], "-B", "-S", "-P", argv[2]});
}
