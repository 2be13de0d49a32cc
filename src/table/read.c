#include "table/read.h"

#include "table/formats/catalogue.h"
#include "table/formats/format.h"
#include "table/limits.h"
#include "table/meaning/interpret.h"
#include "table/meaning/picks.h"
#include "table/messages.h"
#include "table/storage.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

static const ifit_table_settings defaults = {0};

/* A file is read more than once, for its checksum too, so a pipe will not do. */
static bool check_path(const char *path, size_t *size, ifit_error *error) {
  struct stat status;
  if (stat(path, &status) != 0)
    return ifit_reject(error, "%s; %s", strerror(errno),
                       strcmp(path, "-") == 0 ? "standard input is not read, so save it to a file"
                                              : "check the path");
  if (S_ISDIR(status.st_mode))
    return ifit_reject(error, "this is a folder; name a data file in it");
  if (!S_ISREG(status.st_mode))
    return ifit_reject(error, "this is a pipe or a device; save the data to a file and name that");
  *size = (size_t)status.st_size;
  return *size > 0 ||
         ifit_reject(error, "the file is empty; it needs a header and rows of numbers");
}

/* The caller closes the stream if there is one, even after an error. */
static bool open_file(ifit_data_file *file, ifit_error *error) {
  if (!check_path(file->path, &file->size, error))
    return false;
  file->stream = fopen(file->path, "rbe");
  if (!file->stream || fread(file->start, 1, sizeof file->start, file->stream) == 0 ||
      fseek(file->stream, 0, SEEK_SET) != 0)
    return ifit_reject(error, "cannot read it: %s", strerror(errno));
  return true;
}

static ifit_table *read_file(const ifit_data_file *file, const ifit_table_settings *settings,
                             ifit_error *error) {
  const ifit_file_format *format = ifit_format_of(file);
  if (format->read)
    return format->read(file, settings, error);
  (void)ifit_reject(error, "%.300s: this is %s", file->path, format->refusal);
  return NULL;
}

ifit_table *ifit_table_read(const char *path, const ifit_table_settings *settings,
                            ifit_error *error) {
  ifit_data_file file = {.path = path};
  ifit_table *table = NULL;
  if (open_file(&file, error))
    table = read_file(&file, settings ? settings : &defaults, error);
  else
    ifit_error_prefix(error, "%.300s", path);
  if (file.stream)
    fclose(file.stream);
  return table;
}

static bool copy_column(ifit_table *table, const char *header, const double *values,
                        ifit_error *error) {
  if (!header || !values)
    return ifit_table_reject(table, 0, NULL, error, "column %zu needs a header and values",
                             table->field_count + 1);
  ifit_field *field = ifit_table_add_field(table, header);
  if (!ifit_field_allocate(table, field, error))
    return false;
  for (size_t row = 0; row < table->rows; row++) {
    if (isinf(values[row]))
      return ifit_table_reject(table, row + 1, field, error,
                               "the value is infinite; give NaN for one that was not measured");
    field->values[row] = values[row];
    field->numbers += isnan(values[row]) == 0;
  }
  return true;
}

static bool copy_columns(ifit_table *table, const ifit_arrays *arrays, ifit_error *error) {
  const bool empty =
      arrays->count == 0 || arrays->rows == 0 || !arrays->headers || !arrays->columns;
  if (empty || arrays->count > IFIT_MOST_COLUMNS || arrays->rows > IFIT_MOST_ROWS)
    return ifit_table_reject(table, 0, NULL, error, "a table needs 1 to %d columns of 1 to %d rows",
                             IFIT_MOST_COLUMNS, IFIT_MOST_ROWS);
  if (!ifit_table_reserve_fields(table, arrays->count) || !ifit_table_note_line(table, 0, 1))
    return ifit_no_memory(error);
  table->rows = table->capacity = arrays->rows;
  table->has_header = true;
  for (size_t i = 0; i < arrays->count; i++)
    if (!copy_column(table, arrays->headers[i], arrays->columns[i], error))
      return false;
  return true;
}

ifit_table *ifit_table_from_arrays(const ifit_arrays *arrays, const ifit_table_settings *settings,
                                   ifit_error *error) {
  ifit_table *table = ifit_table_new(arrays->name ? arrays->name : "table");
  if (!table) {
    (void)ifit_no_memory(error);
    return NULL;
  }
  settings = settings ? settings : &defaults;
  if (copy_columns(table, arrays, error)) {
    ifit_mark_labels(table, settings);
    if (ifit_table_interpret(table, settings, (ifit_time_base){0}, error))
      return table;
  }
  ifit_table_free(table);
  return NULL;
}
