/* Several arrays in one piece of memory. Laying them out in a pool that has no memory measures how
 * much they need. */
#ifndef IFIT_CORE_POOL_H
#define IFIT_CORE_POOL_H

#include <stddef.h>

typedef struct {
  char *memory; /* aligned as malloc's is; or NULL */
  size_t used;  /* bytes */
} ifit_pool;

/* For a function that lays out a pool in the memory that it is given, and so never just measures.
 */
#define IFIT_HAS_MEMORY __attribute__((nonnull))

/* Room for `count` items, which is not cleared. NULL while measuring. */
static inline void *ifit_pool_take(ifit_pool *pool, size_t count, size_t size) {
  const size_t alignment = _Alignof(max_align_t), start = pool->used;
  pool->used += (count * size + alignment - 1) / alignment * alignment;
  return pool->memory ? pool->memory + start : NULL;
}
#define IFIT_TAKE(pool, type, count) ((type *)ifit_pool_take(pool, count, sizeof(type)))

#endif
