#include "table/formats/catalogue.h"

#include "table/formats/refused.h"

/* The formats that have a signature. Their order does not matter. */
#define EACH_BINARY_FORMAT(X)                                                                      \
  X(ifit_xlsx_format)                                                                              \
  X(ifit_mat_format)                                                                               \
  X(ifit_xls_format)                                                                               \
  X(ifit_iso_mme_format)                                                                           \
  X(ifit_iso_mme_index_format)                                                                     \
  X(ifit_sound_format)

#define DECLARE(format) extern const ifit_file_format format;
#define LIST(format) &(format),

extern const ifit_file_format ifit_delimited_format;
EACH_BINARY_FORMAT(DECLARE)

static const ifit_file_format *const binary_formats[] = {EACH_BINARY_FORMAT(LIST)};

const ifit_file_format *ifit_format_of(const ifit_data_file *file) {
  for (size_t i = 0; i < IFIT_COUNT(binary_formats); i++)
    if (binary_formats[i]->recognises(file))
      return binary_formats[i];
  const ifit_file_format *refused = ifit_refused_format(file);
  return refused ? refused : &ifit_delimited_format;
}
