#include "base/pool.h"

#include <stdint.h>

static size_t padded(size_t size) {
  return (size + POOL_ALIGNMENT - 1) / POOL_ALIGNMENT * POOL_ALIGNMENT;
}

void pool_prepare(Pool *pool, size_t size, int count) {
  if (pool->given_back || pool->fresh != pool->end) return;
  size_t bytes = padded(size) * (size_t)count;
  char *slab = memory_resize(NULL, bytes + POOL_ALIGNMENT, 1);
  ARRAY_PUSH(&pool->slabs, slab);
  pool->fresh = slab + (padded((uintptr_t)slab) - (uintptr_t)slab);
  pool->end = pool->fresh + bytes;
}

void *pool_take(Pool *pool, size_t size, int count) {
  pool_prepare(pool, size, count);
  void *block = pool->given_back ? pool->given_back : pool->fresh;
  if (pool->given_back)
    memcpy(&pool->given_back, block, sizeof pool->given_back);
  else
    pool->fresh += padded(size);
  return block;
}

void pool_give_back(Pool *pool, void *block) {
  memcpy(block, &pool->given_back, sizeof pool->given_back);
  pool->given_back = block;
}

void pool_free(Pool *pool) {
  ARRAY_EACH (slab, &pool->slabs) free(*slab);
  ARRAY_FREE(&pool->slabs);
  *pool = (Pool){0};
}
