/* Records to a table, for any format that has rows of cells. The first records are held back until
 * the layout is clear; the rest stream. */
#ifndef IFIT_TABLE_LAYOUT_READER_H
#define IFIT_TABLE_LAYOUT_READER_H

#include "table/layout/state.h"

/* A reader with an empty table, or NULL. */
ifit_reader *ifit_reader_new(const char *name, const ifit_table_settings *settings,
                             ifit_error *error);
void ifit_reader_free(ifit_reader *reader);

/* Whether the settings ask for this line. One that they do not is accounted for. */
bool ifit_reader_wants(ifit_reader *reader, size_t line);

/* Takes the next record. Lines count from 1, and never fall. */
bool ifit_reader_add(ifit_reader *reader, ifit_row_builder *row, size_t line, bool comment,
                     ifit_error *error);

/* Settles the layout if the records were too few to do so. */
bool ifit_reader_flush(ifit_reader *reader, ifit_error *error);

/* Hands over the table, with its meanings and in SI; or NULL. */
ifit_table *ifit_reader_finish(ifit_reader *reader, ifit_error *error);

#endif
