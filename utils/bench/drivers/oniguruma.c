/* oniguruma PATTERNS TEXT: finds every match of each line of PATTERNS. */
#include "oniguruma.h"
#include "driver.h"

static void find_all(const char *pattern, const UChar *text, size_t size) {
  regex_t *regex;
  OnigErrorInfo error;
  const UChar *source = (const UChar *)pattern, *end = text + size;
  require(onig_new(&regex, source, source + strlen(pattern), ONIG_OPTION_NONE,
                   ONIG_ENCODING_UTF8, ONIG_SYNTAX_DEFAULT,
                   &error) == ONIG_NORMAL,
          pattern);
  OnigRegion *found = onig_region_new();
  unsigned long matches = 0, sum = 0;
  for (const UChar *from = text;
       onig_search(regex, text, end, from, end, found, ONIG_OPTION_NONE) >= 0;
       from = text + found->end[0]) {
    require(found->end[0] > found->beg[0], "a match must not be empty");
    matches++;
    sum = sum * 31 + found->beg[found->num_regs - 1] + found->end[0];
  }
  printf("%lu %lx %s\n", matches, sum, pattern);
  onig_region_free(found, 1);
  onig_free(regex);
}

int main(int argc, char **argv) {
  require(argc == 3, "usage: oniguruma PATTERNS TEXT");
  OnigEncoding encoding = ONIG_ENCODING_UTF8;
  onig_initialize(&encoding, 1);
  size_t size;
  char *patterns = read_file(argv[1], &size), *text = read_file(argv[2], &size);
  for (char *line = strtok(patterns, "\n"); line; line = strtok(NULL, "\n"))
    find_all(line, (const UChar *)text, size);
}
