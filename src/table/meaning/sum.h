/* A column that is the sum of several, such as the load cells of a barrier. */
#ifndef IFIT_TABLE_MEANING_SUM_H
#define IFIT_TABLE_MEANING_SUM_H

#include "table/contents.h"

/* Adds `term` to `total`, in the unit of that, and sets it aside. `total` has its meaning. A row
 * that either lacks has no sum. */
bool ifit_add_field(ifit_table *table, ifit_field *total, ifit_field *term, const char *origin,
                    ifit_error *error);

#endif
