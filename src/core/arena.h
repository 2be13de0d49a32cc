/* Allocations that share a lifetime and are released together. */
#ifndef IFIT_CORE_ARENA_H
#define IFIT_CORE_ARENA_H

#include "core/error.h"

/* Starts as {0}. `failed` sticks, so several allocations need one check. */
typedef struct {
  struct ifit_block *newest;
  bool failed;
} ifit_arena;

/* Zeroed memory for `count` items, or NULL. */
void *ifit_arena_alloc(ifit_arena *arena, size_t count, size_t size);
#define IFIT_NEW(arena, type, count) ((type *)ifit_arena_alloc(arena, count, sizeof(type)))

/* A formatted string, or NULL. */
char *ifit_arena_printf(ifit_arena *arena, const char *format, ...) IFIT_PRINTF(2, 3);

/* A copy of `count` bytes without the blanks at either end, or NULL. */
char *ifit_arena_trimmed(ifit_arena *arena, const char *bytes, size_t count);

void ifit_arena_free(ifit_arena *arena);

#endif
