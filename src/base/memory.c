#include "base/memory.h"

#include "base/last_words.h"

#include <stdatomic.h>
#include <stdio.h>

/* It is never written to, so it costs addresses and no pages. */
enum { RESERVE_BYTES = 32 << 20, COVERED_BY_RESERVE = 1 << 20 };

/* NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): as global as the heap. */
static _Atomic(void *) reserve;

bool memory_has_room(size_t bytes) {
  if (!atomic_load(&reserve)) free(atomic_exchange(&reserve, malloc(RESERVE_BYTES)));
  if (!atomic_load(&reserve)) return false;
  if (bytes < COVERED_BY_RESERVE) return true;
  void *volatile trial = malloc(bytes); /* Volatile, or the compiler would assume success. */
  bool fits = trial != NULL;
  free(trial);
  return fits;
}

void memory_spend_reserve(void) { free(atomic_exchange(&reserve, NULL)); }

void *memory_require(void *block) {
  if (block) return block;
  fputs("error: " OUT_OF_MEMORY "; lower the scene's counts or --size\n", stderr);
  last_words_say();
  fflush(stderr);
  _Exit(1);
}

void *memory_new(size_t count, size_t size) {
  if (!count || !size) count = size = 1;
  void *block = calloc(count, size);
  if (block) return block;
  memory_spend_reserve();
  return memory_require(calloc(count, size));
}

void *memory_resize(void *block, size_t count, size_t size) {
  size_t bytes = 0;
  if (__builtin_mul_overflow(count, size, &bytes)) return memory_require(NULL);
  if (!bytes) bytes = 1;
  void *moved = realloc(block, bytes);
  if (moved) return moved;
  memory_spend_reserve();
  return memory_require(realloc(block, bytes));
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

bool memory_find_name(const void *items, int count, size_t size, const char *name, int *index) {
  int low = 0, high = count;
  while (low < high) {
    *index = (low + high) / 2;
    int order = strcmp(*(const char *const *)((const char *)items + (size_t)*index * size), name);
    if (order == 0) return true;
    if (order < 0)
      low = *index + 1;
    else
      high = *index;
  }
  *index = low;
  return false;
}

void strings_free(Strings *strings) {
  ARRAY_EACH (string, strings) free(*string);
  ARRAY_FREE(strings);
}
