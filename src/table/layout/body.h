/* Sorts the records below the header into rows of data, remarks and a footer. */
#ifndef IFIT_TABLE_LAYOUT_BODY_H
#define IFIT_TABLE_LAYOUT_BODY_H

#include "table/layout/state.h"

/* Stores a row of data, or accounts for any other record. Data below a footer are an error. */
bool ifit_add_body_record(ifit_reader *reader, const ifit_record *record, ifit_error *error);

#endif
