/* What the drivers share. Valid as C and as C++. */
#ifndef DRIVER_H
#define DRIVER_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void require(int ok, const char *what) {
  if (!ok) {
    fprintf(stderr, "failed: %s\n", what);
    exit(1);
  }
}

/* The contents of a file, followed by a zero byte. */
static inline char *read_file(const char *path, size_t *size) {
  FILE *file = fopen(path, "rb");
  require(file && !fseek(file, 0, SEEK_END), path);
  *size = ftell(file);
  rewind(file);
  char *data = (char *)calloc(*size + 1, 1);
  require(data && fread(data, 1, *size, file) == *size, path);
  fclose(file);
  return data;
}

/* Takes eight bytes at a time, to stay small beside the work that it checks. */
static inline unsigned long long checksum(const void *data, size_t size) {
  const char *next = (const char *)data;
  uint64_t sum = size, word;
  for (; size >= 8; size -= 8, next += 8) {
    memcpy(&word, next, 8);
    sum = (sum << 7 | sum >> 57) * 31 + word;
  }
  while (size--)
    sum = sum * 31 + *next++;
  return sum;
}

#endif
