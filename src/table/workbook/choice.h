/* Chooses the sheet of a workbook in any format, and reads it. */
#ifndef IFIT_TABLE_WORKBOOK_CHOICE_H
#define IFIT_TABLE_WORKBOOK_CHOICE_H

#include "table/workbook/grid.h"

enum { IFIT_MOST_SHEETS = 1000 };

typedef struct {
  const char *name;
  bool hidden;
} ifit_sheet;

typedef struct {
  const char *path;
  ifit_sheet sheets[IFIT_MOST_SHEETS];
  size_t sheet_count;
  /* Gives a sheet's rows to the grid, until `*enough`. */
  bool (*read_sheet)(const void *source, size_t index, ifit_grid *grid, const bool *enough,
                     ifit_error *error);
  const void *source;
} ifit_workbook;

/* `name` must last as long as the workbook. The error does not name the file. */
bool ifit_workbook_add_sheet(ifit_workbook *book, const char *name, bool hidden, ifit_error *error);

/* The table with its meanings and in SI; or NULL. */
ifit_table *ifit_workbook_read(const ifit_workbook *book, const ifit_table_settings *settings,
                               ifit_error *error);

#endif
