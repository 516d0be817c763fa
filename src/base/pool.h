/* Blocks of one size that are taken and given back often. They are cut from large slabs, whose
 * pages cost nothing until they are used, so the allocator is called only when a slab runs out. */
#pragma once

#include "base/memory.h"

/* All-zero is empty. */
typedef struct Pool {
  ARRAY(void *) slabs;
  char *fresh, *end; /* What has never been taken. */
  void *given_back;  /* A list, linked through the blocks' first bytes. */
} Pool;

enum { POOL_ALIGNMENT = 64 };

/* Makes sure that a block can be taken without allocating, by adding a slab of `count` if need be.
 */
void pool_prepare(Pool *pool, size_t size, int count);
/* The block is not zeroed. */
void *pool_take(Pool *pool, size_t size, int count) __attribute__((returns_nonnull));
void pool_give_back(Pool *pool, void *block);
/* Frees every block, taken or not. */
void pool_free(Pool *pool);
