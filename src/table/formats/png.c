/* A PNG picture. It is refused. */
#include "table/formats/format.h"

static bool recognises(const ifit_data_file *file) {
  return ifit_file_starts_with(file, "\x89PNG");
}

const ifit_file_format ifit_png_format = {
    .recognises = recognises,
    .refusal = "a picture; export the data as CSV or .xlsx",
};
