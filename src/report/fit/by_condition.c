#include "report/fit/by_condition.h"

#include "result/residuals.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Up to so many values of a condition each get a colour. More are put into the fewer ranges. */
enum { MOST_LEVELS = 6, RANGES = 4, LAW_STYLE = 1, MOST_POINTS = 1200 };

typedef struct {
  double condition, speed, measured, fitted;
} impact;

/* One quantity of every table, with one condition. */
typedef struct {
  const ifit_data_series *first;
  const char *name, *unit; /* of the condition */
  size_t count;
  impact *impacts;
  bool same_loading; /* so that the law is one curve under each condition */
} pool;

static const ifit_condition_values *values_of(const ifit_data_series *series, const char *name) {
  for (size_t c = 0; series && ifit_is_against_speed(series) && c < series->condition_count; c++) {
    const ifit_condition_values *values = &series->conditions[c];
    if (strcmp(values->name, name) == 0 && (values->count == 1 || values->count == series->count))
      return values;
  }
  return NULL;
}

static bool varies(const ifit_fit_result *fit, const char *quantity, const char *name) {
  const double *first = NULL;
  for (size_t e = 0; e < fit->experiment_count; e++) {
    const ifit_condition_values *values =
        values_of(ifit_series_named(&fit->experiments[e].description, quantity), name);
    for (size_t i = 0; values && i < values->count; i++) {
      first = first ? first : values->values;
      if (values->values[i] != *first)
        return true;
    }
  }
  return false;
}

static const char *name_at(const ifit_fit_result *fit, size_t index) {
  return index < fit->links.condition_count ? fit->links.conditions[index].name : "radius";
}

/* After the links' conditions comes the radius, unless one of those is the size already. */
static size_t name_count(const ifit_fit_result *fit) {
  return fit->links.condition_count + !ifit_size_condition(&fit->links);
}

bool ifit_impacts_differ(const ifit_fit_result *fit) {
  bool differ = false;
  for (size_t c = 0; c < name_count(fit); c++)
    for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++)
      differ = differ || varies(fit, ifit_output_name(output), name_at(fit, c));
  return differ;
}

static int compare(double a, double b) {
  return (a > b) - (a < b);
}

static int by_condition(const void *left, const void *right) {
  const impact *a = left, *b = right;
  return a->condition != b->condition ? compare(a->condition, b->condition)
                                      : compare(a->speed, b->speed);
}

static pool gather(const ifit_fit_result *fit, const char *quantity, size_t index,
                   ifit_arena *arena) {
  pool p = {.name = name_at(fit, index),
            .same_loading = true,
            .unit = index < fit->links.condition_count ? fit->links.conditions[index].unit : "m"};
  size_t all = 0;
  for (size_t e = 0; e < fit->experiment_count; e++) {
    const ifit_data_series *series = ifit_series_named(&fit->experiments[e].description, quantity);
    all += values_of(series, p.name) ? series->count : 0;
  }
  const size_t stride = 1 + all / (MOST_POINTS + 1);
  p.impacts = IFIT_NEW(arena, impact, all / stride + 1);
  for (size_t e = 0, seen = 0; p.impacts && e < fit->experiment_count; e++) {
    const ifit_data_series *series = ifit_series_named(&fit->experiments[e].description, quantity);
    const ifit_condition_values *values = values_of(series, p.name);
    if (!values)
      continue;
    p.first = p.first ? p.first : series;
    p.same_loading &= !series->gravity;
    for (size_t i = 0; i < series->count; i++)
      if (seen++ % stride == 0 && isfinite(series->at[i]))
        p.impacts[p.count++] = (impact){values->values[values->count > 1 ? i : 0], series->at[i],
                                        series->measured[i], series->fitted[i]};
  }
  for (size_t other = 0; other < name_count(fit); other++)
    p.same_loading &= other == index || !varies(fit, quantity, name_at(fit, other));
  if (p.impacts)
    qsort(p.impacts, p.count, sizeof *p.impacts, by_condition);
  return p;
}

typedef struct {
  double *condition, *speed, *measured, *fitted, *residual;
} columns;

static columns columns_of(const pool *p, ifit_arena *arena) {
  const columns c = {IFIT_NEW(arena, double, p->count), IFIT_NEW(arena, double, p->count),
                     IFIT_NEW(arena, double, p->count), IFIT_NEW(arena, double, p->count),
                     IFIT_NEW(arena, double, p->count)};
  for (size_t i = 0; i < p->count && !arena->failed; i++) {
    const impact *from = &p->impacts[i];
    c.condition[i] = from->condition;
    c.speed[i] = from->speed;
    c.measured[i] = from->measured;
    c.fitted[i] = from->fitted;
    c.residual[i] = from->measured - from->fitted;
  }
  return c;
}

static const char *amount(const ifit_report_writer *w, const pool *p, double value) {
  ifit_dimension dimension;
  return *p->unit && ifit_condition_dimension(p->unit, &dimension)
             ? ifit_amount(w, value, 3, p->unit)
             : ifit_phrase(w->arena, "%.3g%s%s", value, *p->unit ? " " : "", p->unit);
}

static void plot_against_speed(const ifit_report_writer *w, const pool *p, const columns *c) {
  size_t levels = 1;
  for (size_t i = 1; i < p->count; i++)
    levels += c->condition[i] != c->condition[i - 1];
  const bool as_lines = levels <= MOST_LEVELS && p->same_loading;
  const size_t least = levels <= MOST_LEVELS ? 1 : (p->count + RANGES - 1) / RANGES;
  ifit_series series[2 * MOST_LEVELS];
  size_t count = 0;
  for (size_t first = 0, end = 0; first < p->count; first = end) {
    while (end < p->count && (end < first + least || c->condition[end] == c->condition[end - 1]))
      end++;
    const char *low = amount(w, p, c->condition[first]),
               *high = amount(w, p, c->condition[end - 1]);
    const bool is_one = strcmp(low, high) == 0;
    const ifit_series points = {
        IFIT_POINTS,
        ifit_phrase(w->arena, "%s %s%s%s", p->name, low, is_one ? "" : " to ", is_one ? "" : high),
        1 + (int)count / (1 + as_lines),
        .count = end - first,
        .x = c->speed + first,
        .y = c->measured + first,
        .details = {{p->name, p->unit, c->condition + first},
                    {"fitted", p->first->unit, c->fitted + first}}};
    if (as_lines)
      series[count++] =
          (ifit_series){IFIT_LINE,     points.label,          points.style, .count = points.count,
                        .x = points.x, .y = c->fitted + first};
    series[count++] = points;
  }
  const char *quantity = ifit_words(w->arena, p->first->name);
  ifit_page_figure(
      w->page,
      &(ifit_figure){ifit_figure_name(w, ifit_phrase(w->arena, "%s by %s", quantity, p->name)),
                     ifit_phrase(w->arena, "The measured %s against speed, by %s.%s", quantity,
                                 p->name, as_lines ? " Lines join the fitted values." : ""),
                     .x = {"speed", "m/s", IFIT_LOG_IF_WIDE}, .y = {{quantity, p->first->unit}},
                     .series = series, .count = count});
}

static void plot_against_condition(const ifit_report_writer *w, const pool *p, const columns *c) {
  static const double zero = 0;
  const ifit_detail speed = {"speed", "m/s", c->speed};
  const ifit_series series[] = {{IFIT_POINTS, "measured", .count = p->count, .x = c->condition,
                                 .y = c->measured, .details = {speed}},
                                {IFIT_POINTS, "fit of each row", LAW_STYLE, .count = p->count,
                                 .x = c->condition, .y = c->fitted, .hollow = true},
                                {IFIT_LEVEL, NULL, LAW_STYLE, .panel = 1, .count = 1, .y = &zero},
                                {IFIT_POINTS, "measured", .panel = 1, .count = p->count,
                                 .x = c->condition, .y = c->residual, .unlisted = true}};
  const char *quantity = ifit_words(w->arena, p->first->name), *unit = p->first->unit;
  ifit_page_figure(
      w->page,
      &(ifit_figure){ifit_figure_name(w, ifit_phrase(w->arena, "%s against %s", quantity, p->name)),
                     ifit_phrase(w->arena,
                                 "The %s against %s, at all speeds. Below, measured less fitted: a "
                                 "trend there says that the law follows %s in the wrong way.",
                                 quantity, p->name, p->name),
                     .x = {p->name, p->unit, IFIT_LOG_IF_WIDE},
                     .y = {{quantity, unit}, {"residual", unit, .centred = true, .height = 0.36}},
                     .series = series, .count = IFIT_COUNT(series)});
}

void ifit_plot_by_conditions(const ifit_report_writer *w) {
  for (size_t c = 0; c < name_count(w->fit); c++)
    for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
      if (!varies(w->fit, ifit_output_name(output), name_at(w->fit, c)))
        continue;
      ifit_arena work = {0};
      const pool p = gather(w->fit, ifit_output_name(output), c, &work);
      const columns all = columns_of(&p, &work);
      if (!work.failed && p.count > 0) {
        plot_against_speed(w, &p, &all);
        plot_against_condition(w, &p, &all);
      }
      w->arena->failed |= work.failed;
      ifit_arena_free(&work);
    }
}
