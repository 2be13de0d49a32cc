#include "support/table_fuzz.h"

#include "io/table_json.h"
#include "io/table_settings.h"
#include "support/table_workbook.h"
#include "table/explain.h"
#include "table/write_csv.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static ifit_options *choose_settings(size_t size) {
  static const char *const settings[][4] = {
      {"kind", "pulse", "scale", "force=2 N/V"},
      {"kind", "track", "time-step", "1 kHz"},
      {"kind", "bounce-times", "header", "none"},
      {"column", "speed=sqrt(B) km/h", "rows", "1=0:"},
      {"column", "force=2", "scale", "force=-3"},
      {"run", "2", "sheet", "2"},
      {"decimal", "comma", "lines", "2:9"},
      {"header", "2", "delimiter", "space"},
      {"encoding", "GBK", "rows", "speed=1:50 km/h"},
  };
  ifit_options *options = ifit_options_new();
  const size_t choice = size % (2 * IFIT_COUNT(settings) + 1);
  for (size_t i = 0; choice < IFIT_COUNT(settings) && i < 4; i += 2)
    ifit_options_set(options, settings[choice][i], settings[choice][i + 1], NULL);
  return options;
}

static const char *check_values(const ifit_table *table) {
  const size_t rows = ifit_table_rows(table);
  for (size_t row = 1; row < rows; row++)
    if (ifit_table_line(table, row) <= ifit_table_line(table, row - 1))
      return "the rows are not in the order of their lines";
  for (int column = 0; column < IFIT_COL_COUNT; column++) {
    const double *values = NULL;
    if (!ifit_table_get(table, (ifit_column)column, &values, NULL))
      continue;
    if (ifit_table_has(table, (ifit_column)column) != (values != NULL))
      return "a column is there and is not";
    for (size_t row = 0; values && row < rows; row++)
      if (isinf(values[row]))
        return "a value is infinite";
  }
  return rows > 0 ? NULL : "a table has no rows";
}

static const char *check_views(const ifit_table *table) {
  ifit_text text = {0};
  ifit_table_explain(table, &text);
  const bool written = ifit_table_write_csv(table, &text, NULL);
  const bool escape = strchr(ifit_text_view(&text), '\x1b') != NULL;
  ifit_table_write_json(table, NULL, &text);
  const bool described = !text.failed;
  ifit_text_free(&text);
  return !written || !described ? "a table cannot be shown"
         : escape               ? "a control character reaches the terminal"
                                : NULL;
}

static const char *try_file(const char *path, size_t size) {
  ifit_options *options = choose_settings(size);
  ifit_error error = {0};
  ifit_table *table = ifit_read_table(path, options, &error);
  ifit_options_free(options);
  if (!table)
    return error.status != IFIT_BAD_INPUT ? "a file is refused, but not as bad input"
           : strstr(error.message, path) || strstr(error.message, "--")
               ? NULL
               : "a message names neither the file nor a flag";
  const char *broken = check_values(table);
  broken = broken ? broken : check_views(table);
  ifit_table_free(table);
  return broken;
}

const char *try_table(const char *path, const char *bytes, size_t size) {
  FILE *file = fopen(path, "wb");
  if (!file)
    return "the input cannot be written";
  const bool whole = fwrite(bytes, 1, size, file) == size;
  return fclose(file) == 0 && whole ? try_file(path, size) : "the input cannot be written";
}

const char *try_workbook(const char *path, const char *bytes, size_t size) {
  if (size >= 2 && memcmp(bytes, "PK", 2) == 0)
    return try_table(path, bytes, size);
  return write_workbook(path, bytes, size) ? try_file(path, size) : "the input cannot be written";
}
