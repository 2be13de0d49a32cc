/* The formats that are known only to be refused by their names. */
#ifndef IFIT_TABLE_FORMATS_REFUSED_H
#define IFIT_TABLE_FORMATS_REFUSED_H

#include "table/formats/format.h"

/* A format with nothing but a refusal; or NULL. */
const ifit_file_format *ifit_refused_format(const ifit_data_file *file);

#endif
