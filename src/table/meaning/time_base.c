#include "table/meaning/time_base.h"

#include "table/fields.h"
#include "table/meaning/video.h"
#include "table/storage.h"

#include <math.h>
#include <string.h>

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
  const double tolerance = 1e-3; /* for times that are printed with few digits */
  const ifit_field *first = table->fields;
  if (table->rows < 2 || table->field_count < 2 || !ifit_field_is_free(first) || *first->label.unit)
    return false;
  const double mean_step =
      (first->values[table->rows - 1] - first->values[0]) / (double)(table->rows - 1);
  return fabs(mean_step / step - 1) < tolerance;
}

/* The column that numbers the samples, or NULL. */
static const ifit_field *take_sequence(ifit_table *table) {
  for (ifit_field *field = table->fields; field < table->fields + table->field_count; field++)
    if (field->numbers == table->rows && ifit_field_is_free(field) &&
        (strcmp(field->label.unit, "Sequence") == 0 || ifit_counts_frames(field))) {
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
  const double rounding = 1e-9; /* in steps */
  const double steps = round(base.start / base.step);
  const bool whole = fabs(base.start / base.step - steps) < rounding;
  for (size_t row = 0; row < table->rows; row++) {
    const double index = sequence ? sequence->values[row] : (double)row;
    time->values[row] =
        whole ? ifit_unit_apply(steps + index, base.step) : base.start + index * base.step;
  }
  time->numbers = table->rows;
  time->meaning = IFIT_COL_TIME;
  time->generated = time->picked = true;
  time->note = base.line
                   ? ifit_arena_printf(&table->arena, "from %.9g s in steps of %.9g s (line %zu)",
                                       base.start, base.step, base.line)
                   : ifit_arena_printf(&table->arena, "from %.9g s in steps of %.9g s", base.start,
                                       base.step);
  return true;
}

bool ifit_add_time_base(ifit_table *table, const ifit_table_settings *settings,
                        ifit_time_base time_base, ifit_error *error) {
  const ifit_stated *step = &settings->time_step, *start = &settings->time_start;
  if (start->setting)
    time_base.start = start->value;
  if (step->setting) {
    if (ifit_table_field(table, IFIT_COL_TIME))
      return ifit_reject(error, "%s: a time column is picked too; give one or the other",
                         step->setting->origin);
    return make_times(table, (ifit_time_base){time_base.start, step->value, 0}, error);
  }
  if (time_base.step == 0 || needs_no_time(table))
    return !start->setting ||
           ifit_reject(error, "%s: this needs --time-step", start->setting->origin);
  if (!first_column_is_time(table, time_base.step))
    return make_times(table, time_base, error);
  table->fields[0].meaning = IFIT_COL_TIME;
  table->fields[0].note = "it rises by the stated time step";
  return true;
}
