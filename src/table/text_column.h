/* A column in memory whose cells are texts, such as the names of specimens. */
#ifndef IFIT_TABLE_TEXT_COLUMN_H
#define IFIT_TABLE_TEXT_COLUMN_H

#include "table/contents.h"

/* Fills an empty field from one text for each of the table's rows; NULL is an empty cell. Texts
 * that spell a plain number are numbers. The field's `keeps_text` must be settled. */
bool ifit_fill_text_column(ifit_table *table, ifit_field *field, const char *const *texts,
                           ifit_error *error);

#endif
