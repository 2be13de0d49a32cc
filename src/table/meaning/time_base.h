/* Makes a time column from a start and a step. */
#ifndef IFIT_TABLE_MEANING_TIME_BASE_H
#define IFIT_TABLE_MEANING_TIME_BASE_H

#include "table/contents.h"
#include "table/settings.h"

/* What the preamble says about time, and on which line. `step` is 0 if it says nothing. */
typedef struct {
  double start, step;
  size_t line;
} ifit_time_base;

/* The settings overrule `time_base`, which by itself serves only a record without a time column. */
bool ifit_add_time_base(ifit_table *table, const ifit_table_settings *settings,
                        ifit_time_base time_base, ifit_error *error);

#endif
