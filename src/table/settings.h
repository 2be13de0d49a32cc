/* How the user wants a table to be read. Each `setting` is the flag or key behind a value, which
 * messages quote. */
#ifndef IFIT_TABLE_SETTINGS_H
#define IFIT_TABLE_SETTINGS_H

#include "core/setting.h"
#include "core/text.h"
#include "table/columns.h"
#include "table/expectation.h"

#define IFIT_SAMPLING_RATE ((ifit_dimension){0, 0, -1, 0})

/* One of several sheets or runs. */
typedef struct {
  const ifit_setting *setting; /* NULL if the user chose none */
  const char *name;
  size_t number; /* from 1; 0 if the name is not a number */
} ifit_part_choice;

/* Where the numbers are in a file, and how they are written. Lines count from 1. */
typedef struct {
  const char *encoding; /* a name that iconv knows; NULL to detect it */
  char delimiter;       /* one of ifit_delimiters; 0 to detect it */
  char decimal;         /* '.' or ','; 0 to detect it */
  ifit_part_choice sheet, channel;
  /* If no sheet is chosen, this receives the name of each that could be, with its terminator. The
   * reading still fails if there are several. May be NULL. */
  ifit_text *sheet_names;
  const ifit_setting *variables; /* their names, with commas between; or NULL */
  enum { IFIT_HIDDEN_WARNED, IFIT_HIDDEN_READ, IFIT_HIDDEN_SKIPPED } hidden_rows;
  bool limits_lines; /* only the lines from `first_line` to `last_line` are read */
  size_t first_line, last_line;
  size_t header_line; /* 0 to detect it */
  bool no_header;
} ifit_file_settings;

/* A meaning that the user gives to a column. */
typedef struct {
  const ifit_setting *setting;
  ifit_column meaning;
  /* COLUMN or sqrt(COLUMN), and perhaps a unit: only the file's headers can tell where one ends and
   * the other begins. NULL if no column is to have this meaning. */
  const char *column;
} ifit_column_pick;

/* A factor for the column that has a meaning. */
typedef struct {
  const ifit_setting *setting;
  int meaning; /* IFIT_ROLE_NONE if the name is no standard one */
  double factor;
  const char *unit; /* such as N/V, or "" */
} ifit_column_scale;

/* The rows to keep. The limits are quantities in the dimension of the column, which is not known
 * until the file is read; "" is an open end. They are NULL if the setting has no colon, and so
 * lists the values to keep, as it always does for a column of text. */
typedef struct {
  const ifit_setting *setting;
  const char *column; /* a standard name, a number, a letter or a header */
  const char *low, *high;
} ifit_row_filter;

/* {0} leaves everything to be detected. */
typedef struct ifit_table_settings {
  ifit_file_settings file;

  const ifit_expectation *expected; /* by the kind that the user named; or NULL */
  /* Without that, by a kind that other settings imply. It serves a file with no header; or NULL. */
  const ifit_expectation *implied;

  const char *label_column; /* one more whose cells will be asked for as text; or NULL */
  ifit_part_choice run;
  ifit_stated time_step, time_start;
  size_t pick_count, scale_count, filter_count;
  const ifit_column_pick *picks;
  const ifit_column_scale *scales;
  const ifit_row_filter *filters;
} ifit_table_settings;

#endif
