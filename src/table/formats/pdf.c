/* A PDF document. It is refused. */
#include "table/formats/format.h"

static bool recognises(const ifit_data_file *file) {
  return ifit_file_starts_with(file, "%PDF");
}

const ifit_file_format ifit_pdf_format = {
    .recognises = recognises,
    .refusal = "a PDF document; export the data as CSV or .xlsx",
};
