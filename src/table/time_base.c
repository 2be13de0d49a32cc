/* Makes a time column from a start and a step. */
#include "table/meaning.h"

#include <math.h>
#include <string.h>

static bool read_step(const ifit_setting *setting, double *step, ifit_error *error) {
  if (!ifit_quantity_parse(setting->value, IFIT_TIME, step, error)) {
    double rate = 0;
    if (!ifit_quantity_parse(setting->value, (ifit_dimension){0, 0, -1, 0}, &rate, NULL))
      return ifit_fail_at(error, "%s", setting->origin);
    *step = 1 / rate;
  }
  return (*step > 0 && isnormal(*step)) ||
         ifit_reject(error, "%s: \"%.60s\" must be above 0, such as 0.1 ms or 10 kHz",
                     setting->origin, setting->value);
}

/* The file's own time column, or any sign that its rows are separate impacts. */
static bool needs_no_time(const ifit_table *table) {
  for (size_t i = 0; i < table->field_count; i++) {
    const ifit_field *field = &table->fields[i];
    const int role = field->picked ? field->meaning : field->label.term.role;
    const bool in_seconds = *field->label.unit && ifit_field_unit_fits(field, IFIT_COL_TIME);
    if (field->numbers > 0 && !field->settings &&
        (role == IFIT_COL_TIME || role == IFIT_COL_COR || in_seconds))
      return true;
  }
  return table->declined[IFIT_COL_TIME];
}

/* Whether the first column rises by `step` a row, so that it is the time itself. */
static bool first_column_is_time(const ifit_table *table, double step) {
  const double *values = table->fields[0].values;
  return values && table->rows > 1 && table->field_count > 1 &&
         fabs((values[table->rows - 1] - values[0]) / (double)(table->rows - 1) / step - 1) < 1e-3;
}

/* The column that numbers the samples, or NULL. */
static const ifit_field *take_sequence(ifit_table *table) {
  for (ifit_field *field = table->fields; field < table->fields + table->field_count; field++)
    if (field->numbers == table->rows && ifit_field_is_free(field) &&
        strcmp(field->label.unit, "Sequence") == 0) {
      field->note = "sample number";
      return field;
    }
  return NULL;
}

static bool make_times(ifit_table *table, ifit_time_base base, ifit_error *error) {
  const ifit_field *sequence = take_sequence(table);
  ifit_field *time = ifit_table_add_field(table, "time (s)");
  if (!ifit_field_allocate(table, time, error))
    return false;
  /* Counting whole steps from zero keeps the time zero exact. */
  const double steps = round(base.start / base.step);
  const bool whole = fabs(base.start / base.step - steps) < 1e-9;
  for (size_t row = 0; row < table->rows; row++) {
    const double index = sequence ? sequence->values[row] : (double)row;
    time->values[row] =
        whole ? ifit_unit_apply(steps + index, base.step) : base.start + index * base.step;
  }
  time->numbers = table->rows;
  time->meaning = IFIT_COL_TIME;
  time->made = time->picked = true;
  time->note = base.line
                   ? ifit_arena_printf(&table->arena, "from %.9g s in steps of %.9g s (line %zu)",
                                       base.start, base.step, base.line)
                   : ifit_arena_printf(&table->arena, "from %.9g s in steps of %.9g s", base.start,
                                       base.step);
  return true;
}

bool ifit_add_time_base(ifit_table *table, const ifit_options *options, ifit_time_base time_base,
                        ifit_error *error) {
  const ifit_setting *step = ifit_options_get(options, "time-step");
  const ifit_setting *start = ifit_options_get(options, "time-start");
  if (step && ifit_table_field(table, IFIT_COL_TIME))
    return ifit_reject(error, "%s: a time column is picked too; give one or the other",
                       step->origin);
  if (step && !read_step(step, &time_base.step, error))
    return false;
  if (step)
    time_base.line = 0;
  if (start && !ifit_quantity_parse(start->value, IFIT_TIME, &time_base.start, error))
    return ifit_fail_at(error, "%s", start->origin);
  if (!step && (time_base.step == 0 || needs_no_time(table)))
    return !start || ifit_reject(error, "%s: this needs --time-step", start->origin);
  ifit_field *first = table->fields;
  if (!step && ifit_field_is_free(first) && !*first->label.unit &&
      first_column_is_time(table, time_base.step)) {
    first->meaning = IFIT_COL_TIME;
    first->note = "it rises by the stated time step";
    return true;
  }
  return make_times(table, time_base, error);
}
