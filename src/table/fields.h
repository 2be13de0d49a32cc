/* Questions about the fields of a table, which are the columns of its file. */
#ifndef IFIT_TABLE_FIELDS_H
#define IFIT_TABLE_FIELDS_H

#include "table/contents.h"

/* How many fields have a meaning, and the first of them or NULL. */
size_t ifit_table_candidates(const ifit_table *table, int meaning);
ifit_field *ifit_table_field(const ifit_table *table, int meaning);

/* From 1. */
size_t ifit_field_number(const ifit_table *table, const ifit_field *field);

/* Whether a field is mostly numbers. */
bool ifit_field_is_numeric(const ifit_field *field);

/* Whether it is the table's one column of specimens. */
bool ifit_field_is_labels(const ifit_table *table, const ifit_field *field);

/* Whether a field has numbers and nothing has yet been decided about it. */
bool ifit_field_is_free(const ifit_field *field);

/* Whether its unit is none, or one that measures this role. */
bool ifit_field_unit_fits(const ifit_field *field, int role);

/* Whether it is used, has a dimension, and was given neither a unit nor a scale. */
bool ifit_field_unit_assumed(const ifit_field *field);

/* Of a field with values. One that never falls also varies. */
bool ifit_field_varies(const ifit_table *table, const ifit_field *field);
bool ifit_field_never_falls(const ifit_table *table, const ifit_field *field);

/* How many values a field has, and their range, which is from +inf to -inf if it has none. */
typedef struct {
  size_t count;
  double least, most;
} ifit_field_extent;

ifit_field_extent ifit_extent_of(const ifit_table *table, const ifit_field *field);

#endif
