/* Gives columns the meanings that their names have among the other columns. */
#ifndef IFIT_TABLE_MEANING_NAMES_H
#define IFIT_TABLE_MEANING_NAMES_H

#include "table/contents.h"
#include "table/expectation.h"

/* With NULL for `expected`, the names themselves show whether each row is one impact. */
void ifit_assign_by_name(ifit_table *table, const ifit_expectation *expected);

/* Pairs columns such as "sd" with their quantities, once those have their meanings. */
void ifit_assign_uncertainties(ifit_table *table);

#endif
