/* Any column of a table, by a name that the user gives: as numbers, or as labels. `origin` is the
 * setting behind the name, for messages. What is returned lasts as long as `arena`, has one entry
 * for each row of the table, and does not need the table afterwards. */
#ifndef IFIT_TABLE_NAMED_H
#define IFIT_TABLE_NAMED_H

#include "core/arena.h"
#include "table/table.h"

/* The number of the column, from 1, that a standard name, a number, a letter or a header stands
 * for. 0 if there is none or several, with an error that lists the columns. */
size_t ifit_table_find(const ifit_table *table, const char *name, const char *origin,
                       ifit_error *error);

/* The same for a name in an equation, which only a header or a standard name matches. It is no
 * error if there is none: `*number` is then 0. */
bool ifit_table_find_symbol(const ifit_table *table, const char *name, const char *origin,
                            size_t *number, ifit_error *error);

typedef struct {
  const char *name, *unit;  /* the parts of its header; the unit is "" if there is none */
  ifit_dimension dimension; /* pure, without a unit that is known */
  ifit_column meaning;      /* IFIT_COL_COUNT if it has none */
  bool in_si;           /* else its unit is unknown, such as °C, and the values are as written */
  bool dimension_known; /* from its unit or its meaning */
  double factor;        /* the values are the cells times this */
  const double *values; /* NaN where a cell is empty */
} ifit_named_numbers;

/* A cell that is not a number is an error. */
bool ifit_table_numbers(const ifit_table *table, size_t number, const char *origin,
                        ifit_arena *arena, ifit_named_numbers *numbers, ifit_error *error);

typedef struct {
  const char *name; /* of the column */
  size_t count;
  const char *const *labels; /* in the order in which the rows first show them */
  const size_t *of_row;      /* from 1; 0 where the cell is empty */
} ifit_named_labels;

/* Cells are the same label if they are the same text. */
bool ifit_table_labels(const ifit_table *table, size_t number, const char *origin,
                       ifit_arena *arena, ifit_named_labels *labels, ifit_error *error);

#endif
