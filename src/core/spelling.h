/* Finds the known name that a mistyped one was meant to be. */
#ifndef IFIT_CORE_SPELLING_H
#define IFIT_CORE_SPELLING_H

#include <stddef.h>

/* Starts as {.typed = "..."}. After the offers, `nearest` is the closest of them. */
typedef struct {
  const char *typed, *nearest;
  size_t distance;
} ifit_spelling;

void ifit_spelling_offer(ifit_spelling *spelling, const char *known);

#endif
