/* Makes a table's fields from the header that the layout has found. */
#ifndef IFIT_TABLE_LAYOUT_NAMING_H
#define IFIT_TABLE_LAYOUT_NAMING_H

#include "table/layout/state.h"

/* Gives each field its name, its unit, and its run if several lie side by side. */
bool ifit_name_fields(ifit_reader *reader, ifit_error *error);

/* Numbers the runs that lie side by side, by the names that repeat. */
void ifit_find_runs(ifit_table *table);

#endif
