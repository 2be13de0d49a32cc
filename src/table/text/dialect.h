/* Finds what separates the cells of a text file. */
#ifndef IFIT_TABLE_TEXT_DIALECT_H
#define IFIT_TABLE_TEXT_DIALECT_H

#include "table/layout/state.h"
#include "table/text/split.h"

/* Starts `splitter` from the settings, a `sep=` line, or else `sample`, the first lines. */
bool ifit_choose_dialect(ifit_reader *reader, const char *sample, ifit_splitter *splitter,
                         ifit_error *error);

/* The delimiter that a line such as `sep=;` gives, or 0. */
char ifit_declared_delimiter(const char *line, size_t length);

#endif
