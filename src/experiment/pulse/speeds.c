/* The speed of each impact, and the check of its impulse against that speed. An impact changes the
 * speed by 1 + cor times itself, so the impulse tells a wrong mass, speed or unit. */
#include "experiment/pulse/speeds.h"

#include "core/units.h"
#include "experiment/plausible.h"
#include "table/assumed.h"

#include <math.h>
#include <string.h>

/* Of the gain 1 + cor: 1 to 2, with room for the errors of a real record. */
static const ifit_range plausible = {0.85, 2.3};

/* A pulse that is clipped or cut short may show as little as this share of its impulse. */
static const double least_partial_share = 0.3;

/* A gain that is off by this further factor is an error, where a nearer one is a warning. */
static const double impossible_ratio = 2;

double ifit_pulse_divisor(const ifit_setup *setup, const pulse *data) {
  /* An accelerometer rides on the first body. */
  return data->is_force || setup->mass1 == 0 ? 1 : setup->mass1;
}

/* The change of speed that the signal shows, over the speed of the impact. */
static double gain_of(const ifit_experiment *experiment, const pulse *data,
                      const pulse_impact *impact) {
  const ifit_loading *loading = &experiment->setup.loading;
  const double mass = experiment->mass > 0 ? experiment->mass : 1;
  const double table = loading->table ? ifit_push_impulse(loading->table, impact->duration) : 0;
  const double pushed = (loading->acceleration * mass + loading->force) * impact->duration + table;
  const double impulse = impact->impulse * data->unit *
                         ifit_pulse_divisor(&experiment->setup, data) /
                         ifit_rig_stated(&experiment->rig).of[IFIT_RIG_GAIN];
  /* An accelerometer's reading already has the changing push taken off. */
  return (impulse - pushed + (data->is_force ? 0 : table)) / (mass * impact->speed);
}

static bool is_plausible(double gain, const pulse_impact *impact) {
  const bool partial = !impact->complete || impact->clipped > 0;
  return gain <= plausible.high && gain >= (partial ? least_partial_share : 1) * plausible.low;
}

bool ifit_pulse_agrees(const ifit_experiment *experiment, const pulse *data,
                       const pulse_impact *impact) {
  return is_plausible(gain_of(experiment, data, impact), impact);
}

bool ifit_pulse_is_bare(const ifit_source *source, const pulse *data) {
  return data->is_force && !ifit_table_has_header(source->table) && !source->settings->states_force;
}

double ifit_pulse_speed_change(const ifit_experiment *experiment, const pulse *data,
                               const pulse_impact *impact) {
  if (!data->is_force)
    return impact->impulse * data->unit;
  return experiment->setup.mass1 > 0 ? impact->impulse * data->unit / experiment->setup.mass1 : NAN;
}

static ifit_column signal_column(const pulse *data) {
  return data->is_force ? IFIT_COL_FORCE : IFIT_COL_ACCELERATION;
}

/* Decides from its impulse what the column of a file without a header holds, as nothing else tells.
 */
static bool settle_bare_column(const ifit_experiment *experiment, const ifit_source *source,
                               pulse *data, ifit_error *error) {
  static const struct {
    bool is_force;
    double unit;
    const char *words;
  } readings[] = {{true, 1, "a force in N"},
                  {false, 1, "an acceleration in m/s^2"},
                  {false, IFIT_STANDARD_GRAVITY, "an acceleration in g"}};
  const size_t column = ifit_column_number(source->table, IFIT_COL_FORCE);
  size_t fitting = 0, chosen = 0;
  double gains[IFIT_COUNT(readings)];
  for (size_t i = 0; i < IFIT_COUNT(readings); i++) {
    data->is_force = readings[i].is_force;
    data->unit = readings[i].unit;
    gains[i] = gain_of(experiment, data, data->impacts);
    /* For a mass of 1 kg the first two are the same. */
    const bool repeats = i == 1 && experiment->setup.mass1 == 1;
    if (is_plausible(gains[i], data->impacts) && !repeats && (i > 0 || experiment->mass > 0))
      fitting++, chosen = i;
  }
  if (fitting != 1)
    return ifit_reject(error,
                       "%s: there is no header, and the impulse does not tell what the signal is. "
                       "It should change the speed by 1 to 2 times --speed, and gives %.3g times "
                       "in N%s, %.3g in m/s^2 and %.3g in g. Say what it is, as in --column "
                       "\"acceleration=%zu g\" or --column \"force=%zu kN\"",
                       experiment->name, gains[0], experiment->mass > 0 ? "" : " on 1 kg", gains[1],
                       gains[2], column, column);
  data->is_force = readings[chosen].is_force;
  data->unit = readings[chosen].unit;
  ifit_warn(
      source->warnings, "unit-inferred",
      "%s: the signal is read as %s. Of N, m/s^2 and g, only that gives an impulse that suits "
      "the speed: a change of %.3g times it. --column \"%s=%zu UNIT\" states the unit.",
      experiment->name, readings[chosen].words, gains[chosen],
      ifit_column_name(signal_column(data)), column);
  return true;
}

static bool check_impulse(const ifit_experiment *experiment, const ifit_source *source,
                          const pulse *data, ifit_error *error) {
  const pulse_impact *impact = data->impacts;
  const double gain = gain_of(experiment, data, impact);
  const bool agrees = is_plausible(gain, impact);
  const ifit_measure measures[] = {
      {"a contact that lasts", impact->duration, "s", ifit_usual_durations, {{IFIT_COL_TIME, 1}}},
      {"a change of speed over the impact's speed of",
       gain,
       "",
       {agrees ? fmin(gain, plausible.low) : plausible.low, plausible.high},
       {{IFIT_COL_TIME, 1}, {signal_column(data), 1}}}};
  /* A record may miss its speed a little for many causes, of which a wrong unit is none. */
  const bool impossible =
      gain > impossible_ratio * plausible.high || gain < plausible.low / impossible_ratio;
  const bool in_g = !data->is_force && is_plausible(gain * IFIT_STANDARD_GRAVITY, impact);
  const bool refused = !agrees && impossible && (gain > plausible.high || impact->complete || in_g);
  if (!refused)
    ifit_warn_of_units(source->table, source->settings, measures, agrees ? 2 : 1, source->warnings);
  if (agrees)
    return true;
  ifit_text advice = {0};
  if (!refused || !ifit_doubt_units(source->table, source->settings, measures, 2, &advice))
    ifit_text_add(&advice, "Check --speed, --mass, the loading and the units of the columns");
  ifit_error problem;
  ifit_error_set(&problem, IFIT_BAD_INPUT,
                 "%s: the pulse at %.6g s changes the speed by %.3g times the %.4g m/s of the "
                 "impact, where 1 to 2 is possible. %s",
                 experiment->name, impact->onset, gain, impact->speed, ifit_text_view(&advice));
  ifit_text_free(&advice);
  if (refused)
    return ifit_reject(error, "%s", problem.message);
  ifit_warn(source->warnings, "impulse-mismatch", "%s.", problem.message);
  return true;
}

/* Friction slows the way up and the way down. */
double ifit_pulse_landing_speed(const ifit_setup *setup, double flight) {
  const ifit_loading *loading = &setup->loading;
  const double mass = ifit_effective_mass(setup, setup->mass1);
  const double pull = loading->acceleration + (mass > 0 ? loading->force / mass : 0);
  const double up = pull + loading->friction, down = pull - loading->friction;
  return down > 0 && !loading->table ? flight * down / (1 + sqrt(down / up)) : NAN;
}

static void drop_first(pulse *data) {
  data->count--;
  data->first++;
  memmove(data->impacts, data->impacts + 1, data->count * sizeof *data->impacts);
}

static bool assign_speeds(const ifit_experiment *experiment, pulse *data, ifit_error *error) {
  pulse_impact *impacts = data->impacts;
  for (size_t i = 1; i < data->count; i++) {
    const pulse_impact *before = &impacts[i - 1];
    impacts[i].speed = ifit_pulse_landing_speed(
        &experiment->setup, impacts[i].onset - before->onset - before->duration);
    if (!(impacts[i].speed > 0))
      data->count = i;
  }
  data->speed_given = impacts->speed > 0;
  if (!data->speed_given)
    drop_first(data);
  return data->count > 0 ||
         ifit_reject(error,
                     "%s: a pulse needs the speed of its impact, or the --height of its fall; add "
                     "--speed%s",
                     experiment->name,
                     data->following > 1
                         ? ", or --gravity 9.81 if the body flies freely between its "
                           "impacts, so that the flights give their speeds"
                         : "");
}

/* A later impact whose impulse does not suit its flight is another drop, or the body settling. */
static void keep_bounces(const ifit_experiment *experiment, const ifit_source *source,
                         pulse *data) {
  for (size_t i = 1; i < data->count; i++)
    if (!is_plausible(gain_of(experiment, data, &data->impacts[i]), &data->impacts[i]))
      data->count = i;
  const bool has_speed = data->speed_given;
  const char *advice = "The later ones are too many, or do not follow a free flight.";
  if (isnan(ifit_pulse_landing_speed(&experiment->setup, 1)))
    advice = "With --gravity or --incline, the flights give the speeds of the later ones.";
  else if (!has_speed)
    advice = "The first needs --speed, as no flight before it is known.";
  if (data->count < data->following && !source->settings->impact.setting)
    ifit_warn(source->warnings, "impacts-left-out",
              "%s: of the %zu impacts found, the fit uses %zu, from number %zu at %.6g s on. %s",
              experiment->name, data->found, data->count, data->first, data->impacts->onset,
              advice);
  if ((data->count > 1 || !has_speed) && experiment->setup.has_diameter)
    ifit_warn(source->warnings, "drag-ignored",
              "%s: the speeds from the flights of a pulse are not corrected for air drag.",
              experiment->name);
}

bool ifit_pulse_speeds(const ifit_experiment *experiment, const ifit_source *source, pulse *data,
                       ifit_error *error) {
  const bool bare = ifit_pulse_is_bare(source, data);
  if (!assign_speeds(experiment, data, error) ||
      (bare && !settle_bare_column(experiment, source, data, error)))
    return false;
  if (data->is_force && experiment->mass == 0)
    return ifit_reject(error, "%s: a force pulse needs the mass of the body; add --mass",
                       experiment->name);
  if (!check_impulse(experiment, source, data, error))
    return false;
  keep_bounces(experiment, source, data);
  return true;
}
