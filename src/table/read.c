/* The two ways to a table: from a file of either kind, and from arrays. */
#include "table/meaning.h"
#include "table/sources.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>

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

static bool check_format(const char *start, bool *workbook, ifit_error *error) {
  static const struct {
    const char *magic, *advice;
  } formats[] = {
      {"\xd0\xcf\x11\xe0", "an old .xls or a password-protected workbook; save it as .xlsx or CSV"},
      {"\x1f\x8b", "a compressed file; unpack it first"},
      {"%PDF", "a PDF document; export the data as CSV or .xlsx"},
      {"\x89PNG", "a picture; export the data as CSV or .xlsx"},
  };
  for (size_t i = 0; i < IFIT_COUNT(formats); i++)
    if (strncmp(start, formats[i].magic, strlen(formats[i].magic)) == 0)
      return ifit_reject(error, "this is %s", formats[i].advice);
  *workbook = strncmp(start, "PK\x03\x04", 4) == 0 || strncmp(start, "PK\x05\x06", 4) == 0;
  return true;
}

static FILE *open_file(const char *path, size_t *size, bool *workbook, ifit_error *error) {
  if (!check_path(path, size, error))
    return NULL;
  FILE *file = fopen(path, "rbe");
  char start[5] = "";
  if (!file || fread(start, 1, 4, file) == 0 || fseek(file, 0, SEEK_SET) != 0)
    (void)ifit_reject(error, "cannot read it: %s", strerror(errno));
  else if (check_format(start, workbook, error))
    return file;
  if (file)
    fclose(file);
  return NULL;
}

ifit_table *ifit_table_read(const char *path, const ifit_options *options, ifit_error *error) {
  size_t size = 0;
  bool workbook = false;
  FILE *file = open_file(path, &size, &workbook, error);
  if (!file) {
    ifit_error_prefix(error, "%.300s", path);
    return NULL;
  }
  ifit_table *table = workbook ? ifit_read_workbook(path, options, error)
                               : ifit_read_delimited(path, file, size, options, error);
  fclose(file);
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

static bool copy_columns(ifit_table *table, size_t count, const char *const *headers,
                         const double *const *columns, size_t rows, ifit_error *error) {
  if (count == 0 || count > IFIT_MOST_COLUMNS || rows == 0 || rows > IFIT_MOST_ROWS || !headers ||
      !columns)
    return ifit_table_reject(table, 0, NULL, error, "a table needs 1 to %d columns of 1 to %d rows",
                             IFIT_MOST_COLUMNS, IFIT_MOST_ROWS);
  if (!ifit_table_reserve_fields(table, count) || !ifit_table_note_line(table, 0, 1))
    return ifit_no_memory(error);
  table->rows = table->capacity = rows;
  table->has_header = true;
  for (size_t i = 0; i < count; i++)
    if (!copy_column(table, headers[i], columns[i], error))
      return false;
  return true;
}

ifit_table *ifit_table_from_columns(const char *name, size_t count, const char *const *headers,
                                    const double *const *columns, size_t rows,
                                    const ifit_options *options, ifit_error *error) {
  ifit_table *table = ifit_table_new(name ? name : "table");
  if (table ? copy_columns(table, count, headers, columns, rows, error) &&
                  ifit_table_interpret(table, options, (ifit_time_base){0}, error)
            : ifit_no_memory(error))
    return table;
  ifit_table_free(table);
  return NULL;
}
