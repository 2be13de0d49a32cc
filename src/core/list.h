/* Lists of quantities: "1,2,5" or "FROM:TO:COUNT". */
#ifndef IFIT_CORE_LIST_H
#define IFIT_CORE_LIST_H

#include "core/arena.h"
#include "core/units.h"

enum { IFIT_LONGEST_LIST = 5000000 };

typedef struct {
  size_t count;
  double *values; /* in SI */
} ifit_list;

bool ifit_list_parse(const char *text, ifit_dimension dimension, ifit_arena *arena, ifit_list *list,
                     ifit_error *error);

#endif
