volatile int sink;
void report(int code) { sink = code; }

int scan(const char *text, int limit) {
  int words = 0;
  for (int i = 0; i < limit; ++i) {
    if (__builtin_expect(text[i] == 0, 0))
      break;
    switch (text[i]) {
    case ' ': ++words; break;
    case '#': sink = i; break;
    case '!': sink = -i; return -1;
    }
  }
  return words;
}

double mean(const int *values, int count) {
  double sum = 0;
  for (int i = 0; i < count; ++i)
    if (values[i] > 0)
      sum += values[i] / (sum + 1);
  return sum;
}
