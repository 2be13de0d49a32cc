/* Delimited text, such as CSV. */
#ifndef IFIT_TABLE_FORMATS_DELIMITED_H
#define IFIT_TABLE_FORMATS_DELIMITED_H

#include "table/formats/format.h"
#include "table/layout/state.h"

/* Streams the file into a reader, line by line. */
bool ifit_stream_text(const ifit_data_file *file, ifit_reader *reader, ifit_error *error);

#endif
