/* Microsoft's compound file, which holds an .xls workbook or an encrypted .xlsx. It is refused. */
#include "table/formats/format.h"

static bool recognises(const ifit_data_file *file) {
  return ifit_file_starts_with(file, "\xd0\xcf\x11\xe0");
}

const ifit_file_format ifit_xls_format = {
    .recognises = recognises,
    .refusal = "an old .xls or a password-protected workbook; save it as .xlsx or CSV",
};
