/* The steps to which a column's values were rounded. */
#ifndef IFIT_TABLE_ROUNDING_H
#define IFIT_TABLE_ROUNDING_H

#include "table/table.h"

/* In the unit in which the column was written. */
typedef struct {
  double step;   /* 0 if the values show none */
  int digits;    /* significant ones, if large values are coarser than `step`; else 0 */
  double factor; /* to SI */
  bool root;     /* the column's values are the roots of its cells */
} ifit_rounding;

/* The place of the last decimal of a number as it was typed: 0.001 for "2.500". 0 without any. */
double ifit_last_decimal(const char *text, char mark);

/* From the values of a column, which need not exist. */
ifit_rounding ifit_table_rounding(const ifit_table *table, ifit_column column);

/* The step at one of the column's values, both in SI. */
double ifit_rounding_step(const ifit_rounding *rounding, double value);

#endif
