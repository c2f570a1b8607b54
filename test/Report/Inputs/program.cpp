extern "C" void note(int);
[[noreturn]] void fail();

namespace shop {
double total(const int *prices, int count) {
  double sum = 0;
#pragma clang loop unroll(disable) vectorize(disable)
  for (int i = 0; i < count; i++) {
    if (__builtin_expect(prices[i] < 0, 0)) // </script><img src=x onerror=alert(1)> & "it's" é
      fail();
    note(i);
    sum += prices[i];
  }
  return sum;
}
} // namespace shop

int odd(int x) asm("</script><b>'é\"");
int odd(int x) { return x + 1; }

__attribute__((optnone, noinline)) int untouched(int x) { return x; }
