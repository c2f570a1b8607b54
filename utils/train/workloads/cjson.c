// Parses, copies and prints JSON.
#include <cJSON.h>
#include <stdio.h>

int main(void) {
  static char Text[1 << 20];
  fread(Text, 1, sizeof Text - 1, stdin);
  cJSON *Tree = cJSON_Parse(Text);
  puts(cJSON_Print(cJSON_Duplicate(Tree, 1)));
  cJSON_Delete(Tree);
}
