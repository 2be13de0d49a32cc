/* Two columns of positions that follow two bodies. */
#ifndef IFIT_TABLE_MEANING_BODIES_H
#define IFIT_TABLE_MEANING_BODIES_H

#include "table/contents.h"
#include "table/expectation.h"

/* Gives them the meanings position and position2. Unless the kind that the user named expects two
 * bodies, their headers must tell of two, and not of two axes or two runs. */
void ifit_assign_bodies(ifit_table *table, const ifit_expectation *expected);

#endif
