__attribute__((noinline)) void keep(int coin, unsigned *to, unsigned value) {
  if (coin)
    *to = value;
}

int main(int argc, char **argv) {
  unsigned long long seed = argc;
  unsigned last = 0;
  for (long i = 0; i < 20000000; ++i) {
    seed = seed * 6364136223846793005u + 1442695040888963407u;
    keep(seed >> 63, &last, seed >> 20);
  }
  return last == 1;
}
