/* Leaves out the rows beyond the user's filters, and those with no value in any column used. */
#ifndef IFIT_TABLE_MEANING_FILTER_H
#define IFIT_TABLE_MEANING_FILTER_H

#include "table/contents.h"
#include "table/settings.h"

/* It is an error if no row is left. */
bool ifit_filter_rows(ifit_table *table, const ifit_table_settings *settings, ifit_error *error);

#endif
