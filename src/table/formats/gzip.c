/* A file compressed with gzip. It is refused. */
#include "table/formats/format.h"

static bool recognises(const ifit_data_file *file) {
  return ifit_file_starts_with(file, "\x1f\x8b");
}

const ifit_file_format ifit_gzip_format = {
    .recognises = recognises,
    .refusal = "a compressed file; unpack it first",
};
