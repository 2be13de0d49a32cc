#include "io/table_settings.h"

ifit_table *ifit_read_table(const char *path, const ifit_options *options, ifit_error *error) {
  return ifit_table_read(path, options, error);
}
