/* The formats that the reader knows. */
#ifndef IFIT_TABLE_FORMATS_CATALOGUE_H
#define IFIT_TABLE_FORMATS_CATALOGUE_H

#include "table/formats/format.h"

/* Never NULL: a file that no binary format recognises is taken for delimited text. */
const ifit_file_format *ifit_format_of(const ifit_data_file *file);

#endif
