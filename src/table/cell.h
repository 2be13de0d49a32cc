/* What one cell holds: a number in any of its usual spellings, or something else. */
#ifndef IFIT_TABLE_CELL_H
#define IFIT_TABLE_CELL_H

#include "table/row.h"

typedef enum {
  IFIT_CELL_EMPTY,
  IFIT_CELL_MISSING, /* "n/a" or a dash */
  IFIT_CELL_NUMBER,
  IFIT_CELL_NOT_FINITE, /* its value is NaN for "NaN" and "#N/A", which are not measured */
  IFIT_CELL_WORD,
} ifit_cell_kind;

typedef struct {
  ifit_cell_kind kind;
  char mark;     /* the decimal mark that the spelling shows, or 0 */
  bool doubtful; /* as in 1,234, that mark could also separate thousands */
  double value;
  const char *unit; /* what follows the number, within the cell; NULL if nothing does */
  size_t unit_length;
} ifit_parsed_cell;

/* `decimal` is the mark that the user gave, or 0. A cell that ends in `usual_unit`, which may be
 * NULL, is spared the check that this is a unit. */
ifit_parsed_cell ifit_cell_read(const ifit_cell *cell, char decimal, const char *usual_unit);

/* Whether a word was meant as a number, like "0.9O", "<5" or a spreadsheet's "#DIV/0!". */
bool ifit_cell_is_spoilt_number(const ifit_cell *cell);

/* Whether a word is several numbers, as in a row with the wrong delimiter. */
bool ifit_cell_is_several_numbers(const ifit_cell *cell);

#endif
