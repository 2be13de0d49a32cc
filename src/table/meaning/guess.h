/* Meanings for columns whose names say nothing: from a unit, or from their place in a record. */
#ifndef IFIT_TABLE_MEANING_GUESS_H
#define IFIT_TABLE_MEANING_GUESS_H

#include "table/contents.h"
#include "table/settings.h"

void ifit_assign_by_guess(ifit_table *table, const ifit_table_settings *settings);

#endif
