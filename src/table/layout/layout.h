/* Finds the table among the first records of a file.
 *
 * The commonest pattern of numbers marks the body columns. Records with numbers there form blocks,
 * which text divides. The table starts at the largest block, or at an earlier one if that has the
 * better header, so that a stray line of text cannot turn the rows above it into a preamble. */
#ifndef IFIT_TABLE_LAYOUT_LAYOUT_H
#define IFIT_TABLE_LAYOUT_LAYOUT_H

#include "table/layout/state.h"

/* Sets the reader's layout, names the table's fields, and accounts for the lines above the data. */
bool ifit_find_layout(ifit_reader *reader, ifit_error *error);

/* Whether a record begins like "Mass:", and the rows of data do not. */
bool ifit_begins_with_key(const ifit_layout *layout, const ifit_record *record);

/* Records a comment line, as a suspect if most of its body columns hold numbers. */
void ifit_skip_comment(ifit_reader *reader, const ifit_record *record);

#endif
