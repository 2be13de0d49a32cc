/* What instruments say about the data outside the header: units, and a time base. */
#ifndef IFIT_TABLE_LAYOUT_PREAMBLE_H
#define IFIT_TABLE_LAYOUT_PREAMBLE_H

#include "table/layout/state.h"

/* Call it once the fields are named. */
void ifit_read_preamble(ifit_reader *reader);

/* Takes a number in SI under a name such as "dt" or "fs". False if it says nothing of time. */
bool ifit_take_time_scalar(ifit_time_base *base, const char *name, double value);

#endif
