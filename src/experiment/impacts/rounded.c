/* Rounding to a step q adds an error of variance q^2 / 12. Repeats do not average all of it away:
 * under a noise s, their mean keeps a bias whose variance over the places between two steps is
 *
 *   b^2 = q^2 / (2 pi^2) * sum over k of exp(-(2 pi k s / q)^2) / k^2,
 *
 * and they scatter about it by s^2 + q^2 / 12 - b^2. So each of n equal readings counts with
 * (n - 1) b^2 added to its variance, which gives their mean the right one. The residuals cannot
 * show such errors, as equal readings may be matched exactly, so they are a floor on the noise.
 * Variances below are in squared steps. */
#include "experiment/impacts/rounded.h"

#include "core/statistics.h"
#include "experiment/impacts/order.h"

#include <math.h>
#include <stdlib.h>

static const double rounding_variance = 1.0 / 12;

/* Above this scatter, noise hides the rounding: b^2 is a thousandth of it. */
static const double hiding_variance = 0.25;

/* Repeats that fall near the edge between two steps scatter widely under any noise. With few speeds
 * that is luck, so only this share of the scatter is trusted to blur the rounding. */
static const double sure_scatter_share = 0.5;

/* A few rows may scatter little by luck. It must be this unlikely under a noise of one step. */
static const double most_luck = 0.05;

/* A step below this share of the values is finer than any law is true. */
static const double least_step_share = 1e-4;

/* A robust loss takes a row that is this many steps off for an outlier, if few are. */
static const double outlying_steps = 2, most_outlying_share = 0.4;

/* Stated deviations that grow by less than this factor are not worth a warning. */
static const double notable_growth = 1.1;

enum { FEWEST_CONTRASTS = 2, FEWEST_STUCK = 3, SERIES_TERMS = 40, BISECTIONS = 20 };

/* The rows that measure one output, by loading and then by speed. */
typedef struct {
  ifit_output output;
  size_t count;
  impact_row **rows;
} readings;

/* Combinations of neighbouring rows that are 0 on a smooth curve, and have the variance of one. */
typedef struct {
  double count, squares, outlying, outlying_squares;
} contrasts;

static double bias_variance(double noise) {
  double sum = 0;
  for (int k = 1; k <= SERIES_TERMS; k++)
    sum += exp(-pow(2 * M_PI * k * noise, 2)) / (k * k);
  return sum / (2 * M_PI * M_PI);
}

static double noise_behind(double scatter) {
  double low = 0, high = 1;
  for (int i = 0; i < BISECTIONS; i++) {
    const double noise = (low + high) / 2;
    *(noise * noise + rounding_variance - bias_variance(noise) < scatter ? &low : &high) = noise;
  }
  return low;
}

static int in_order(const void *left, const void *right) {
  const impact_row *a = *(impact_row *const *)left, *b = *(impact_row *const *)right;
  const int order = ifit_impacts_by_conditions(&a->conditions, &b->conditions);
  return order ? order : (a > b) - (a < b);
}

static double place_of(const readings *r, size_t i) {
  return log(r->rows[i]->conditions.speed);
}

static bool same_loading(const readings *r, size_t i, size_t j) {
  return ifit_impacts_by_loading(&r->rows[i]->conditions, &r->rows[j]->conditions) == 0;
}

static void add_contrast(contrasts *c, double steps) {
  const bool outlying = fabs(steps) > outlying_steps;
  *(outlying ? &c->outlying : &c->count) += 1;
  *(outlying ? &c->outlying_squares : &c->squares) += steps * steps;
}

/* A row against the line through its neighbours (Gasser, Sroka and Jennen-Steinmetz). */
static double bend_at(const readings *r, size_t i) {
  const double span = place_of(r, i + 1) - place_of(r, i - 1);
  const double share = span > 0 ? fmin(1, fabs(place_of(r, i) - place_of(r, i - 1)) / span) : 0.5;
  const double line =
      (1 - share) * r->rows[i - 1]->value[r->output] + share * r->rows[i + 1]->value[r->output];
  return (r->rows[i]->value[r->output] - line) / sqrt(1 + share * share + pow(1 - share, 2));
}

/* From repeats if there are enough, else from neighbours in speed, at best under one loading. */
static contrasts find_contrasts(const readings *r) {
  enum { REPEATS, NEIGHBOURS, ANY, SOURCES };
  contrasts from[SOURCES] = {{0}};
  for (size_t i = 1; i < r->count; i++) {
    const impact_row *row = r->rows[i], *last = r->rows[i - 1];
    const double step = row->reading[r->output].step;
    if (ifit_impacts_by_conditions(&row->conditions, &last->conditions) == 0)
      add_contrast(&from[REPEATS],
                   (row->value[r->output] - last->value[r->output]) / M_SQRT2 / step);
    if (i + 1 < r->count)
      add_contrast(&from[same_loading(r, i - 1, i + 1) ? NEIGHBOURS : ANY], bend_at(r, i) / step);
  }
  /* A stray pair of repeats says less than all the neighbours do. */
  const double enough = fmax(FEWEST_CONTRASTS, (double)r->count / 4);
  int source = REPEATS;
  while (source < ANY && from[source].count + from[source].outlying < enough)
    source++;
  if (source == ANY) {
    from[ANY].count += from[NEIGHBOURS].count + from[NEIGHBOURS].outlying;
    from[ANY].squares += from[NEIGHBOURS].squares + from[NEIGHBOURS].outlying_squares;
  }
  return from[source];
}

/* The variance of the rows about a smooth curve, or NaN unless it is clearly that of rounding. */
static double small_scatter(const readings *r, bool robust) {
  contrasts c = find_contrasts(r);
  if (!robust || c.outlying > most_outlying_share * (c.count + c.outlying))
    c = (contrasts){c.count + c.outlying, c.squares + c.outlying_squares};
  if (c.count < FEWEST_CONTRASTS ||
      !(c.squares < fmin(hiding_variance * c.count, ifit_chi_squared_quantile(most_luck, c.count))))
    return NAN;
  /* A floor is taken as known, so the widening of Student's t goes in now. */
  return c.squares / c.count * (1 + 2 / c.count);
}

/* The end of the rows that repeat the conditions of `first`. */
static size_t end_of_repeats(const readings *r, size_t first) {
  size_t end = first + 1;
  while (end < r->count &&
         ifit_impacts_by_conditions(&r->rows[end]->conditions, &r->rows[first]->conditions) == 0)
    end++;
  return end;
}

/* The end of the run of equal readings that starts at `first`. Repeats are never parted. */
static size_t end_of_run(const readings *r, size_t first) {
  const double reading = r->rows[first]->reading[r->output].steps;
  size_t end = first;
  while (end < r->count) {
    const size_t next = end_of_repeats(r, end);
    for (size_t i = end; i < next; i++)
      if (r->rows[i]->reading[r->output].steps != reading)
        return end > first ? end : next;
    end = next;
  }
  return end;
}

/* The mean correlation of a run's errors. If its true values sweep a share d of a step, that is
 * (1 - d)^2. The rows on either side tell d; at an end of the curve it may be 0. */
static double correlation_in(const readings *r, size_t first, size_t end) {
  if (first == 0 || end == r->count || !same_loading(r, first - 1, end))
    return 1;
  const double width = place_of(r, end - 1) - place_of(r, first);
  const double between = (width + place_of(r, end) - place_of(r, first - 1)) / 2;
  const double rise =
      fabs(r->rows[end]->reading[r->output].steps - r->rows[first - 1]->reading[r->output].steps);
  return width > 0 ? pow(1 - fmin(1, fmax(0, rise - 1) * width / between), 2) : 1;
}

/* Whether these repeats are several and all read the same. Then nothing shows that noise has
 * blurred the rounding there, whatever other rows do, and they share all of its error. */
static bool are_stuck(const readings *r, size_t first, size_t end) {
  bool equal = end - first >= FEWEST_STUCK;
  for (size_t i = first + 1; equal && i < end; i++)
    equal = r->rows[i]->reading[r->output].steps == r->rows[first]->reading[r->output].steps;
  return equal;
}

/* `scatter` is NaN where the rows state their deviations. Returns the most that one grew by. */
static double set_deviations(const readings *r, double scatter) {
  const ifit_output output = r->output;
  const double usual_bias =
      isnan(scatter) ? NAN : bias_variance(noise_behind(sure_scatter_share * scatter));
  double growth = 1;
  for (size_t first = 0, end = 0; first < r->count; first = end) {
    end = end_of_run(r, first);
    const double correlation = correlation_in(r, first, end);
    double others = 0, run_bias = usual_bias;
    for (size_t i = first, next = first; i < end; i++) {
      if (i == next) {
        next = end_of_repeats(r, i);
        run_bias = are_stuck(r, i, next) ? rounding_variance : usual_bias;
        others = (double)(next - i - 1) + correlation * (double)(end - first - (next - i));
      }
      impact_row *row = r->rows[i];
      const double step = row->reading[output].step, stated = row->sd[output];
      const double variance = isnan(scatter) ? pow(stated / step, 2) : scatter;
      if (variance > hiding_variance && isnan(scatter))
        continue;
      const double bias = isnan(scatter) ? bias_variance(stated / step) : run_bias;
      row->sd[output] = step * sqrt(fmax(variance, rounding_variance));
      row->shared_sd[output] = step * sqrt(others * bias);
      growth = fmax(growth, ifit_impact_deviation(row, output) / stated);
    }
  }
  return growth;
}

/* Returns the geometric mean of the steps, or 0 if they are too fine to matter. */
static double gather(const impacts *data, readings *r) {
  double steps = 0, values = 0;
  bool all_rounded = true;
  for (impact_row *row = data->rows; row < data->rows + data->row_count; row++) {
    if (isnan(row->value[r->output]))
      continue;
    r->rows[r->count++] = row;
    all_rounded &= row->reading[r->output].step > 0;
    steps += log(row->reading[r->output].step);
    values += pow(row->value[r->output], 2);
  }
  if (!all_rounded || r->count == 0)
    return 0;
  const double step = exp(steps / (double)r->count);
  return step > least_step_share * sqrt(values / (double)r->count) ? step : 0;
}

/* Without equal neighbours, rounding errors are independent, and the residuals show them. */
static bool has_ties(const readings *r) {
  for (size_t i = 1; i < r->count; i++)
    if (r->rows[i]->reading[r->output].steps == r->rows[i - 1]->reading[r->output].steps)
      return true;
  return false;
}

static void allow_for_output(impacts *data, readings *r) {
  const ifit_output output = r->output;
  const double step = gather(data, r);
  if (step == 0)
    return;
  qsort((void *)r->rows, r->count, sizeof(impact_row *), in_order);
  const bool stated = data->has_sd[output];
  const double scatter = stated || !has_ties(r) ? NAN : small_scatter(r, data->robust);
  if (!stated && isnan(scatter)) {
    data->least_noise[output] = step * sqrt(rounding_variance);
    return;
  }
  if (set_deviations(r, scatter) < notable_growth && stated)
    return;
  data->coarse_step[output] = step;
  data->least_noise[output] = 1;
}

void ifit_impacts_warn_of_rounding(const ifit_experiment *experiment, ifit_output output,
                                   double rms_error, ifit_warnings *warnings) {
  const impacts *data = experiment->data;
  const double step = data->coarse_step[output];
  if (step == 0 || rms_error > step)
    return;
  const char *unit = ifit_output_unit(output);
  ifit_warn(warnings, "rounded",
            "%s: %s is rounded to steps of %.2g%s%s, which is coarser than its %s. The intervals "
            "allow for that, and equal readings share one error; more digits would narrow them, "
            "and more repeats hardly would.",
            experiment->name, ifit_output_name(output), step, *unit ? " " : "", unit,
            data->has_sd[output] ? "standard deviations" : "scatter");
}

void ifit_impacts_allow_for_rounding(ifit_experiment *experiment, impacts *data) {
  ifit_arena work = {0};
  impact_row **rows = IFIT_NEW(&work, impact_row *, data->row_count);
  for (ifit_output output = 0; rows && output < IFIT_OUTPUT_COUNT; output++)
    allow_for_output(data, &(readings){output, 0, rows});
  experiment->arena.failed |= work.failed;
  ifit_arena_free(&work);
}
