/* The residuals of a list of bounce times, and its part of a result.
 *
 * The law predicts each interval from the one before. An error in one time enters three such
 * predictions, while a bounce that is livelier than the law enters one. The residuals are whitened
 * by the Cholesky factor of that banded covariance. */
#include "experiment/bounce_times/triggers.h"
#include "experiment/bouncing/check.h"
#include "experiment/bouncing/describe.h"
#include "experiment/clamp.h"
#include "experiment/plausible.h"
#include "experiment/rig/impact.h"
#include "experiment/series.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

static const size_t most_impacts[IFIT_FIDELITY_COUNT] = {60, 1000, SIZE_MAX};

/* The search runs with this share, which suits a poor clock and a poor law alike. */
static const double first_scatter_share = 0.1;

/* Of a typical interval: a contact that lasts longer counts as long. */
static const double long_share = 0.03;

/* The penalty on a long contact, in standard deviations. */
static const double long_contact_sds = 4;

/* Fewer impacts than this cannot outweigh that penalty, however exact their times are. */
enum { FEWEST_TO_SHOW_LONG = 7 };

/* A contact that fills the interval is a poor law's and must not end the search, so a flight lasts
 * at least this share of its interval. */
static const double least_flight_share = 0.05;

/* The most that the impact before a run is taken to be faster than the first one in it. */
static const double most_opening_ratio = 5;

/* Part of each interval is contact, so the true speed is less than the last interval implies: by
 * the first share in a long contact, and by the second when a soft body is all but at rest. */
static const double gentle_speed_share = 0.7, least_speed_share = 0.3;

/* The step of the differences in the landing speed, as a share of it. */
static const double speed_step_share = 0.02;

/* The slope of an interval against the one before is about cor. It is limited, or a wild law could
 * hide its errors behind a large variance. */
static const double steepest_slope = 1.05;

/* In m/s. Intervals that imply other speeds are not in seconds, and a faster landing than the last
 * takes a fall of over 30 m. */
static const ifit_range possible_speeds = {1e-6, 100};
static const double fastest_drop = 25;

/* The ratios of the bounces' variance to the clock's that are tried, as powers of 2. */
enum { LEAST_POWER = -16, MOST_POWER = 8, POWERS = MOST_POWER - LEAST_POWER + 1 };

/* Rises in -2 log likelihood: within one standard deviation, and beyond a one-sided 97.5% test. */
static const double fitting_rise = 1, rejecting_rise = 3.84;

/* Walks along the impacts. The speed of one depends on how long the contact before it lasted. */
typedef struct {
  const bounce_times *data;
  const rebound_table *table;
  double speed, contact_time; /* of the latest impact */
  double predicted;           /* the interval after it */
  rebound rebound;
} walker;

static double landing_speed(const ifit_flight *motion, double flight_time) {
  return ifit_landing_speed(motion, ifit_flight_height(motion, flight_time));
}

static double flight_within(double interval, double contact_time) {
  return fmax(interval - contact_time, least_flight_share * interval);
}

static void land(walker *w, double speed) {
  const ifit_flight *motion = &w->data->motion;
  const rebound r = w->rebound = ifit_rebound_at(w->table, speed);
  const double fall = ifit_fall_time(motion, fabs(r.height));
  w->speed = speed;
  w->predicted = r.duration + r.climb + copysign(fall, r.height);
  w->contact_time = r.height > 0 ? ifit_rebound_exit(&r, motion).time : r.duration + r.climb;
}

/* The impact that starts a run has no interval before it, so the trend gives its speed. */
static double opening_speed(const bounce_times *data, const timed_impact *impact) {
  return landing_speed(&data->motion, impact->before) *
         ifit_clamp(impact->before / impact->after, 1, most_opening_ratio);
}

static void step(walker *w, const timed_impact *impact) {
  if (!impact->continues)
    land(w, opening_speed(w->data, impact));
  land(w, landing_speed(&w->data->motion, flight_within(impact->before, w->contact_time)));
}

/* The slope of the next interval against the one before. */
static double interval_slope(const walker *w, const timed_impact *impact) {
  const double share = speed_step_share;
  const double flight = flight_within(impact->before, w->contact_time);
  walker faster = *w;
  land(&faster, w->speed * (1 + share));
  /* With drag, the flight time grows faster than the landing speed. */
  const double growth = landing_speed(&w->data->motion, flight * (1 + share)) /
                        landing_speed(&w->data->motion, flight);
  const double slope = (faster.predicted - w->predicted) / flight * (growth - 1) / (share * share);
  return ifit_clamp(slope, 0, steepest_slope);
}

/* A row of the Cholesky factor, and what it makes of some columns: the errors, and the change in
 * them if cor had another level, another slope against the speed, or another bend. */
enum { ERROR, MOST_TRENDS = 3, COLUMNS };
typedef struct {
  double slope, diagonal, beside, white[COLUMNS];
} band_row;

/* The errors of an impact's three times enter as (slope, -1 - slope, 1). */
static band_row whiten(const band_row *last, const band_row *earlier, const double *values,
                       double slope, double clock, double own_variance) {
  const double far = earlier->diagonal > 0 ? clock * slope / earlier->diagonal : 0;
  const double shared = -clock * (slope * (1 + last->slope) + 1 + slope);
  const double near = last->diagonal > 0 ? (shared - far * last->beside) / last->diagonal : 0;
  const double variance = clock * (slope * slope + pow(1 + slope, 2) + 1) + own_variance;
  band_row row = {slope, sqrt(variance - near * near - far * far), near};
  for (int i = 0; i < COLUMNS; i++)
    row.white[i] = (values[i] - near * last->white[i] - far * earlier->white[i]) / row.diagonal;
  return row;
}

/* log det(X'X) + (count - trends) log |e - X b|^2 at the best b, by elimination, from the products
 * of the whitened columns. */
static double restricted_deviance(double products[COLUMNS][COLUMNS], size_t count, int trends) {
  /* The floor keeps the logarithms finite where the fit is perfect. */
  const double least = 1e-12 * products[ERROR][ERROR] + 1e-300;
  double logs = 0;
  for (int k = trends; k > ERROR; k--) {
    const double pivot = fmax(products[k][k], 1e-300);
    logs += log(pivot);
    for (int i = 0; i < k; i++)
      for (int j = 0; j < k; j++)
        products[i][j] -= products[i][k] * products[j][k] / pivot;
  }
  return logs + ((double)count - trends) * log(fmax(products[ERROR][ERROR], least));
}

/* Without `residuals`, returns -2 log likelihood at the best noise level and the best of so many
 * `trends` in cor (restricted maximum likelihood), since the law will be fitted again. */
static double compare(const bounce_times *data, const rebound_table *table, size_t count,
                      int trends, double *residuals) {
  const double share = data->scatter_share, stands_for = sqrt((double)data->count / (double)count);
  walker w = {data, table};
  band_row last = {0}, earlier = {0};
  double products[COLUMNS][COLUMNS] = {{0}}, logs = 0;
  for (size_t i = 0; i < count; i++) {
    const timed_impact *impact = &data->impacts[i];
    if (!impact->continues)
      last = earlier = (band_row){0};
    step(&w, impact);
    const double place = impact->before / data->typical_interval - 1;
    const double values[COLUMNS] = {impact->after - w.predicted, impact->before,
                                    impact->before * place, impact->before * place * place};
    /* With a slope of 1, a second difference has 6 times the variance of the clock. */
    const band_row row =
        whiten(&last, &earlier, values, interval_slope(&w, impact), (1 - share) / 6,
               share * pow(impact->before / data->typical_interval, 2));
    earlier = last;
    last = row;
    if (residuals) {
      residuals[i] = row.white[ERROR] * stands_for;
      continue;
    }
    for (int j = 0; j < COLUMNS; j++)
      for (int k = 0; k < COLUMNS; k++)
        products[j][k] += row.white[j] * row.white[k];
    logs += 2 * log(row.diagonal);
  }
  return residuals ? NAN : logs + restricted_deviance(products, count, trends);
}

static double contact_share(const bounce_times *data, const rebound_table *table) {
  return ifit_rebound_at(table, data->gentlest).duration / data->typical_interval;
}

/* Times alone hardly tell a short contact from a long one that loses more, and with a few free
 * parameters the long one often fits their noise a little better. So a contact beyond a few percent
 * of an interval is penalised. The penalty levels off, so that it does not pull on a contact that
 * the data show to be long. */
static double long_contact_cost(const bounce_times *data, const rebound_table *table) {
  return long_contact_sds / (1 + pow(long_share / contact_share(data, table), 2));
}

static size_t impacts_at(const bounce_times *data, ifit_fidelity fidelity) {
  return data->count < most_impacts[fidelity] ? data->count : most_impacts[fidelity];
}

/* The record on the incline of one contact of a request; without a request, on the fitted one. The
 * same times mean other speeds there. */
static bounce_times on_incline(const ifit_experiment *experiment, const ifit_request *request,
                               int c) {
  const bounce_times *stated = experiment->data;
  const ifit_rig_values rig = ifit_requested_rig(experiment, request, c);
  bounce_times data = *stated;
  data.motion.gravity = ifit_setup_under(&experiment->setup, &rig).gravity;
  const double ratio = landing_speed(&data.motion, data.typical_interval) /
                       landing_speed(&stated->motion, data.typical_interval);
  data.speeds = (rebound_range){ratio * data.speeds.slowest, ratio * data.speeds.fastest};
  data.gentlest *= ratio;
  return data;
}

static void residuals(const ifit_experiment *experiment, const ifit_request *request) {
  const size_t count = impacts_at(experiment->data, request->fidelity);
  for (int c = 0; c < request->count; c++) {
    const bounce_times inclined = on_incline(experiment, request, c), *data = &inclined;
    double *row = request->rows + (size_t)c * request->stride;
    if (ifit_rebound_tabulate(request->scratch, experiment, request, c, &data->motion,
                              data->speeds)) {
      compare(data, request->scratch, count, 0, row);
      row[count] = long_contact_cost(data, request->scratch);
    } else {
      for (size_t i = 0; i <= count; i++)
        row[i] = NAN;
    }
  }
}

/* How many trends in cor a law can follow: one for each parameter but the stiffness. What it
 * follows is the slow part of the bounces' scatter, without which the rest looks like the clock's.
 */
static int trends_of(const ifit_law *law, size_t count) {
  return (int)ifit_clamp(fmin(law->parameter_count - 1, (double)count / 3), 1, MOST_TRENDS);
}

/* A clock's errors cancel along the record and the bounces' do not, so too small a share for the
 * bounces makes cor seem far better known than it is. A short record often cannot rule out that the
 * bounces make all the noise. They then get the largest share that fits well, and otherwise the
 * likeliest. */
static int choose_power(const double *deviances) {
  int best = 0;
  for (int i = 1; i < POWERS; i++)
    best = deviances[i] < deviances[best] ? i : best;
  if (!(deviances[POWERS - 1] <= deviances[best] + rejecting_rise))
    return best;
  int largest = POWERS - 1;
  while (!(deviances[largest] <= deviances[best] + fitting_rise))
    largest--;
  return largest;
}

static double share_at(int power) {
  return 1 / (1 + pow(2, -(LEAST_POWER + power)));
}

/* Splits the variance between the clock and the bounces. */
static bool reweigh(ifit_experiment *experiment, const ifit_contact *contact, const double *noise) {
  (void)noise;
  bounce_times *data = experiment->data;
  rebound_table *table = malloc(sizeof *table);
  const bool ready = table && ifit_rebound_tabulate_exactly(table, experiment, contact,
                                                            &data->motion, data->speeds, NULL);
  const size_t count = impacts_at(data, IFIT_FINE);
  double deviances[POWERS];
  for (int power = 0; ready && power < POWERS; power++) {
    data->scatter_share = share_at(power);
    deviances[power] = compare(data, table, count, trends_of(contact->law, count), NULL);
  }
  if (ready)
    data->scatter_share = share_at(choose_power(deviances));
  free(table);
  return ready;
}

static void list_speeds(const ifit_experiment *experiment, ifit_fidelity fidelity, double *speeds) {
  const bounce_times *data = experiment->data;
  const size_t count = impacts_at(data, fidelity);
  for (size_t i = 0; i < count; i++)
    speeds[i] = landing_speed(&data->motion, data->impacts[i].before);
  speeds[count] = NAN;
}

/* By the speeds in a vacuum, since drag would hide any excess behind the terminal speed. */
static bool check_unit(const ifit_experiment *experiment, const ifit_source *source,
                       const bounce_times *data, ifit_error *error) {
  const timed_impact *longest = data->impacts, *odd = NULL;
  for (const timed_impact *i = data->impacts; i < data->impacts + data->count; i++) {
    const double speed = data->motion.gravity * i->before / 2;
    longest = i->before > longest->before ? i : longest;
    if (!odd && (speed > possible_speeds.high || speed < possible_speeds.low))
      odd = i;
  }
  const ifit_measure landing = {"a landing at",
                                data->motion.gravity * longest->before / 2,
                                "m/s",
                                {possible_speeds.low, fastest_drop},
                                {{IFIT_COL_TIME, 1}}};
  if (!odd) {
    ifit_warn_of_units(source->table, source->settings, &landing, 1, source->warnings);
    return true;
  }
  ifit_text advice = {0};
  if (!ifit_doubt_units(source->table, source->settings, &landing, 1, &advice))
    ifit_text_add(&advice, "Check the unit of the times");
  (void)ifit_reject(error, "%s, line %zu: an interval of %.3g s means a speed of %.3g m/s. %s",
                    experiment->name, odd->line, odd->before,
                    data->motion.gravity * odd->before / 2, ifit_text_view(&advice));
  ifit_text_free(&advice);
  return false;
}

/* Finds the range of the speeds and the typical interval, and gives the hints. */
static void measure_intervals(ifit_experiment *experiment, bounce_times *data) {
  const ifit_loading loading = {data->motion.gravity, .friction = data->motion.friction};
  double logs = 0;
  data->speeds = (rebound_range){INFINITY, 0};
  for (const timed_impact *i = data->impacts; i < data->impacts + data->count; i++) {
    const double speed = landing_speed(&data->motion, i->before);
    data->speeds.slowest = fmin(data->speeds.slowest, least_speed_share * speed);
    data->speeds.fastest =
        fmax(data->speeds.fastest, i->continues ? speed : opening_speed(data, i));
    ifit_hint_impact(&experiment->hints, speed, experiment->mass, &loading);
    logs += log(i->before);
  }
  data->gentlest = data->speeds.slowest * gentle_speed_share / least_speed_share;
  data->typical_interval = exp(logs / (double)data->count);
}

static bool load(ifit_experiment *experiment, const ifit_source *source, ifit_error *error) {
  bounce_times *data = experiment->data = IFIT_NEW(&experiment->arena, bounce_times, 1);
  if (!data)
    return ifit_no_memory(error);
  ifit_setup *setup = &experiment->setup;
  setup->gravity = isnan(setup->gravity) ? IFIT_EARTH_GRAVITY : setup->gravity;
  if (!ifit_check_bouncing(experiment, source->settings, error) ||
      !ifit_setup_flight(setup, experiment->mass, setup->gravity, experiment->name, &data->motion,
                         error) ||
      !ifit_bounce_times_read(experiment, source, data, error) ||
      !check_unit(experiment, source, data, error))
    return false;
  data->scatter_share = first_scatter_share;
  measure_intervals(experiment, data);
  ifit_offer_slope(&experiment->rig, setup);
  ifit_warn_of_drag(setup, experiment->mass, experiment->name, source->warnings);
  experiment->points = data->count;
  for (ifit_fidelity fidelity = 0; fidelity < IFIT_FIDELITY_COUNT; fidelity++) {
    const size_t count = impacts_at(data, fidelity);
    experiment->layout[fidelity] =
        (ifit_layout){2,
                      {{count, (double)data->count, .scale = data->typical_interval},
                       {1, 1, .scale = 1, .noise_known = true}},
                      count + 1,
                      sizeof(rebound_table)};
  }
  return true;
}

static void fill_rows(const bounce_times *data, const rebound_table *table, rebound_row *rows) {
  const ifit_flight *motion = &data->motion;
  walker w = {data, table};
  for (size_t i = 0; i < data->count; i++) {
    const timed_impact *impact = &data->impacts[i];
    step(&w, impact);
    const double height = ifit_flight_height(motion, flight_within(impact->after, w.contact_time));
    rows[i] = (rebound_row){impact->line,
                            impact->time,
                            w.speed,
                            {ifit_launch_speed(motion, height), NAN},
                            ifit_rebound_exit(&w.rebound, motion)};
  }
}

static void warn_of_long_contact(const ifit_experiment *experiment, const rebound_table *table,
                                 ifit_warnings *warnings) {
  const bounce_times *data = experiment->data;
  const double share = contact_share(data, table);
  if (share <= 2 * long_share && data->count < FEWEST_TO_SHOW_LONG)
    ifit_warn(
        warnings, "short-contact-assumed",
        "%s: %zu impacts are too few to show how long the contacts last, so by themselves they "
        "are taken to be brief. If the body is soft enough to stay down for a tenth of an "
        "interval, its stiffness may be far below the listed interval; add more bounces or a "
        "measured duration.",
        experiment->name, data->count);
  if (share > 2 * long_share)
    ifit_warn(warnings, "long-contact",
              "%s: the fitted contacts fill %.0f%% of a typical interval. Times alone give that "
              "only through the shape of the law, and air drag can mimic it; check it against a "
              "measured duration.",
              experiment->name, 100 * share);
}

static bool describe(const ifit_experiment *experiment, const ifit_contact *contact,
                     ifit_description *description, ifit_arena *arena, ifit_warnings *warnings,
                     ifit_error *error) {
  const bounce_times inclined = on_incline(experiment, NULL, 0), *data = &inclined;
  description->triggers = IFIT_NEW(arena, ifit_trigger_details, 1);
  if (!ifit_reserve_series(description, REBOUND_MOST_SERIES, arena))
    return ifit_no_memory(error);
  description->triggers->runs = data->runs;
  rebound_table *table = malloc(sizeof *table);
  rebound_row *rows = calloc(data->count, sizeof *rows);
  const bool ready = table && rows
                         ? ifit_rebound_tabulate_exactly(table, experiment, contact, &data->motion,
                                                         data->speeds, error)
                         : ifit_no_memory(error);
  if (ready) {
    warn_of_long_contact(experiment, table, warnings);
    fill_rows(data, table, rows);
    ifit_rebound_describe(experiment, table, &data->motion, rows, data->count, description, arena,
                          warnings);
  }
  free(table);
  free(rows);
  return ready;
}

/* Beside a column of unknown meaning, times may as well be those of a record. Times that cannot be
 * read are accepted, so that loading reports why. */
static bool may_be_bounces(const ifit_table *table) {
  const double *time = NULL;
  if (!ifit_table_get(table, IFIT_COL_TIME, &time, NULL))
    return true;
  return ifit_table_unknown_columns(table) == 0 ||
         ifit_intervals_shrink(time, ifit_table_rows(table));
}

const ifit_kind ifit_bounce_times_kind = {
    .name = "bounce-times",
    .title = "The times of a body's bounces",
    .sees_only_motion = true,
    .picks_impacts = true,
    .needs = "only time, one row an impact",
    .recognition = {.columns = {IFIT_COLUMN_BIT(IFIT_COL_TIME)},
                    .precedence = 10,
                    .barred_by_columns =
                        IFIT_COLUMN_BIT(IFIT_COL_POSITION) |
                        IFIT_COLUMN_BIT(IFIT_COL_DISPLACEMENT) | IFIT_COLUMN_BIT(IFIT_COL_FORCE) |
                        IFIT_COLUMN_BIT(IFIT_COL_ACCELERATION) | IFIT_COLUMN_BIT(IFIT_COL_U) |
                        IFIT_COLUMN_BIT(IFIT_COL_U1) | IFIT_COLUMN_BIT(IFIT_COL_U2),
                    .suits_values = may_be_bounces},
    .expects = {.time_first = true, .time_alone = true},
    .load = load,
    .residuals = residuals,
    .reweigh = reweigh,
    .speeds = list_speeds,
    .describe = describe,
};
