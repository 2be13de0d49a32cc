/* From columns of numbers to columns with meanings, in SI. */
#ifndef IFIT_TABLE_MEANING_INTERPRET_H
#define IFIT_TABLE_MEANING_INTERPRET_H

#include "table/meaning/time_base.h"

/* Runs the stages in this folder in their order, and accounts for the columns left over. */
bool ifit_table_interpret(ifit_table *table, const ifit_table_settings *settings,
                          ifit_time_base time_base, ifit_error *error);

#endif
