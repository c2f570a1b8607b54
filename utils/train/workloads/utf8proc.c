// Normalizes each line of the input in two ways.
#include <stdio.h>
#include <stdlib.h>
#include <utf8proc.h>

int main(void) {
  static unsigned char Line[4096];
  while (fgets(Line, sizeof Line, stdin)) {
    free(utf8proc_NFD(Line));
    free(utf8proc_NFKC_Casefold(Line));
  }
}
