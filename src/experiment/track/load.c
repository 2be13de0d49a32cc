#include "experiment/track/load.h"

#include "experiment/bouncing/check.h"
#include "experiment/bouncing/describe.h"
#include "experiment/line_list.h"
#include "experiment/plausible.h"
#include "experiment/survey.h"
#include "experiment/track/detect.h"
#include "experiment/track/rest.h"
#include "experiment/track/scale.h"
#include "table/assumed.h"

#include <math.h>
#include <string.h>

enum {
  CONTACT_BINS = 20, /* the most averages of the samples in one contact */
  MOST_BINNED = 250, /* contacts whose samples are compared; it bounds the cost */
  CONTACTS_SHOWN = 40,
  ROUNDS = 3,       /* in which the flights and the extent are fitted by turns */
  SCALE_ROUNDS = 3, /* in which a scale from gravity and the air drag settle each other */
  MOST_CHECKS = 5,  /* further rounds, which only drop flights */
};

/* A flight is not free if its rms misfit exceeds this much noise plus this share of its height. */
static const double misfit_sds = 3, misfit_share = 0.015;

/* An estimated acceleration differs from a value from this many standard deviations on. */
static const double significant_sds = 3;

/* A body falls freely, and does not roll, above this share of the Earth's gravity. */
static const double free_fall_share = 0.9;

/* A given gravity that is off by this factor is an error, most likely of a unit. One that is off by
 * more than this share suggests a scale that is badly calibrated, and gives a warning. */
static const double contradicting_ratio = 2, scale_tolerance = 0.03;

/* The accelerations of a fall or a slope, in m/s^2. Others suggest a wrong unit. */
static const double least_plausible_gravity = 1e-3,
                    most_plausible_gravity = 1.25 * IFIT_EARTH_GRAVITY;

/* Gravity differs from place to place on the Earth by about this share, as a standard deviation. */
static const double local_gravity_doubt = 0.0015;

/* Wherever a law puts the surface, at least this share of a flight's height is taken to be a fall.
 */
static const double least_fall_share = 0.1;

/* Rows that are not fitted are shown this far from the middle of the others, as a share  of their
 * span. */
static const double aside_reach = 0.65;

typedef struct {
  ifit_experiment *experiment;
  const ifit_source *source;
  track *data;
  track_record record;
  ifit_arena work;
} loader;

static size_t line_of(const loader *l, size_t sample) {
  return ifit_table_line(l->source->table, l->record.row[sample]);
}

static void drop_misfits(const track_record *record, track_flights *flights) {
  for (track_flight *f = flights->items; f < flights->items + flights->count; f++) {
    const double *time = record->samples.time, apex = f->apex[APEX_TIME];
    const double height = fmax(ifit_flight_at(&flights->motion, time[f->first] - apex).drop,
                               ifit_flight_at(&flights->motion, time[f->end - 1] - apex).drop);
    if (!(f->misfit <= misfit_sds * record->noise + misfit_share * height))
      f->end = f->first;
  }
  ifit_track_prune(flights);
}

static void drop_lone_flights(track_flights *flights) {
  for (size_t i = 0; i < flights->count; i++) {
    track_flight *f = &flights->items[i];
    if (!f->joined && (i + 1 == flights->count || !f[1].joined))
      f->end = f->first;
  }
  ifit_track_prune(flights);
}

/* The flights and the extent of the contacts each sharpen the other. */
static bool find_flights(loader *l) {
  track_flights *flights = &l->data->flights;
  ifit_track_detect(&l->record, &l->work, flights);
  for (int round = 0; round < ROUNDS && flights->count > 0; round++) {
    ifit_track_fit_flights(&l->record, NAN, NAN, flights);
    if (round > 0)
      drop_misfits(&l->record, flights);
    if (!ifit_track_find_extent(&l->record, flights, round + 1 == ROUNDS, &l->data->extent,
                                &l->work))
      return false;
    drop_lone_flights(flights);
  }
  for (size_t count = 0, round = 0; count != flights->count && round < MOST_CHECKS; round++) {
    count = flights->count;
    ifit_track_fit_flights(&l->record, NAN, NAN, flights);
    if (!ifit_track_check_contacts(flights, &l->data->extent))
      return false;
    drop_lone_flights(flights);
  }
  return flights->count > 0;
}

/* NaN if it is to be estimated. Nothing rolls in free fall, so there it is 0 unless the flights
 * show otherwise; left free, it would blur the loss in the contact. */
static double known_friction(const loader *l) {
  if (l->source->settings->has_friction)
    return l->experiment->setup.loading.friction;
  const track_flights *flights = &l->data->flights;
  const bool falls_freely = flights->motion.gravity > free_fall_share * IFIT_EARTH_GRAVITY &&
                            !l->source->settings->has_incline;
  const double detectable = significant_sds * ifit_track_acceleration_sd(flights, FRICTION);
  return falls_freely && flights->motion.friction < detectable ? 0 : NAN;
}

static void rescale(track_record *record, double factor) {
  for (size_t i = 0; i < record->samples.count; i++)
    record->samples.position[i] *= factor;
  for (size_t i = 0; i < record->glitch_count; i++)
    record->glitches[i].position *= factor;
  record->noise *= factor;
  record->range *= factor;
}

/* Gives the pixels the size at which the flights accelerate as gravity does. The first round knows
 * no lengths, so it goes without the drag. */
static bool find_flights_and_scale(loader *l) {
  const ifit_setup *setup = &l->experiment->setup;
  const double gravity = isnan(setup->gravity) ? IFIT_EARTH_GRAVITY : setup->gravity;
  track_flights *flights = &l->data->flights;
  pixel_scale *pixel = &l->data->pixel;
  const double drag = flights->motion.drag;
  pixel->size = 1;
  for (int round = 0; round <= SCALE_ROUNDS; round++) {
    *flights = (track_flights){.motion.drag = round > 0 ? drag : 0};
    if (!find_flights(l))
      return false;
    if (round == SCALE_ROUNDS)
      break;
    if (round > 0)
      ifit_track_fit_flights(&l->record, NAN, known_friction(l), flights);
    const double factor = gravity / flights->motion.gravity;
    pixel->size *= factor;
    pixel->doubt = hypot(ifit_track_acceleration_sd(flights, GRAVITY) / flights->motion.gravity,
                         isnan(setup->gravity) ? local_gravity_doubt : 0);
    rescale(&l->record, factor);
  }
  ifit_warn(l->source->warnings, "scaled-from-gravity",
            "%s: a pixel is %.4g mm, to %.2g%%, if the flights accelerate at %.4g m/s^2%s. --pixel "
            "gives its size from a known length.",
            l->experiment->name, 1000 * pixel->size,
            100 * hypot(pixel->doubt, ifit_track_gravity_doubt(l->experiment)), gravity,
            isnan(setup->gravity) ? " as in free fall; on a slope, add --incline" : "");
  return true;
}

/* Flights show whether the units of a track can be right. */
static ifit_measure measure_of_flights(const loader *l) {
  const double given = l->experiment->setup.gravity;
  const ifit_range usual =
      isnan(given) ? (ifit_range){least_plausible_gravity, most_plausible_gravity}
                   : (ifit_range){given / contradicting_ratio, given * contradicting_ratio};
  return (ifit_measure){"flights that accelerate at",
                        l->data->flights.motion.gravity,
                        "m/s^2",
                        usual,
                        {{ifit_track_column(l->source->table), 1}, {IFIT_COL_TIME, -2}}};
}

static bool reject_gravity(const loader *l, ifit_error *error) {
  const ifit_measure flights = measure_of_flights(l);
  ifit_text advice = {0};
  if (!ifit_doubt_units(l->source->table, l->source->settings, &flights, 1, &advice))
    ifit_text_add(&advice, "Check the units of the columns, or leave these settings out to have "
                           "them estimated");
  (void)ifit_reject(error,
                    "%s: the flights accelerate at %.4g m/s^2, which --gravity, --incline or "
                    "--friction contradicts. %s",
                    l->experiment->name, flights.value, ifit_text_view(&advice));
  ifit_text_free(&advice);
  return false;
}

/* Checks the given accelerations against the flights, and fits those again with them held. Where
 * the scale is in doubt, gravity is not known in the record's own lengths, and stays free. So
 * it does if the incline has a tolerance. */
static bool apply_given(loader *l, ifit_error *error) {
  const ifit_setup *setup = &l->experiment->setup;
  track_flights *flights = &l->data->flights;
  const double measured = flights->motion.gravity, ratio = setup->gravity / measured;
  const double friction = known_friction(l);
  if (ratio > contradicting_ratio || ratio < 1 / contradicting_ratio || friction >= measured)
    return reject_gravity(l, error);
  const ifit_measure measure = measure_of_flights(l);
  ifit_warn_of_units(l->source->table, l->source->settings, &measure, 1, l->source->warnings);
  const double doubt =
      significant_sds * hypot(ifit_track_acceleration_sd(flights, GRAVITY) / measured,
                              ifit_track_gravity_doubt(l->experiment));
  const bool is_rough = ifit_rig_has(&l->experiment->rig, IFIT_RIG_INCLINE);
  const double gravity = l->data->pixel.doubt > 0 || is_rough ? NAN : setup->gravity;
  if (fabs(ratio - 1) > scale_tolerance + doubt)
    ifit_warn(l->source->warnings, "gravity-differs",
              "%s: the flights accelerate at %.4g m/s^2, not at the given %.4g m/s^2%s. Check the "
              "scales of time and position.",
              l->experiment->name, measured, setup->gravity,
              isnan(gravity) ? "" : ", which is used");
  else if (isnan(ratio) &&
           (measured > most_plausible_gravity || measured < least_plausible_gravity))
    ifit_warn(l->source->warnings, "gravity-differs",
              "%s: the flights accelerate at %.4g m/s^2, unlike a fall or a slope. Check the units "
              "of time and position.",
              l->experiment->name, measured);
  if (!isnan(gravity) || !isnan(friction))
    ifit_track_fit_flights(&l->record, gravity, friction, flights);
  return true;
}

/* The contact after a flight, as the flights beside it show it at the surface of the corners. */
static void survey_contact(const loader *l, const track_flight *before, bool fitted) {
  const track *data = l->data;
  const ifit_flight *motion = &data->flights.motion;
  const track_flight *after = before + 1;
  ifit_event *event = ifit_survey_add(l->source->survey, l->record.row[before->end - 1],
                                      l->record.row[after->first]);
  if (!event)
    return;
  const double fall = track_fall_height(data, before->apex, data->extent.surface);
  const double launch =
      ifit_launch_speed(motion, track_fall_height(data, after->apex, data->extent.surface));
  const double touch = before->apex[APEX_TIME] + ifit_fall_time(motion, fall);
  event->time = l->record.start + touch;
  if (data->extent.resolved)
    event->duration = fmax(0, after->apex[APEX_TIME] - ifit_climb_time(motion, launch) - touch);
  event->speed = ifit_landing_speed(motion, fall);
  event->speed_change = -l->record.direction * (event->speed + launch);
  event->fitted = fitted;
}

/* Surveys the contacts, and keeps only the flights beside the one that --impact names, if any. */
static bool pick_contact(loader *l, ifit_error *error) {
  const ifit_kind_setting *impact = &l->source->settings->impact;
  track_flights *flights = &l->data->flights;
  size_t count = 0, after = 0, number = 0;
  for (size_t i = 1; i < flights->count; i++) {
    if (!flights->items[i].joined)
      continue;
    const bool picked = (double)++count == impact->value;
    after = picked ? i : after;
    survey_contact(l, &flights->items[i - 1], picked || !impact->setting);
  }
  if (!ifit_pick_impact(impact, count, l->experiment->name, &number, error))
    return false;
  if (number > 0) {
    flights->items += after - 1;
    flights->items->joined = false;
    flights->count = 2;
  }
  return true;
}

static bool reject_no_bounce(const loader *l, ifit_error *error) {
  const size_t other = ifit_unused_column(l->source->table);
  ifit_text advice = {0};
  if (other)
    ifit_text_printf(&advice, ", or pick another as in --column position=%zu", other);
  (void)ifit_reject(error,
                    "%s: no bounce was found. A track needs a fall and the rise after it, each "
                    "with 4 or more samples and well above the noise of %.2g; check the column%s",
                    l->experiment->name, l->record.noise, ifit_text_view(&advice));
  ifit_text_free(&advice);
  return false;
}

static void add_contact(loader *l, size_t flight, bool binned) {
  track *data = l->data;
  const track_flight *before = &data->flights.items[flight];
  const size_t first = before->end, end = before[1].first;
  track_contact *contact = &data->contacts[data->contact_count++];
  *contact = (track_contact){flight,
                             line_of(l, (first + end) / 2),
                             {l->record.samples.time[first - 1], l->record.samples.time[end]},
                             binned};
  const size_t most_bins = binned ? CONTACT_BINS : 0;
  const size_t bins = end - first < most_bins ? end - first : most_bins;
  contact->bins = bins > 0 ? IFIT_NEW(&l->experiment->arena, track_bin, bins) : NULL;
  for (; contact->bins && contact->bin_count < bins; contact->bin_count++)
    contact->bins[contact->bin_count] =
        ifit_track_bin(&l->record.samples, first, end, contact->bin_count, bins);

  const ifit_flight *motion = &data->flights.motion;
  const double height = track_fall_height(data, before->apex, data->extent.surface);
  const double speed = ifit_landing_speed(motion, height);
  data->speeds.fastest = fmax(data->speeds.fastest, speed);
  /* A law that stiffens touches well above the surface that the corners suggest, by up to the
   * deepest compression. A low flight then lands far more slowly than it seems to. */
  const double deepest = data->speeds.fastest * data->extent.longest / M_PI;
  const double least_fall = fmax(height - deepest, least_fall_share * height);
  data->speeds.slowest = fmin(data->speeds.slowest, ifit_landing_speed(motion, least_fall));
  ifit_hints *hints = &l->experiment->hints;
  const ifit_loading loading = {motion->gravity, .friction = fmax(0, motion->friction)};
  ifit_hint_impact(hints, speed, l->experiment->mass, &loading);
  if (data->extent.resolved)
    ifit_hint_output(hints, IFIT_DURATION, data->extent.duration, speed, l->experiment->mass);
}

static void gather_contacts(loader *l) {
  track *data = l->data;
  const size_t every = 1 + data->flights.count / MOST_BINNED;
  data->speeds = (rebound_range){INFINITY, 0};
  for (size_t i = 1; i < data->flights.count; i++)
    if (data->flights.items[i].joined)
      add_contact(l, i - 1, data->contact_count % every == 0);
  if (every > 1)
    ifit_warn(l->source->warnings, "many-contacts",
              "%s: all %zu contacts are fitted by their flights, but the samples inside are used "
              "only in one contact of every %zu.",
              l->experiment->name, data->contact_count, every);
}

/* Keeps evenly spaced samples around the first contacts, each with the contact nearest to it. */
static void keep_shown(loader *l) {
  track *data = l->data;
  const track_flight *flights = data->flights.items;
  const size_t count = data->contact_count < CONTACTS_SHOWN ? data->contact_count : CONTACTS_SHOWN;
  const size_t stop = flights[data->contacts[count - 1].flight + 1].end;
  size_t i = flights[data->contacts[0].flight].first;
  const size_t every = 1 + (stop - i) / REBOUND_MOST_SHOWN;
  for (size_t c = 0; c < count; c++) {
    const track_flight *before = &flights[data->contacts[c].flight], *after = before + 1;
    const bool goes_on = c + 1 < count && after[1].joined;
    const size_t end =
        goes_on ? ifit_track_index(&l->record.samples, after->apex[APEX_TIME]) : after->end;
    for (i = i > before->first ? i : before->first; i < end && i < stop; i += every)
      data->shown[data->shown_count++] = (track_sample){
          l->record.samples.time[i], l->record.samples.position[i], line_of(l, i), c};
  }
}

/* Only what lies among or near the samples shown, which a long rest would squeeze together. */
static void keep_aside(track *data, track_sample sample) {
  if (data->shown_count == 0 || data->aside_count == IFIT_COUNT(data->aside))
    return;
  const double from = data->shown[0].time, to = data->shown[data->shown_count - 1].time;
  if (fabs(sample.time - (from + to) / 2) <= aside_reach * (to - from))
    data->aside[data->aside_count++] = sample;
}

static void keep_unused(const loader *l, size_t first, size_t end) {
  const track_series *samples = &l->record.samples;
  const size_t every = 1 + samples->count / ((size_t)4 * TRACK_MOST_ASIDE);
  for (size_t i = first; i < end; i += every)
    keep_aside(l->data, (track_sample){samples->time[i], l->record.direction * samples->position[i],
                                       line_of(l, i)});
}

/* Counts the rows that are fitted, and warns of the others. */
static void account_for_rows(const loader *l, size_t rest_from) {
  const track_flights *flights = &l->data->flights;
  const size_t count = l->record.samples.count;
  line_list unused = {0};
  for (size_t i = 0; i < l->record.glitch_count; i++)
    keep_aside(l->data, l->record.glitches[i]);
  for (size_t i = 0; i <= flights->count; i++) {
    const size_t first = i > 0 ? flights->items[i - 1].end : 0;
    const size_t end = i < flights->count ? flights->items[i].first : rest_from;
    if (end > first && (i == flights->count || !flights->items[i].joined)) {
      ifit_list_lines(&unused, line_of(l, first), line_of(l, end - 1), end - first);
      keep_unused(l, first, end);
    }
  }
  l->experiment->points = count - unused.rows;
  if (unused.rows > 0 && !l->source->settings->impact.setting)
    ifit_warn(l->source->warnings, "unused-rows",
              "%s: %zu rows are not fitted, on lines %s. There the body is held, rests, bounces "
              "too low to measure, or is not in free flight.",
              l->experiment->name, unused.rows, ifit_text_view(&unused.text));
  ifit_text_free(&unused.text);
}

static bool load(loader *l, ifit_error *error) {
  ifit_experiment *experiment = l->experiment;
  track *data = l->data;
  if (!ifit_check_bouncing(experiment, l->source->settings, error) ||
      !ifit_setup_flight(&experiment->setup, experiment->mass, NAN, experiment->name,
                         &data->flights.motion, error) ||
      !ifit_track_read(l->source, &l->work, &l->record, error))
    return false;
  data->flights.motion.friction = 0;
  const ifit_column column = ifit_track_column(l->source->table);
  if (!ifit_read_pixel(l->source, column, &data->pixel, error))
    return false;
  if (data->pixel.size > 0)
    rescale(&l->record, data->pixel.size);
  const bool needs_scale = data->pixel.size == 0 && ifit_is_in_pixels(l->source->table, column);
  const bool found = needs_scale ? find_flights_and_scale(l) : find_flights(l);
  if (l->work.failed)
    return ifit_no_memory(error);
  if (!found)
    return reject_no_bounce(l, error);
  if (!apply_given(l, error) || !pick_contact(l, error))
    return false;
  const size_t count = data->flights.count;
  track_flight *kept = IFIT_NEW(&experiment->arena, track_flight, count);
  data->contacts = IFIT_NEW(&experiment->arena, track_contact, count);
  data->shown = IFIT_NEW(&experiment->arena, track_sample, REBOUND_MOST_SHOWN + CONTACTS_SHOWN);
  if (experiment->arena.failed)
    return ifit_no_memory(error);
  data->flights.items = memcpy(kept, data->flights.items, count * sizeof *kept);
  data->start = l->record.start;
  data->direction = l->record.direction;
  data->range = l->record.range;
  gather_contacts(l);
  keep_shown(l);
  size_t rest_from = 0;
  if (!l->source->settings->impact.setting)
    data->rest = ifit_track_find_rest(data, &l->record.samples, &rest_from);
  account_for_rows(l, data->rest.count > 0 ? rest_from : l->record.samples.count);
  ifit_warn_of_drag(&experiment->setup, experiment->mass, experiment->name, l->source->warnings);
  return !experiment->arena.failed || ifit_no_memory(error);
}

bool ifit_track_load(ifit_experiment *experiment, const ifit_source *source, track *data,
                     ifit_error *error) {
  loader l = {experiment, source, data};
  const bool loaded = load(&l, error);
  ifit_arena_free(&l.work);
  return loaded;
}
