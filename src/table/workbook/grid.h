/* Hands the cells of a sheet to a reader row by row, with its merged cells filled. Errors name the
 * sheet. */
#ifndef IFIT_TABLE_WORKBOOK_GRID_H
#define IFIT_TABLE_WORKBOOK_GRID_H

#include "table/layout/state.h"
#include "table/workbook/style.h"

/* Lines count from 1, and columns from 0. */
typedef struct {
  uint32_t first_line, last_line, first_column, last_column;
} ifit_merge;

typedef struct ifit_grid ifit_grid;

/* NULL if memory ran out. */
ifit_grid *ifit_grid_new(ifit_reader *reader, ifit_error *error);
void ifit_grid_free(ifit_grid *grid);

/* In any order, before the first row. */
bool ifit_grid_merge(ifit_grid *grid, ifit_merge merge, ifit_error *error);

/* Rows and cells come in their order, and empty ones may be left out. */
bool ifit_grid_start_row(ifit_grid *grid, size_t line, bool hidden, ifit_error *error);
/* The first `unstyled` bytes are in the font of the style. */
bool ifit_grid_add_text(ifit_grid *grid, size_t column, const char *text, size_t unstyled,
                        const ifit_cell_style *style, ifit_error *error);
/* What a formula gave other than a number. Unlike a typed text it never begins a comment. */
bool ifit_grid_add_result(ifit_grid *grid, size_t column, const char *text, ifit_error *error);
bool ifit_grid_add_number(ifit_grid *grid, size_t column, const char *digits,
                          const ifit_cell_style *style, ifit_error *error);
bool ifit_grid_end_row(ifit_grid *grid, ifit_error *error);

/* The line of the row last started, or 0. */
size_t ifit_grid_line(const ifit_grid *grid);

/* Always false. */
bool ifit_grid_reject_damage(const ifit_grid *grid, const char *flaw, ifit_error *error);

#endif
