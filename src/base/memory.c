#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

static void *require(void *block) {
  if (block) return block;
  fputs("error: the machine is out of memory; lower the scene's counts or --size\n", stderr);
  _Exit(1);
}

void *memory_new(size_t count, size_t size) {
  return require(calloc(count ? count : 1, size ? size : 1));
}

void *memory_resize(void *block, size_t count, size_t size) {
  size_t bytes = 0;
  if (__builtin_mul_overflow(count, size, &bytes)) return require(NULL);
  return require(realloc(block, bytes ? bytes : 1));
}

void *memory_copy(const void *block, size_t size) {
  void *copy = memory_new(size, 1);
  if (size) memcpy(copy, block, size);
  return copy;
}

char *memory_string(const char *string) { return memory_copy(string, strlen(string) + 1); }

void *memory_reserve(void *items, int *capacity, int count, size_t size) {
  if (items && count <= *capacity) return items;
  *capacity = count < 4 ? 4 : count + count / 2;
  return memory_resize(items, (size_t)*capacity, size);
}
