#include "experiment/plausible.h"

#include "table/assumed.h"

#include <math.h>
#include <string.h>

const ifit_range ifit_usual_durations = {0, 1.5}, ifit_usual_speeds = {0, 150};

/* In metres. Only a vehicle is compressed further than the first, and by a larger force than this.
 * No laboratory drops a body from higher than the last. */
static const double deepest = 0.1, deepest_of_vehicle = 2, vehicle_force = 1e5, highest = 25;

/* In kg: a heavier specimen in a column of masses is more likely in grams. */
static const double heaviest = 20;

/* Of ratios that are between 0.2 and 5 in any impact, with room to spare. A wrong unit is off by 10
 * at the least, and mostly by 1000. */
static const ifit_range order_of_one = {0.03, 30};

/* The units that people leave unsaid, the likeliest first. */
enum { MOST_UNITS = 5 };
typedef struct {
  const char *name;
  double factor;
} unit;
static const unit alternatives[][MOST_UNITS] = {
    {{"s", 1}, {"ms", 1e-3}, {"us", 1e-6}},
    {{"m", 1}, {"mm", 1e-3}, {"cm", 1e-2}, {"um", 1e-6}, {"nm", 1e-9}},
    {{"N", 1}, {"kN", 1e3}, {"mN", 1e-3}, {"uN", 1e-6}, {"nN", 1e-9}},
    {{"m/s", 1}, {"mm/s", 1e-3}, {"cm/s", 1e-2}},
    {{"m/s^2", 1}, {"g", 9.80665}},
    {{"kg", 1}, {"g", 1e-3}},
};

enum { MOST_MEASURES = IFIT_MOST_OWN_MEASURES + 12 };

typedef struct {
  const ifit_table *table;
  size_t count;
  ifit_measure measures[MOST_MEASURES];
  /* By column: its alternatives if it is in doubt, else NULL; and which of them is tried. */
  const unit *units[IFIT_COL_COUNT];
  int tried[IFIT_COL_COUNT], best[IFIT_COL_COUNT];
  int least_cost;
} inquiry;

/* The range of a column's values, which is NaN without any. */
static ifit_range range_of(const ifit_table *table, ifit_column column) {
  const double *values = NULL;
  ifit_range range = {NAN, NAN};
  if (!ifit_table_get(table, column, &values, NULL))
    return range;
  for (size_t row = 0; values && row < ifit_table_rows(table); row++) {
    range.low = values[row] >= range.low || isnan(values[row]) ? range.low : values[row];
    range.high = values[row] <= range.high || isnan(values[row]) ? range.high : values[row];
  }
  return range;
}

static double largest(const ifit_table *table, ifit_column column) {
  return range_of(table, column).high;
}

static double span(const ifit_table *table, ifit_column column) {
  const ifit_range range = range_of(table, column);
  return range.high - range.low;
}

static void add(inquiry *q, ifit_measure measure) {
  if (measure.value > 0 && isfinite(measure.value))
    q->measures[q->count++] = measure;
}

static void add_column(inquiry *q, ifit_column column, const char *words, double value,
                       double most) {
  add(q, (ifit_measure){words, value, ifit_column_unit(column), {0, most}, {{column, 1}}});
}

/* With a speed v and a mass m, an impact has duration ~ depth / v and force ~ m v^2 / depth. */
static void add_common_measures(inquiry *q, const ifit_experiment_settings *settings) {
  const ifit_table *table = q->table;
  const bool is_record = ifit_table_has(table, IFIT_COL_DISPLACEMENT);
  const ifit_column x = is_record ? IFIT_COL_DISPLACEMENT : IFIT_COL_MAX_COMPRESSION;
  const ifit_column f = is_record ? IFIT_COL_FORCE : IFIT_COL_PEAK_FORCE;
  const ifit_column t = IFIT_COL_DURATION, v = IFIT_COL_SPEED;
  const double depth = is_record ? span(table, x) : largest(table, x);
  const double force = is_record ? span(table, f) : largest(table, f);
  const double duration = largest(table, t);
  const double speed = is_record ? settings->speed.value : largest(table, v);
  const double mass = ifit_effective_mass(&settings->setup, settings->setup.mass1);
  add_column(q, x, "a compression of", depth, force > vehicle_force ? deepest_of_vehicle : deepest);
  add_column(q, t, "a contact that lasts", duration, ifit_usual_durations.high);
  add_column(q, v, "a speed of", largest(table, v), ifit_usual_speeds.high);
  add_column(q, IFIT_COL_REBOUND_SPEED, "a rebound at", largest(table, IFIT_COL_REBOUND_SPEED),
             ifit_usual_speeds.high);
  add_column(q, IFIT_COL_DROP_HEIGHT, "a drop of", largest(table, IFIT_COL_DROP_HEIGHT), highest);
  add_column(q, IFIT_COL_REBOUND_HEIGHT, "a rebound of", largest(table, IFIT_COL_REBOUND_HEIGHT),
             highest);
  add_column(q, IFIT_COL_MASS, "a mass of", largest(table, IFIT_COL_MASS), heaviest);
  add(q, (ifit_measure){"a ratio of compression to speed times duration of",
                        depth / (speed * duration),
                        "",
                        order_of_one,
                        {{x, 1}, {t, -1}, {v, -1}}});
  add(q, (ifit_measure){"a ratio of force times duration to momentum of",
                        force * duration / (mass * speed),
                        "",
                        order_of_one,
                        {{f, 1}, {t, 1}, {v, -1}}});
  add(q, (ifit_measure){"a ratio of force times compression to mass times speed squared of",
                        force * depth / (mass * speed * speed),
                        "",
                        order_of_one,
                        {{f, 1}, {x, 1}, {v, -2}}});
}

/* Marks the assumed columns that a measure depends on. False if it has none. */
static bool put_in_doubt(inquiry *q, const ifit_measure *m) {
  bool any = false;
  for (size_t i = 0; i < IFIT_COUNT(m->made_of) && m->made_of[i].power != 0; i++) {
    const ifit_column column = m->made_of[i].column;
    for (size_t a = 0; a < IFIT_COUNT(alternatives) && ifit_table_unit_assumed(q->table, column);
         a++)
      if (strcmp(alternatives[a]->name, ifit_column_unit(column)) == 0) {
        q->units[column] = alternatives[a];
        any = true;
      }
  }
  return any;
}

static bool is_usual(const inquiry *q, const ifit_measure *m) {
  double value = m->value;
  for (size_t i = 0; i < IFIT_COUNT(m->made_of); i++) {
    const ifit_column column = m->made_of[i].column;
    if (q->units[column])
      value *= pow(q->units[column][q->tried[column]].factor, m->made_of[i].power);
  }
  return value >= m->usual.low && value <= m->usual.high;
}

/* Steps to the next combination of units, like an odometer. False after the last. */
static bool try_next(inquiry *q) {
  for (ifit_column column = 0; column < IFIT_COL_COUNT; column++) {
    if (!q->units[column])
      continue;
    if (++q->tried[column] < MOST_UNITS && q->units[column][q->tried[column]].name)
      return true;
    q->tried[column] = 0;
  }
  return false;
}

/* Finds the likeliest units under which every measure is usual. The cost stays 0 without any. */
static void find_units(inquiry *q) {
  while (try_next(q)) {
    int cost = 0;
    for (ifit_column column = 0; column < IFIT_COL_COUNT; column++)
      cost += q->tried[column];
    bool better = q->least_cost == 0 || cost < q->least_cost;
    for (size_t i = 0; i < q->count && better; i++)
      better = is_usual(q, &q->measures[i]);
    if (better) {
      q->least_cost = cost;
      memcpy(q->best, q->tried, sizeof q->best);
    }
  }
}

static void add_flag(const inquiry *q, ifit_column column, const char *name, ifit_text *text) {
  ifit_text_printf(text, " --column \"%s=%zu %s\"", ifit_column_name(column),
                   ifit_column_number(q->table, column), name);
}

static void tell(const inquiry *q, const ifit_measure *odd, ifit_text *text) {
  ifit_text_add(text, "The file leaves out units, so it is read with");
  const char *separator = " ";
  for (ifit_column column = 0; column < IFIT_COL_COUNT; column++)
    if (ifit_table_unit_assumed(q->table, column)) {
      ifit_text_printf(text, "%s%s in %s", separator, ifit_column_name(column),
                       ifit_column_unit(column));
      separator = ", ";
    }
  ifit_text_printf(text, ". That gives %s %.3g%s%s, which is implausible. ", odd->words, odd->value,
                   *odd->unit ? " " : "", odd->unit);
  if (q->least_cost == 0) {
    ifit_text_add(text, "Check the settings, and state the true units in the header");
    return;
  }
  separator = "Other units would suit, such as ";
  for (ifit_column column = 0; column < IFIT_COL_COUNT; column++)
    if (q->best[column] > 0) {
      ifit_text_printf(text, "%s%s in %s", separator, ifit_column_name(column),
                       q->units[column][q->best[column]].name);
      separator = " and ";
    }
  ifit_text_add(text, ". State the true units, in the header or as in");
  for (ifit_column column = 0; column < IFIT_COL_COUNT; column++)
    if (q->best[column] > 0)
      add_flag(q, column, q->units[column][q->best[column]].name, text);
}

bool ifit_doubt_units(const ifit_table *table, const ifit_experiment_settings *settings,
                      const ifit_measure *own, size_t count, ifit_text *text) {
  bool assumes = false;
  for (ifit_column column = 0; column < IFIT_COL_COUNT; column++)
    assumes |= ifit_table_unit_assumed(table, column);
  if (!assumes)
    return false;
  inquiry q = {table};
  for (size_t i = 0; i < count; i++)
    add(&q, own[i]);
  add_common_measures(&q, settings);
  size_t kept = 0;
  for (size_t i = 0; i < q.count; i++)
    if (put_in_doubt(&q, &q.measures[i]))
      q.measures[kept++] = q.measures[i];
  q.count = kept;
  for (size_t i = 0; i < q.count; i++)
    if (!is_usual(&q, &q.measures[i])) {
      find_units(&q);
      tell(&q, &q.measures[i], text);
      return true;
    }
  return false;
}

void ifit_warn_of_units(const ifit_table *table, const ifit_experiment_settings *settings,
                        const ifit_measure *own, size_t count, ifit_warnings *warnings) {
  const char *name = ifit_table_name(table);
  for (size_t i = 0; warnings && i < warnings->count; i++) {
    const ifit_warning *earlier = &warnings->items[i];
    if (strcmp(earlier->code, IFIT_ASSUMED_UNITS) == 0 &&
        strncmp(earlier->message, name, strlen(name)) == 0 && earlier->message[strlen(name)] == ':')
      return;
  }
  ifit_text text = {0};
  if (ifit_doubt_units(table, settings, own, count, &text))
    ifit_warn(warnings, IFIT_ASSUMED_UNITS, "%s: %s.", name, ifit_text_view(&text));
  ifit_text_free(&text);
}
