/* Finds the names, the units and the titles of the columns in the text above the data. */
#ifndef IFIT_TABLE_LAYOUT_HEADER_H
#define IFIT_TABLE_LAYOUT_HEADER_H

#include "table/layout/state.h"

/* Finds the header among the records from `top` to just above the layout's first row. Returns a
 * score, which is higher for a more convincing one. */
size_t ifit_find_header(const ifit_reader *reader, size_t top, ifit_layout *layout);

/* How many cells of a record are names of known meaning. */
size_t ifit_known_names(const ifit_record *record);

#endif
