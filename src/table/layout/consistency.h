/* The checks that need whole columns: decimal marks, units within cells, and short rows. */
#ifndef IFIT_TABLE_LAYOUT_CONSISTENCY_H
#define IFIT_TABLE_LAYOUT_CONSISTENCY_H

#include "table/layout/state.h"

/* Call it after the last row. A short row is an error at once; other faults are kept in their
 * fields, and matter only if those are used. */
bool ifit_check_cells(ifit_reader *reader, ifit_error *error);

#endif
