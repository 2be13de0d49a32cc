/* A cycle whose approach and retract stand side by side, as force microscopes write it. */
#ifndef IFIT_TABLE_MEANING_BRANCHES_H
#define IFIT_TABLE_MEANING_BRANCHES_H

#include "table/contents.h"
#include "table/settings.h"

/* Appends the rows of the retract to those of the approach, where the headers or the titles above
 * them name the two. A chosen run, or a pick of a retract's column, leaves them apart. */
bool ifit_join_branches(ifit_table *table, const ifit_table_settings *settings, ifit_error *error);

#endif
