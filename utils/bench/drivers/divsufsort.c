/* divsufsort FILE: sorts the file's suffixes. */
#include "divsufsort.h"
#include "driver.h"

int main(int argc, char **argv) {
  size_t size;
  require(argc == 2, "one file");
  char *text = read_file(argv[1], &size);
  saidx_t *order = malloc(size * sizeof *order);
  require(!divsufsort((sauchar_t *)text, order, size), "sort");
  printf("%llx\n", checksum(order, size * sizeof *order));
}
