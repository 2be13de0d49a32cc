/* From columns of numbers to columns with meanings, in SI. */
#ifndef IFIT_TABLE_MEANING_INTERPRET_H
#define IFIT_TABLE_MEANING_INTERPRET_H

#include "table/meaning/time_base.h"

/* Runs the stages in this folder in their order, and accounts for the columns left over. */
bool ifit_table_interpret(ifit_table *table, const ifit_table_settings *settings,
                          ifit_time_base time_base, ifit_error *error);

/* Says that something uses the column of that number, from 1, so that no warning calls it unused.
 * Call it before the table's warnings are passed on. `use` is a literal, such as "groups the rows".
 */
void ifit_table_claim(ifit_table *table, size_t number, const char *use);

#endif
