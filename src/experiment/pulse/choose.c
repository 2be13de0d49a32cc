#include "experiment/pulse/choose.h"

#include "experiment/pulse/measure.h"
#include "experiment/pulse/speeds.h"
#include "experiment/survey.h"

#include <math.h>
#include <stdint.h>

/* A later pulse is preferred to an earlier one if it is this much taller, and this much shorter. */
static const double taller_ratio = 1.5, shorter_ratio = 2;

/* Of a speed that is integrated from an accelerometer, as a share of it: a sensor's gain, its tilt
 * and the drift of its zero each add a few percent. */
static const double integrated_doubt = 0.05;

typedef struct {
  ifit_experiment *experiment;
  const ifit_source *source;
  const pulse_record *record;
  pulse *data;
  pulse_candidates all;
  double speed; /* that the user gave, or 0 */
  size_t chosen;
} choice;

static pulse_impact measured(const choice *c, size_t index) {
  pulse_impact impact = {.speed = c->speed};
  ifit_pulse_measure(c->record, &c->all, index, &impact);
  return impact;
}

static bool agrees(const choice *c, size_t index) {
  const pulse_impact impact = measured(c, index);
  return ifit_pulse_agrees(c->experiment, c->data, &impact);
}

static bool can_judge(const choice *c) {
  return c->speed > 0 && !ifit_pulse_is_bare(c->source, c->data) &&
         (!c->data->is_force || c->experiment->mass > 0);
}

/* The slide after a hit is left out if the hit alone suits the speed, or the obstacle is free. */
static void cut_slides(const choice *c) {
  for (size_t i = 0; i < c->all.count; i++) {
    pulse_candidate *own = &c->all.items[i];
    const size_t whole = own->span.end;
    if (own->sharp_end == 0)
      continue;
    own->span.end = own->sharp_end;
    if (c->experiment->setup.mass2 == 0 && !(can_judge(c) && agrees(c, i)))
      own->span.end = whole;
  }
}

static bool slides_on(const pulse_candidate *own) {
  return own->sharp_end > own->span.first && own->sharp_end < own->span.end;
}

static void warn_of_slide(const choice *c) {
  const pulse_candidate *own = &c->all.items[c->chosen];
  if (!slides_on(own))
    return;
  const double turn = ifit_pulse_edge(c->record, own->sharp_end);
  ifit_warn(c->source->warnings, "slides-on",
            "%s: the hit lasts %.2g s, and the body then slows steadily for %.2g s more, as if it "
            "drove its obstacle ahead. Both are fitted as one contact. If the obstacle was free to "
            "move, give --mass and --mass2, and the hit is fitted alone.",
            c->experiment->name, turn - ifit_pulse_edge(c->record, own->span.first),
            ifit_pulse_edge(c->record, own->span.end) - turn);
}

static bool is_sharper(const pulse_candidate *a, const pulse_candidate *b) {
  return a->peak > taller_ratio * b->peak && shorter_ratio * (double)(a->span.end - a->span.first) <
                                                 (double)(b->span.end - b->span.first);
}

/* The first that is no push, unless a later one is clearly sharper; or SIZE_MAX. Without the speed
 * to go by, one that is weak beside the others does not count for being first. */
static size_t first_or_sharpest(const choice *c, bool must_agree) {
  const pulse_candidate *items = c->all.items;
  size_t best = SIZE_MAX;
  for (size_t i = 0; i < c->all.count; i++) {
    const bool is_better =
        best == SIZE_MAX || is_sharper(&items[i], &items[best]) ||
        (items[i].is_usual && !items[best].is_usual && items[i].peak > items[best].peak);
    if (is_better && !items[i].is_push && (!must_agree || agrees(c, i)))
      best = i;
  }
  return best;
}

static void choose_by_speed(choice *c) {
  c->chosen = can_judge(c) ? first_or_sharpest(c, true) : SIZE_MAX;
  const bool agreed = c->chosen != SIZE_MAX;
  if (!agreed)
    c->chosen = first_or_sharpest(c, false);
  const pulse_candidate *chosen = &c->all.items[c->chosen];
  bool all_usual = true, skips_its_like = false;
  for (const pulse_candidate *other = c->all.items; other < c->all.items + c->all.count; other++) {
    all_usual &= other->is_usual;
    skips_its_like |= other < chosen && other->sign == chosen->sign && !is_sharper(chosen, other);
  }
  if (c->chosen == 0 && all_usual)
    return;
  ifit_warn(c->source->warnings, "impact-chosen",
            "%s: of the %zu pulses found, number %zu at %.6g s is fitted, as the %s. %s--impact N "
            "picks another of those that `impactfit inspect` lists.",
            c->experiment->name, c->all.count, c->chosen + 1,
            ifit_pulse_edge(c->record, chosen->span.first),
            agreed ? "sharpest that agrees with the speed" : "sharpest",
            skips_its_like && agreed
                ? "If the speed is that of an earlier one, check --mass and the units. "
                : "");
}

static bool choose_by_number(choice *c, ifit_error *error) {
  const ifit_experiment_settings *settings = c->source->settings;
  if (!ifit_pick_impact(&settings->impact, c->all.count, c->experiment->name, &c->chosen, error))
    return false;
  c->chosen--;
  return true;
}

/* A given onset may lie up to a contact's length before the rise, or half of it after. */
static bool begins_near(pulse_span span, size_t from) {
  const size_t length = span.end - span.first;
  return span.first <= from + length && from <= span.first + length / 2;
}

/* The candidate whose start is nearest to a sample. */
static size_t nearest_to(const pulse_candidates *all, size_t from) {
  size_t best = 0;
  for (size_t i = 1; i < all->count; i++)
    if (fabs((double)all->items[i].span.first - (double)from) <
        fabs((double)all->items[best].span.first - (double)from))
      best = i;
  return best;
}

static bool choose_by_onset(choice *c, ifit_arena *arena, ifit_error *error) {
  const ifit_experiment_settings *settings = c->source->settings;
  const ifit_setting *setting = settings->onset.setting;
  const double *time = c->record->time, first = time[0], last = time[c->record->count - 1];
  pulse_impact *impact = c->data->impacts;
  impact->onset_given = true;
  if (!ifit_use_setting(&settings->onset, &impact->onset, error))
    return false;
  if (impact->onset >= last || impact->onset < first - (last - first))
    return ifit_reject(error, "%s: \"%.80s\" is outside %s, which runs from %.6g to %.6g s",
                       setting->origin, setting->value, c->experiment->name, first, last);
  size_t from = 0;
  while (time[from] < impact->onset)
    from++;
  if (settings->impact.setting && !choose_by_number(c, error))
    return false;
  if (!settings->impact.setting) {
    if (!begins_near(c->all.items[nearest_to(&c->all, from)].span, from) &&
        !ifit_pulse_look_closer(c->record, from, arena, &c->all))
      return ifit_no_memory(error);
    c->chosen = nearest_to(&c->all, from);
  }
  pulse_candidate *chosen = &c->all.items[c->chosen];
  if (!begins_near(chosen->span, from))
    return ifit_reject(
        error,
        "%s: no contact begins near \"%.80s\" in %s%s; number %zu lasts from %.6g to "
        "%.6g s. Leave the onset out to have it found, or give --onset %.9g",
        setting->origin, setting->value, c->experiment->name,
        from >= c->all.items[c->all.count - 1].span.end ? ", nor any after --onset" : "",
        c->chosen + 1, time[chosen->span.first], time[chosen->span.end - 1],
        ifit_pulse_edge(c->record, chosen->span.first));
  chosen->span.first = c->chosen > 0 && from < chosen[-1].span.end ? chosen[-1].span.end : from;
  return true;
}

/* The speed that an accelerometer has gained from rest by a push, up to a candidate; or 0. */
static double speed_from_rest(const choice *c, size_t index) {
  const pulse_candidate *items = c->all.items;
  if (c->data->is_force || index != 1 || !items->is_push || isnan(c->all.rest))
    return 0;
  const size_t early = (items->span.end - items->span.first) / 4;
  double speed = 0;
  for (size_t i = items->span.first - early; i < items[index].span.first; i++)
    speed += (c->record->signal[i] - c->all.rest) *
             (ifit_pulse_edge(c->record, i + 1) - ifit_pulse_edge(c->record, i));
  return fmax(0, items->sign * speed);
}

/* The speed is held, since a wrong law would bend a free one to suit its own restitution. */
static void integrate_speed(const choice *c) {
  const double speed = c->data->impacts->speed = speed_from_rest(c, c->chosen);
  if (!(speed > 0))
    return;
  ifit_warn(c->source->warnings, "speed-integrated",
            "%s: the speed of %.3g m/s comes from the push before the impact, if the body started "
            "at rest. It may be %.0f%% off, and the restitution with it. --speed gives a measured "
            "one, and --speed %.3g+-%.0f%% carries that doubt into the intervals.",
            c->experiment->name, speed, 100 * integrated_doubt, speed, 100 * integrated_doubt);
}

/* The chosen one, and the later ones of its sign, which may be its bounces. With --impact and no
 * speed, the one before comes first, since the flight from there gives the speed. */
static bool gather(choice *c, ifit_error *error) {
  pulse *data = c->data;
  const pulse_candidate *items = c->all.items;
  const bool alone = c->source->settings->impact.setting != NULL;
  const bool after_flight = alone && c->speed == 0 && !data->impacts->onset_given &&
                            c->chosen > 0 && items[c->chosen - 1].sign == items[c->chosen].sign;
  const size_t first = c->chosen - after_flight, end = alone ? c->chosen + 1 : c->all.count;
  data->sign = items[first].sign;
  data->found = c->all.count;
  data->first = first + 1;
  for (size_t i = first; i < end && items[i].sign == data->sign; i++)
    data->following++;
  for (; data->count < data->following && data->count < PULSE_MOST_IMPACTS; data->count++) {
    pulse_impact *impact = &data->impacts[data->count];
    ifit_pulse_measure(c->record, &c->all, first + data->count, impact);
    if (!(impact->impulse > 0 && impact->duration > 0))
      break;
  }
  data->impacts->speed = c->speed;
  if (c->speed == 0 && !after_flight)
    integrate_speed(c);
  return data->count > 0 ||
         ifit_reject(error, "%s: the pulse at %.6g s does not stand out from its baseline",
                     c->experiment->name, data->impacts->onset);
}

static void survey(const choice *c, bool loaded) {
  const pulse *data = c->data;
  const ifit_samples *samples = &c->record->samples;
  c->source->survey->peak_unit = data->is_force ? "N" : "m/s^2";
  for (size_t i = 0; i < c->all.count; i++) {
    const pulse_candidate *own = &c->all.items[i];
    ifit_event *event =
        ifit_survey_add(c->source->survey, ifit_samples_row(samples, own->span.first),
                        ifit_samples_row(samples, own->span.end - 1));
    if (!event)
      continue;
    event->fitted = loaded && i + 1 >= data->first && i + 1 < data->first + data->count;
    const pulse_impact impact = event->fitted ? data->impacts[i + 1 - data->first] : measured(c, i);
    event->time = impact.onset;
    event->duration = impact.duration;
    event->speed = event->fitted ? impact.speed : NAN;
    event->speed_change = own->sign * ifit_pulse_speed_change(c->experiment, data, &impact);
    event->peak = own->sign * impact.peak * data->unit;
    event->note = own->is_push ? "a push" : NULL;
    event->note = slides_on(own) ? "a hit and a slide" : event->note;
  }
}

static bool choose(choice *c, ifit_arena *arena, ifit_error *error) {
  const ifit_experiment_settings *settings = c->source->settings;
  if (!ifit_use_setting(&settings->speed, &c->speed, error))
    return false;
  cut_slides(c);
  if (settings->onset.setting)
    return choose_by_onset(c, arena, error);
  if (settings->impact.setting)
    return choose_by_number(c, error);
  choose_by_speed(c);
  return true;
}

bool ifit_pulse_choose(ifit_experiment *experiment, const ifit_source *source,
                       const pulse_record *record, ifit_arena *arena, pulse *data,
                       ifit_error *error) {
  choice c = {experiment, source, record, data};
  data->is_force = record->column == IFIT_COL_FORCE;
  data->unit = 1;
  if (!ifit_pulse_candidates(record, source->settings, arena, &c.all))
    return ifit_no_memory(error);
  if (c.all.count == 0)
    return ifit_reject(error,
                       "%s: no impact stands out from the noise in the %s. A contact must last "
                       "several samples; check the column with `impactfit inspect`",
                       experiment->name, ifit_column_name(record->column));
  const bool loaded = choose(&c, arena, error) && gather(&c, error) &&
                      ifit_pulse_speeds(experiment, source, data, error);
  if (loaded)
    warn_of_slide(&c);
  if (source->survey)
    survey(&c, loaded);
  return loaded;
}
