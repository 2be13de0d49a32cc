/* Chooses the arrays of a MATLAB file that make its table. */
#ifndef IFIT_TABLE_MAT_SELECTION_H
#define IFIT_TABLE_MAT_SELECTION_H

#include "table/label.h"
#include "table/limits.h"
#include "table/mat/contents.h"

typedef struct {
  const ifit_mat_array *array;
  bool turned;          /* its rows are the table's columns */
  bool turned_as_asked; /* the other way than usual, by a ' after its name */
} ifit_mat_pick;

/* Arrays of one length. */
typedef struct {
  ifit_mat_pick picks[IFIT_MOST_COLUMNS];
  size_t count, rows, columns;
} ifit_mat_selection;

/* `variables` lists names with commas between, or is NULL. Errors do not name the file. */
bool ifit_mat_select(const ifit_text *contents, const ifit_setting *variables,
                     ifit_mat_selection *selection, ifit_error *error);

/* The length of the path of the struct or cell that holds it; 0 for a variable itself. */
size_t ifit_mat_parent_length(const ifit_mat_array *array);

/* What an array is called, in IFIT_LABEL_SIZE bytes: the last part of its path, or the part before
 * one that says nothing, as in "force.values". */
void ifit_mat_name(const ifit_mat_array *array, char *name);

#endif
