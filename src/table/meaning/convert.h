/* Takes the columns that have a meaning to SI, by their units and the scales that the user gives.
 */
#ifndef IFIT_TABLE_MEANING_CONVERT_H
#define IFIT_TABLE_MEANING_CONVERT_H

#include "table/contents.h"
#include "table/settings.h"

/* Columns that are rivals for one meaning are left as they are. */
bool ifit_convert_to_si(ifit_table *table, const ifit_table_settings *settings, ifit_error *error);

#endif
