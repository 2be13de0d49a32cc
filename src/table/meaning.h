/* From columns of numbers to columns with meanings, in SI. */
#ifndef IFIT_TABLE_MEANING_H
#define IFIT_TABLE_MEANING_H

#include "table/model.h"

/* What the preamble says about time. `step` is 0 if it says nothing. */
typedef struct {
  double start, step;
  size_t line;
} ifit_time_base;

/* Runs the stages below, in their order. */
bool ifit_table_interpret(ifit_table *table, const ifit_options *options, ifit_time_base time_base,
                          ifit_error *error);

bool ifit_apply_picks(ifit_table *table, const ifit_options *options, ifit_error *error);
bool ifit_add_time_base(ifit_table *table, const ifit_options *options, ifit_time_base time_base,
                        ifit_error *error);
void ifit_assign_by_name(ifit_table *table, const char *kind);
void ifit_assign_by_guess(ifit_table *table, const ifit_options *options, const char *kind);
void ifit_assign_uncertainties(ifit_table *table);
bool ifit_convert_to_si(ifit_table *table, const ifit_options *options, ifit_error *error);
bool ifit_filter_rows(ifit_table *table, const ifit_options *options, ifit_error *error);

/* The field that a number, a letter or a header stands for in `setting`; or NULL, with an error. */
ifit_field *ifit_find_field(const ifit_table *table, const ifit_setting *setting, const char *name,
                            ifit_error *error);

/* Whether a field has numbers and nothing has yet been decided about it. */
bool ifit_field_is_free(const ifit_field *field);

/* Whether its unit is none, or one that measures this role. */
bool ifit_field_unit_fits(const ifit_field *field, int role);

/* Rejects a field with a cell that could not be read. */
bool ifit_field_check(const ifit_table *table, const ifit_field *field, ifit_error *error);

#endif
