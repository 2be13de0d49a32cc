/* A table's memory: its fields, their values, and the line that each row came from. */
#ifndef IFIT_TABLE_STORAGE_H
#define IFIT_TABLE_STORAGE_H

#include "table/contents.h"

/* NULL if memory ran out. */
ifit_table *ifit_table_new(const char *name);

/* Makes room for `most` columns and a time base. */
bool ifit_table_reserve_fields(ifit_table *table, size_t most);
ifit_field *ifit_table_add_field(ifit_table *table, const char *header);

/* Gives a field its values, with every row so far empty. */
bool ifit_field_allocate(ifit_table *table, ifit_field *field, ifit_error *error);

/* Counts one more row, and makes room for it in the fields that have values. */
bool ifit_table_add_row(ifit_table *table, size_t line, ifit_error *error);

/* Records the line of a row. Rows come in their order. False if memory ran out. */
bool ifit_table_note_line(ifit_table *table, size_t row, size_t line);

#endif
