#include "table/suggest.h"

#include "core/statistics.h"
#include "table/fields.h"

#include <math.h>
#include <stdlib.h>

enum { FEWEST_SAMPLES = 20 }; /* of a record; fewer rows are more likely impacts */

/* The largest departure from the median, in median departures: about 4 for noise, under 3 for a
 * ramp or a wave, and far more for a pulse. 0 if it lies at an end, as at the start of a fall. */
static double prominence(const ifit_table *table, const ifit_field *field) {
  double *copy = malloc(table->rows * sizeof *copy);
  size_t count = 0, peak = 0;
  for (size_t row = 0; copy && row < table->rows; row++)
    if (!isnan(field->values[row]))
      copy[count++] = field->values[row];
  const double median = count ? ifit_median(copy, count) : 0;
  double most = 0;
  count = 0;
  for (size_t row = 0; copy && row < table->rows; row++) {
    const double departure = fabs(field->values[row] - median);
    peak = departure > most ? row : peak;
    most = fmax(most, departure);
    if (!isnan(departure))
      copy[count++] = departure;
  }
  const size_t margin = table->rows / FEWEST_SAMPLES;
  const double ratio =
      peak > margin && peak + margin + 1 < table->rows ? most / ifit_median(copy, count) : 0;
  free(copy);
  return ratio;
}

static bool is_pulse(const ifit_table *table, const ifit_field *field) {
  const double beyond_noise = 8;
  return field && prominence(table, field) > beyond_noise;
}

static bool is_in_volts(const ifit_field *field) {
  ifit_unit unit;
  return ifit_label_parse_unit(field->label.unit, IFIT_PURE, &unit) && unit.volts != 0;
}

/* A column of unknown meaning, other than `taken`, that could have this one; or NULL. It is the
 * first, or for a pulse's signal the one that is most like a pulse. */
static const ifit_field *candidate(const ifit_table *table, int meaning, const ifit_field *taken) {
  const bool signal = meaning == IFIT_COL_FORCE || meaning == IFIT_COL_ACCELERATION;
  const ifit_field *best = NULL;
  for (const ifit_field *f = table->fields; f < table->fields + table->field_count; f++) {
    if (!f->unknown || f == taken || f->fault.line ||
        !(ifit_field_unit_fits(f, meaning) || (signal && is_in_volts(f))))
      continue;
    const ifit_field_extent e = ifit_extent_of(table, f);
    const bool suits = meaning == IFIT_COL_TIME    ? ifit_field_never_falls(table, f)
                       : meaning == IFIT_COL_COR   ? e.least >= 0 && e.most <= 1
                       : meaning == IFIT_COL_SPEED ? e.least > 0
                                                   : e.least < e.most;
    if (suits &&
        (!best || (signal && is_pulse(table, f) && prominence(table, f) > prominence(table, best))))
      best = f;
  }
  return best;
}

/* A column that counts 1, 2, 3 is passed over as an index, but may be a speed or a time. */
static const ifit_field *cause_of(const ifit_table *table, int meaning, const ifit_field *taken) {
  const ifit_field *first = table->fields;
  if (ifit_table_field(table, meaning))
    return ifit_table_field(table, meaning);
  const ifit_field *found = candidate(table, meaning, taken);
  const bool counts = first->meaning == IFIT_ROLE_NONE && !first->unknown &&
                      first->numbers == table->rows && !first->claimed && !first->settings;
  return found || !counts ? found : first;
}

bool ifit_table_meets(const ifit_table *table, const ifit_expectation *expected, bool has_speed) {
  const ifit_field *time = candidate(table, IFIT_COL_TIME, NULL);
  const size_t unknown = ifit_table_unknown_columns(table);
  if (table->has_header || time != table->fields)
    return false;
  if (unknown == 1)
    return expected->time_alone && !has_speed;
  const bool pulse = has_speed || is_pulse(table, candidate(table, IFIT_COL_FORCE, time));
  return unknown == 2 && expected->signal != IFIT_SIGNAL_UNKNOWN && table->rows >= FEWEST_SAMPLES &&
         (expected->signal == IFIT_SIGNAL_IS_FORCE) == pulse;
}

static void add_pick(const ifit_table *table, int meaning, const ifit_field *field,
                     ifit_text *flags) {
  const char *name = ifit_column_name((ifit_column)meaning);
  if (field->meaning == meaning)
    return;
  ifit_text_printf(flags, " --column %s=%zu", name, ifit_field_number(table, field));
  if (is_in_volts(field))
    ifit_text_printf(flags, " --scale %s=FACTOR", name);
}

/* An effect, and what it depends on. A column that has the effect's meaning already will do. */
static bool offer(const ifit_table *table, int cause, int effect, ifit_text *flags) {
  const ifit_field *known = ifit_table_field(table, effect);
  const ifit_field *x = cause_of(table, cause, known);
  const ifit_field *y = known ? known : candidate(table, effect, x);
  if (!y && x && x->unknown) { /* the first choice may be the only effect */
    y = candidate(table, effect, NULL);
    x = cause_of(table, cause, y);
  }
  const bool untimed = !x && cause == IFIT_COL_TIME && y && (known || is_pulse(table, y));
  if (!untimed && (!x || !y || x == y || (known && x->meaning == cause)))
    return false;
  if (untimed)
    ifit_text_add(flags, " --time-step STEP");
  else
    add_pick(table, cause, x, flags);
  add_pick(table, effect, y, flags);
  return true;
}

void ifit_table_suggest(const ifit_table *table, const ifit_expectation *expected, bool has_speed,
                        ifit_text *flags) {
  const bool impacts = expected ? expected->row_per_impact : !has_speed;
  if (impacts && offer(table, IFIT_COL_SPEED, IFIT_COL_COR, flags))
    return;
  if (expected ? expected->row_per_impact : !has_speed && table->rows < FEWEST_SAMPLES)
    return;
  const ifit_expected_length length = expected ? expected->length : IFIT_LENGTH_BY_CONTEXT;
  const bool imposed = length == IFIT_LENGTH_IS_DISPLACEMENT ||
                       ifit_table_field(table, IFIT_COL_DISPLACEMENT) != NULL;
  const bool loaded = ifit_table_field(table, IFIT_COL_FORCE) ||
                      ifit_table_field(table, IFIT_COL_ACCELERATION) ||
                      is_pulse(table, candidate(table, IFIT_COL_FORCE, NULL));
  const bool tracked = length == IFIT_LENGTH_IS_POSITION || (!expected && !has_speed && !loaded);
  if (!imposed && tracked && offer(table, IFIT_COL_TIME, IFIT_COL_POSITION, flags))
    return;
  if (length == IFIT_LENGTH_IS_POSITION)
    return;
  if (!imposed && (offer(table, IFIT_COL_TIME, IFIT_COL_FORCE, flags) ||
                   offer(table, IFIT_COL_TIME, IFIT_COL_ACCELERATION, flags)))
    ifit_text_add(flags, has_speed ? "" : " --speed SPEED");
  else if (!expected || imposed)
    offer(table, IFIT_COL_DISPLACEMENT, IFIT_COL_FORCE, flags);
}
