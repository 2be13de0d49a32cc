/* The columns and the run that the user picks. */
#ifndef IFIT_TABLE_MEANING_PICKS_H
#define IFIT_TABLE_MEANING_PICKS_H

#include "table/contents.h"
#include "table/settings.h"

bool ifit_apply_picks(ifit_table *table, const ifit_table_settings *settings, ifit_error *error);

/* The field that a number, a letter or a header stands for in `setting`; or NULL, with an error. */
ifit_field *ifit_find_field(const ifit_table *table, const ifit_setting *setting, const char *name,
                            ifit_error *error);

#endif
