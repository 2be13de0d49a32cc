/* Puts a row of data into the fields, and keeps what is wrong with its cells for later, when it is
 * known which columns matter. */
#ifndef IFIT_TABLE_LAYOUT_STORE_H
#define IFIT_TABLE_LAYOUT_STORE_H

#include "table/layout/state.h"

/* The reader's `parsed` must be those of this record. */
bool ifit_store_row(ifit_reader *reader, const ifit_record *record, ifit_error *error);

#endif
