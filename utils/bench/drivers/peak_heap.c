/* Preloaded into llc, makes -track-memory report how far the heap rose during
 * a pass, not what the pass left behind. LLVM subtracts mallinfo2() before a
 * pass from mallinfo2() after it, so each call here adds the highest rise since
 * the call before to a running total. For one thread only. */
#include <malloc.h>

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t);
void *__libc_realloc(void *, size_t), *__libc_memalign(size_t, size_t);
void __libc_free(void *);

static long rise, highest, total;

static void *counted(void *block) {
  rise += malloc_usable_size(block);
  if (rise > highest)
    highest = rise;
  return block;
}

void *malloc(size_t size) { return counted(__libc_malloc(size)); }

void *calloc(size_t count, size_t size) {
  return counted(__libc_calloc(count, size));
}

void *aligned_alloc(size_t alignment, size_t size) {
  return counted(__libc_memalign(alignment, size));
}

void *realloc(void *block, size_t size) {
  rise -= malloc_usable_size(block);
  return counted(__libc_realloc(block, size));
}

void free(void *block) {
  rise -= malloc_usable_size(block);
  __libc_free(block);
}

struct mallinfo2 mallinfo2(void) {
  total += highest;
  rise = highest = 0;
  return (struct mallinfo2){.uordblks = total};
}
