/* What instruments say about the data outside the header: units, and a time base. */
#ifndef IFIT_TABLE_LAYOUT_PREAMBLE_H
#define IFIT_TABLE_LAYOUT_PREAMBLE_H

#include "table/layout/state.h"

/* Call it once the fields are named. */
void ifit_read_preamble(ifit_reader *reader);

#endif
