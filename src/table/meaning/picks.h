/* The columns and the run that the user picks. */
#ifndef IFIT_TABLE_MEANING_PICKS_H
#define IFIT_TABLE_MEANING_PICKS_H

#include "table/contents.h"
#include "table/settings.h"

bool ifit_apply_picks(ifit_table *table, const ifit_table_settings *settings, ifit_error *error);

/* Before any row is stored, marks the fields whose cells will be wanted as they were typed. */
void ifit_mark_labels(ifit_table *table, const ifit_table_settings *settings);

/* The field that a standard name, a number, a letter or a header stands for in the setting
 * `origin`; or NULL, with an error. */
ifit_field *ifit_find_field(const ifit_table *table, const char *origin, const char *name,
                            ifit_error *error);

/* The same for a name in an equation, which is never a letter or a number, and in which A is not
 * a. Returns how many fields match, and the first of them in `*field`. */
size_t ifit_fields_headed(const ifit_table *table, const char *name, ifit_field **field);

#endif
