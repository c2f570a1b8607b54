/* sqlite SCRIPT: runs SQL on a database in memory and prints the rows. */
#include "driver.h"
#include "sqlite3.h"

static int print_row(void *unused, int count, char **values, char **names) {
  for (int i = 0; i < count; i++)
    printf("%s%c", values[i] ? values[i] : "NULL", i + 1 < count ? '|' : '\n');
  return 0;
}

int main(int argc, char **argv) {
  require(argc == 2, "usage: sqlite SCRIPT");
  size_t size;
  sqlite3 *database;
  require(!sqlite3_open(":memory:", &database), "open");
  if (sqlite3_exec(database, read_file(argv[1], &size), print_row, NULL, NULL))
    require(0, sqlite3_errmsg(database));
  sqlite3_close(database);
}
