// Control flow that involves the stack frame: exceptions, coroutines, setjmp,
// shrink-wrapping, probes and protectors.

#include "common.h"

struct Cleanup {
  unsigned value;
  ~Cleanup() { note(value); }
};

NOINLINE unsigned may_throw(unsigned n) {
  if (n % 5 == 0)
    throw n;
  if (n % 7 == 0)
    throw "text";
  return n;
}

NOINLINE unsigned cleanups(unsigned n) {
  Cleanup outer = {n};
  for (unsigned i = n & 3; i; --i) {
    Cleanup inner = {i};
    if (may_throw(n + i) & 8)
      return i;
  }
  return may_throw(n);
}

// Only the slow path has a frame, and its calls are in blocks that get copied.
NOINLINE unsigned shrink_wrapped(unsigned n) {
  if (n < 8)
    return n;
  unsigned kept = n * n;
  if (n & 1)
    kept += cleanups(n);
  else
    note(n);
  return kept + may_throw(n + 1);
}

NOINLINE unsigned catches(unsigned n) {
  unsigned kept = n * 11;
  try {
    try {
      return shrink_wrapped(n) + kept;
    } catch (unsigned thrown) {
      if (thrown & 1)
        throw;
      return may_throw(thrown + 2);
    }
  } catch (const char *text) {
    return text[n & 3] + kept;
  } catch (...) {
    return kept;
  }
}

NOINLINE void touch(char *bytes, unsigned size) {
  bytes[0] = bytes[size - 1] = size;
  __asm__ volatile("" : : "r"(bytes) : "memory");
}

// With -fstack-clash-protection, the prologue and the array each have a loop.
NOINLINE unsigned large_frame(unsigned n) {
  if (n & 1)
    return 0;
  char fixed[400000];
  touch(fixed, sizeof fixed);
  for (unsigned size = n * 500 + 1; size > 9000; size /= 2) {
    char variable[size];
    touch(variable, size);
    note(variable[0]);
  }
  return fixed[0] + catches(n);
}

extern "C" __attribute__((returns_twice)) int _setjmp(void *);
extern "C" __attribute__((noreturn)) void _longjmp(void *, int);
alignas(16) static char context[1024];

NOINLINE void jump_back(unsigned n) {
  if (n & 3)
    _longjmp(context, n & 3);
}

NOINLINE unsigned returns_twice(unsigned n) {
  volatile unsigned left = n;
  switch (_setjmp(context)) {
  case 0: break;
  case 1: note(1); [[fallthrough]];
  default: left = left >> 2;
  }
  jump_back(left);
  return left;
}

// All that the language needs of <coroutine>.
namespace std {
template <class Result, class...> struct coroutine_traits : Result {};
template <class = void> struct coroutine_handle {
  void *frame;
  static coroutine_handle from_address(void *frame) noexcept { return {frame}; }
  operator coroutine_handle<>() const noexcept { return {frame}; }
};
} // namespace std

struct Suspend {
  bool await_ready() noexcept { return false; }
  void await_suspend(std::coroutine_handle<> self) noexcept { suspended = self.frame; }
  void await_resume() noexcept {}
  static inline void *suspended;
};

struct Generator {
  struct promise_type {
    Generator get_return_object() { return {}; }
    Suspend initial_suspend() { return {}; }
    Suspend final_suspend() noexcept { return {}; }
    Suspend yield_value(unsigned value) { return note(value), Suspend(); }
    void return_void() {}
    void unhandled_exception() { note(99); }
  };
};

Generator count_down(unsigned n) {
  Cleanup cleanup = {n};
  for (; n > 1; n /= 2) {
    co_yield n;
    if (n & 1)
      co_yield may_throw(n);
  }
}

NOINLINE unsigned coroutine(unsigned n) {
  count_down(n);
  unsigned steps = 0;
  for (; steps < 6 && !__builtin_coro_done(Suspend::suspended); ++steps)
    __builtin_coro_resume(Suspend::suspended);
  __builtin_coro_destroy(Suspend::suspended);
  return steps;
}

int main() {
  TRY(catches);
  TRY(large_frame);
  TRY(returns_twice);
  TRY(coroutine);
}
