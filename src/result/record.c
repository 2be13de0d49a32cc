#include "result/record.h"

#include "core/statistics.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

/* Of the peak: a smaller force is no contact. */
static const double least_force = 0.02;

/* A feature is missed beyond doubt by this many deviations of the noise. */
static const double deviations = 5;

typedef struct {
  const ifit_experiment_result *experiment;
  ifit_residuals all;
  double *measured, *fitted; /* smoothed alike */
  double peak, noise;        /* of the smoothed measured signal, in its unit */
  ifit_record *record;
} reader;

static double largest(const double *values, size_t count) {
  double most = 0;
  for (size_t i = 0; i < count; i++)
    most = fmax(most, fabs(values[i]));
  return most;
}

static double range_of(const double *values, size_t count) {
  return gsl_stats_max(values, 1, count) - gsl_stats_min(values, 1, count);
}

/* The deviation of noise that gives such second differences, r[i-lag] - 2 r[i] + r[i+lag], whose
 * variance is 6 times its own. Their median ignores a narrow miss, as at a peak. */
static double noise_at_lag(const double *residual, size_t count, size_t lag, ifit_arena *arena) {
  double *bends = IFIT_NEW(arena, double, count);
  size_t found = 0;
  for (size_t i = lag; bends && i + lag < count; i++)
    bends[found++] = (residual[i - lag] - 2 * residual[i] + residual[i + lag]) / sqrt(6);
  return found > 0 ? ifit_robust_deviation(bends, found) : 0;
}

static size_t stroke_pairs(const ifit_description *d) {
  return d->cycle && d->cycle->strokes > 2 ? d->cycle->strokes / 2 : 1;
}

/* The values at which the law has a force, or all of them if those are few. */
static double *in_contact(const reader *r, const double *values, size_t *count, ifit_arena *arena) {
  enum { FEWEST_POINTS = 8 };
  const double level = least_force * largest(r->fitted, r->all.count);
  size_t touching = 0;
  for (size_t i = 0; i < r->all.count; i++)
    touching += fabs(r->fitted[i]) > level;
  double *kept = IFIT_NEW(arena, double, r->all.count);
  *count = 0;
  for (size_t i = 0; kept && i < r->all.count; i++)
    if (!isnan(values[i]) && (touching < FEWEST_POINTS || fabs(r->fitted[i]) > level))
      kept[(*count)++] = values[i];
  return kept;
}

/* A running mean over `reach` points on each side, or as many as both sides have. */
static void smooth(double *values, size_t count, size_t reach, ifit_arena *arena) {
  double *sums = IFIT_NEW(arena, double, count + 1);
  for (size_t i = 0; sums && i < count; i++)
    sums[i + 1] = sums[i] + values[i];
  for (size_t i = 0; sums && reach > 0 && i < count; i++) {
    const size_t side = (size_t)fmin((double)reach, fmin((double)i, (double)(count - 1 - i)));
    values[i] = (sums[i + side + 1] - sums[i - side]) / (double)(2 * side + 1);
  }
}

/* Noise may be correlated over up to a twentieth of a contact, so it is measured at that lag. But
 * its variance grows no faster than the lag, as a random walk's does, unless it was filtered: what
 * grows faster is a smooth signal that the law misses. Both signals are then smoothed, just enough
 * that white noise hardly raises the peak, and too little to flatten it. */
static void prepare_signals(reader *r, ifit_arena *arena) {
  enum { LAGS_IN_CONTACT = 20, REACHES_IN_CONTACT = 60 };
  const double wanted_share = 0.005;
  const ifit_description *d = &r->experiment->description;
  for (size_t i = 0; i < r->all.count; i++) {
    const bool known = !isnan(r->all.measured[i] - r->all.fitted[i]);
    r->measured[i] = known ? r->all.measured[i] : 0;
    r->fitted[i] = known ? r->all.fitted[i] : 0;
  }
  size_t count = 0;
  double *residual = in_contact(r, r->all.residual, &count, arena);
  const size_t per_contact = count / stroke_pairs(d), lag = 1 + per_contact / LAGS_IN_CONTACT;
  const double white = noise_at_lag(residual, count, 1, arena);
  const double most = d->pulse && isfinite(d->pulse->filter) ? INFINITY : sqrt((double)lag) * white;
  r->record->noise = fmin(most, noise_at_lag(residual, count, lag, arena));

  const double peak = largest(r->measured, r->all.count), unit = r->all.is_loop ? peak / 100 : 1;
  const size_t reach = (size_t)fmin((double)per_contact / REACHES_IN_CONTACT,
                                    pow(white * unit / (wanted_share * peak), 2) / 2);
  smooth(r->measured, r->all.count, reach, arena);
  smooth(r->fitted, r->all.count, reach, arena);
  smooth(residual, count, reach, arena);
  r->peak = largest(r->measured, r->all.count);
  /* Noise in force is larger than the distance that it makes from a sloping loop. */
  const double slant = r->all.is_loop ? 1.5 : 1;
  r->noise = slant * unit * fmin(most, noise_at_lag(residual, count, lag, arena));
}

static const double *keep_marked(const double *values, const bool *marked, size_t count,
                                 ifit_arena *arena) {
  double *kept = values ? IFIT_NEW(arena, double, count) : NULL;
  for (size_t i = 0, k = 0; kept && i < count; i++)
    if (marked[i])
      kept[k++] = values[i];
  return kept;
}

static void keep_contact(const reader *r, ifit_arena *arena) {
  const ifit_residuals *all = &r->all;
  const double level = least_force * r->peak, above_noise = fmax(level, deviations * r->noise);
  bool *marked = IFIT_NEW(arena, bool, all->count);
  size_t count = 0;
  for (size_t i = 0; marked && i < all->count; i++) {
    marked[i] = fabs(r->fitted[i]) > level || fabs(r->measured[i]) > above_noise;
    count += marked[i];
  }
  if (count == 0)
    return;
  const ifit_residuals contact = {.count = count,
                                  .at = keep_marked(all->at, marked, all->count, arena),
                                  .measured = keep_marked(all->measured, marked, all->count, arena),
                                  .line = keep_marked(all->line, marked, all->count, arena),
                                  .residual =
                                      keep_marked(all->residual, marked, all->count, arena)};
  if (!arena->failed)
    r->record->contact = contact;
}

static void add_feature(const reader *r, ifit_feature feature) {
  if (!(feature.size > 0))
    feature.size = fabs(feature.measured);
  if (isfinite(feature.measured - feature.fitted) && feature.size > 0)
    r->record->features[r->record->feature_count++] = feature;
}

/* An error in the impulse or the work is two thirds that of one point, at the longest correlation.
 * A restitution near 0 is not measured to a share of itself. */
static void add_restitution(const reader *r, double speed, double measured, double fitted) {
  const double least_size = 0.25;
  add_feature(r, (ifit_feature){"restitution", "", speed, measured, fitted,
                                fmax(least_size, fabs(measured)),
                                deviations * (1 + fabs(measured)) * r->noise / r->peak * 2 / 3});
}

static void add_peak(const reader *r, const char *unit, double speed, double fitted) {
  add_feature(r, (ifit_feature){strcmp(unit, "N") == 0 ? "peak force" : "peak acceleration", unit,
                                speed, r->peak, fitted, .doubt = deviations * r->noise});
}

/* The integral of y dx by trapezoids, over the points from `first` to before `end`. */
static double integral(const double *x, const double *y, size_t first, size_t end) {
  double sum = 0;
  for (size_t i = first + 1; i < end; i++)
    sum += (x[i] - x[i - 1]) * (y[i] + y[i - 1]) / 2;
  return sum;
}

/* When the signal crosses `level` on its rise, or on its fall. The search goes outwards from half
 * of the peak, so that noise out of contact is never met. */
static double crossing(const reader *r, const double *y, double level, bool rising) {
  const double *t = r->all.at, half = largest(y, r->all.count) / 2;
  const ptrdiff_t last = (ptrdiff_t)r->all.count - 1, end = rising ? 0 : last,
                  out = rising ? -1 : 1;
  ptrdiff_t i = end;
  while (i != last - end && y[i] < half)
    i -= out;
  while (i != end && y[i + out] > level)
    i += out;
  if (i == end || y[i] <= level)
    return t[i];
  return t[i] + (t[i + out] - t[i]) * (y[i] - level) / (y[i] - y[i + out]);
}

static double time_above(const reader *r, const double *y, double level) {
  return crossing(r, y, level, false) - crossing(r, y, level, true);
}

static double sample_step(const reader *r) {
  return (r->all.at[r->all.count - 1] - r->all.at[0]) / (double)r->all.count;
}

/* The feet of a pulse are lost in noise, so both are timed above a twentieth of the measured peak.
 * The doubt is how much the law's time depends on that level, and a sample. */
static void add_duration(const reader *r, double speed) {
  const double level = 0.05 * r->peak, shift = 3 * r->noise;
  if (level < shift)
    return;
  const double doubt =
      time_above(r, r->fitted, level - shift) - time_above(r, r->fitted, level + shift);
  add_feature(r, (ifit_feature){"duration above 5% of the peak", "s", speed,
                                time_above(r, r->measured, level), time_above(r, r->fitted, level),
                                .doubt = doubt + sample_step(r)});
}

/* The deepest point of x'' = -scale * y, counted from the time `start`. */
static double depth_from(const reader *r, const double *y, double scale, double speed,
                         double start) {
  const double *t = r->all.at;
  double depth = speed * fmax(0, t[0] - start);
  for (size_t i = 1; i < r->all.count && speed > 0; i++) {
    if (t[i] < start)
      continue;
    const double slower = speed - scale * integral(t, y, i - 1, i + 1);
    depth += (t[i] - fmax(t[i - 1], start)) * (speed + slower) / 2;
    speed = slower;
  }
  return speed > 0 ? NAN : depth;
}

/* The time from `level` to three times that. A foot that grows as t^1.5, as Hertz's does, began
 * 0.93 of this before it reached `level`. */
static double rise_time(const reader *r, const double *y, double level) {
  return crossing(r, y, 3 * level, true) - crossing(r, y, level, true);
}

static double start_of(const reader *r, const double *y, double level) {
  const double hertz_foot = 0.93;
  return crossing(r, y, level, true) - hertz_foot * rise_time(r, y, level);
}

/* The law's onset is fitted, and may hide a miss. So it is moved by as much as the measured signal
 * clearly starts before or after the law's. Where much of the law's compression lies in a foot too
 * faint to see, the record can neither confirm nor refute it, and gives only what it shows. */
static void add_compression(const reader *r, double scale, const ifit_recorded_impact *impact) {
  const double most_unseen = 0.1, lowest_foot = 0.005, highest_foot = 0.15;
  const double level = fmax(lowest_foot * r->peak, deviations * r->noise), speed = impact->speed;
  const double lead = start_of(r, r->fitted, level) - start_of(r, r->measured, level);
  const double unsure =
      2.5 * r->noise / level * rise_time(r, r->measured, level) + sample_step(r) / 2;
  const bool moved = level < highest_foot * r->peak && fabs(lead) > unsure;
  const double own = impact->fitted[IFIT_MAX_COMPRESSION];
  const double start = start_of(r, r->measured, level);
  if (level < highest_foot * r->peak && speed * (start - impact->onset) > most_unseen * own &&
      !(moved && -lead * speed > most_unseen * own)) {
    add_feature(r, (ifit_feature){"compression that the record shows", "m", speed,
                                  depth_from(r, r->measured, scale, speed, start), own,
                                  .doubt = INFINITY});
    return;
  }
  const double depth = own +
                       depth_from(r, r->measured, scale, speed, impact->onset - moved * lead) -
                       depth_from(r, r->fitted, scale, speed, impact->onset);
  add_feature(r, (ifit_feature){"compression", "m", speed, depth, own,
                                .doubt = deviations * depth * r->noise / r->peak});
}

/* The impulse is J = (1 + cor) speed / scale. Where the record holds the law's whole contact, the
 * law's own J gives the scale, whichever body was measured. */
static void read_pulse(const reader *r, const char *unit, const ifit_recorded_impact *impact) {
  const double ended_share = 0.2;
  const size_t count = r->all.count;
  const double speed = impact->speed, cor = ifit_finite_or_nan(impact->fitted[IFIT_COR]);
  const double own_peak = largest(r->fitted, count);
  const double fitted = integral(r->all.at, r->fitted, 0, count);
  const bool whole = !isnan(cor) && fabs(r->fitted[count - 1]) < least_force * own_peak;
  const double per_signal = strcmp(unit, "N") == 0 ? 1 / r->experiment->mass : 1;
  const double scale = whole ? (1 + cor) * speed / fitted : per_signal;
  const bool ends = r->measured[count - 1]<ended_share * r->peak, clipped = impact->clipped> 0;
  if (ends && !clipped)
    add_restitution(r, speed, scale * integral(r->all.at, r->measured, 0, count) / speed - 1,
                    isnan(cor) ? 0 : cor);
  if (ends)
    add_duration(r, speed);
  if (clipped)
    return;
  add_peak(r, unit, speed, own_peak);
  add_compression(r, scale, impact);
}

/* cor^2 is the work given back over the work put in. NaN if the loop does not come back. */
static double loop_restitution(const double *x, const double *force, size_t count) {
  const double ended_share = 0.2;
  size_t turn = 0;
  for (size_t i = 0; i < count; i++)
    turn = x[i] > x[turn] ? i : turn;
  if (count == 0 || force[count - 1] > ended_share * largest(force, count))
    return NAN;
  return sqrt(fmax(0, -integral(x, force, turn, count) / integral(x, force, 0, turn + 1)));
}

static void read_loop(const reader *r, const ifit_law_curve *curve, ifit_arena *arena) {
  const double speed = r->experiment->description.speed, depth = largest(r->all.at, r->all.count);
  const double *x = ifit_finite_copy(curve->at, curve->count, arena);
  const double *force = ifit_finite_copy(curve->value, curve->count, arena);
  if (!x || !force || curve->count == 0)
    return;
  add_restitution(r, speed, loop_restitution(r->all.at, r->measured, r->all.count),
                  loop_restitution(x, force, curve->count));
  add_peak(r, "N", speed, largest(force, curve->count));
  add_feature(r, (ifit_feature){"compression", "m", speed, depth, largest(x, curve->count),
                                .doubt = deviations * depth * r->noise / r->peak});
}

/* The machine sets the compression. The net work of a nearly elastic specimen is a small difference
 * of large works, so its miss is a share of a tenth of all the work, at least. */
static void read_cycle(const reader *r) {
  const size_t count = r->all.count;
  const double *x = r->all.at, work = integral(x, r->measured, 0, count);
  double gross = 0, travel = 0;
  for (size_t i = 1; i < count; i++) {
    gross += fabs(integral(x, r->measured, i - 1, i + 1));
    travel += fabs(x[i] - x[i - 1]);
  }
  add_peak(r, "N", NAN, largest(r->fitted, count));
  add_feature(r, (ifit_feature){"net work done on the specimen", "J", NAN, work,
                                integral(x, r->fitted, 0, count), fmax(fabs(work), gross / 10),
                                deviations * r->noise * travel / 3});
}

/* A clipped sample says only that the signal was at least so large. */
static void excuse_clipping(ifit_residuals *all, ifit_arena *arena) {
  const double near_ceiling = 0.99;
  const double ceiling = near_ceiling * largest(all->measured, all->count);
  double *residual = ifit_finite_copy(all->residual, all->count, arena);
  for (size_t i = 0; residual && i < all->count; i++)
    residual[i] = all->measured[i] >= ceiling ? fmax(0, residual[i]) : residual[i];
  all->residual = residual ? residual : all->residual;
}

ifit_record ifit_record_of(const ifit_experiment_result *experiment, size_t series,
                           ifit_arena *arena) {
  const ifit_description *d = &experiment->description;
  const ifit_data_series *data = &d->series[series];
  const ifit_recorded_impact *impact =
      d->pulse && series < d->pulse->count ? &d->pulse->impacts[series] : NULL;
  ifit_record record = {0};
  reader r = {experiment, ifit_residuals_of(data, IFIT_MOST_JUDGED, arena), .record = &record};
  r.measured = IFIT_NEW(arena, double, r.all.count);
  r.fitted = IFIT_NEW(arena, double, r.all.count);
  if (arena->failed || r.all.count == 0)
    return record;
  if (impact && impact->clipped > 0)
    excuse_clipping(&r.all, arena);
  record.contact = r.all;
  prepare_signals(&r, arena);
  record.size = r.all.is_loop ? 100 : range_of(r.measured, r.all.count);
  if (impact || d->cycle)
    keep_contact(&r, arena);
  if (impact)
    read_pulse(&r, data->unit, impact);
  else if (d->cycle)
    read_cycle(&r);
  else if (r.all.is_loop)
    read_loop(&r, &data->curve, arena);
  return record;
}
