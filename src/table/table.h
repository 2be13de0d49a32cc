/* A data file as columns with known meanings, in SI. */
#ifndef IFIT_TABLE_TABLE_H
#define IFIT_TABLE_TABLE_H

#include "core/text.h"
#include "io/options.h"

#include <jansson.h>

/* What a column means. Each _SD follows the quantity that it belongs to. */
typedef enum {
  IFIT_COL_TIME,
  IFIT_COL_SPEED,
  IFIT_COL_SPEED_SD,
  IFIT_COL_DROP_HEIGHT,
  IFIT_COL_DROP_HEIGHT_SD,
  IFIT_COL_COR,
  IFIT_COL_COR_SD,
  IFIT_COL_REBOUND_SPEED,
  IFIT_COL_REBOUND_SPEED_SD,
  IFIT_COL_REBOUND_HEIGHT,
  IFIT_COL_REBOUND_HEIGHT_SD,
  IFIT_COL_DURATION,
  IFIT_COL_DURATION_SD,
  IFIT_COL_PEAK_FORCE,
  IFIT_COL_PEAK_FORCE_SD,
  IFIT_COL_MAX_COMPRESSION,
  IFIT_COL_MAX_COMPRESSION_SD,
  IFIT_COL_MASS,
  IFIT_COL_GRAVITY,
  IFIT_COL_INCLINE,
  IFIT_COL_POSITION,
  IFIT_COL_DISPLACEMENT,
  IFIT_COL_FORCE,
  IFIT_COL_ACCELERATION,
  IFIT_COL_U,
  IFIT_COL_U1,
  IFIT_COL_U2,
  IFIT_COL_COUNT
} ifit_column;

/* The name in study files and results, such as "peak_force_sd". */
const char *ifit_column_name(ifit_column column);

typedef struct ifit_table ifit_table;

/* Reads a file under the reading settings in `options`, which may be NULL. A file with numbers but
 * no column of known meaning is read, so that `inspect` can show it. */
ifit_table *ifit_table_read(const char *path, const ifit_options *options, ifit_error *error);

/* A table of `rows` numbers under each of `count` headers, such as "speed (km/h)". NaN is an empty
 * cell. `name` stands for the path in messages. */
ifit_table *ifit_table_from_columns(const char *name, size_t count, const char *const *headers,
                                    const double *const *columns, size_t rows,
                                    const ifit_options *options, ifit_error *error);

void ifit_table_free(ifit_table *table);

const char *ifit_table_name(const ifit_table *table);
size_t ifit_table_rows(const ifit_table *table);

/* False if the file does not name its columns, so that only the settings can give them meanings. */
bool ifit_table_has_header(const ifit_table *table);

/* How many columns hold measurements of no known meaning. With one, a lone time column is more
 * likely part of a record than a list of bounces. */
size_t ifit_table_unknown_columns(const ifit_table *table);

/* Whether some column of the file may have this meaning. */
bool ifit_table_has(const ifit_table *table, ifit_column column);

/* The column in SI, NaN where a cell is empty; `*values` is NULL if there is no such column.
 * Faults that matter only when a column is used, such as two candidates for it, are errors here. */
bool ifit_table_get(const ifit_table *table, ifit_column column, const double **values,
                    ifit_error *error);

/* The line of the file, from 1, that a row came from. */
size_t ifit_table_line(const ifit_table *table, size_t row);

/* Puts `FILE, line L, column C ("header")` before the message of an error. Returns false. */
bool ifit_table_blame(const ifit_table *table, size_t row, ifit_column column, ifit_error *error);

/* Sentences that a fit repeats as warnings, such as rows that were left out. NULL past the last. */
const char *ifit_table_warning(const ifit_table *table, size_t index);

/* Every decision of the reader, for `inspect`: as JSON, and as lines for a terminal. */
json_t *ifit_table_describe(const ifit_table *table);
void ifit_table_explain(const ifit_table *table, ifit_text *text);

/* The table in SI under the standard names, as CSV. */
bool ifit_table_write_csv(const ifit_table *table, ifit_text *text, ifit_error *error);

#endif
