#include "result/sticking.h"

#include "result/evidence.h"
#include "result/model.h"
#include "sim/sticking.h"

#include <math.h>
#include <stdlib.h>

/* It is looked for within these multiples of the data's reference speed. */
static const ifit_range reach = {1e-5, 1e3};

/* As for a parameter: an interval that spans more than this factor determines nothing. */
static const double widest_ratio = 10;

/* A band on the logarithm. A law that never sticks, or always does, opens that end. */
static ifit_range interval_of(const ifit_spread *spread, ifit_range speeds, double value) {
  double departures[IFIT_MOST_SPREAD] = {0};
  bool open_below = false, open_above = false;
  for (int i = 0; i < spread->count; i++) {
    const double departure = log(ifit_sticking_speed(&spread->laws[i], speeds) / value);
    open_below |= !(departure > -INFINITY);
    open_above |= !(departure < INFINITY);
    departures[i] = isfinite(departure) ? departure : 0;
  }
  const ifit_range band = ifit_band_reach(spread, departures);
  return (ifit_range){open_below ? 0 : value * exp(-fabs(band.low)),
                      open_above ? INFINITY : value * exp(fabs(band.high))};
}

static const char *sentence_on(const ifit_estimate *speed, ifit_arena *arena) {
  const char *value = ifit_spoken_amount(arena, speed->value, 3, "m/s");
  if (speed->standing != IFIT_IS_DETERMINED)
    return ifit_phrase(arena,
                       "Under this law the bodies stick below %s, but the fit does not vouch for "
                       "that speed.",
                       value);
  return ifit_phrase(arena, "Under this law the bodies stick below %s (%s to %s).", value,
                     ifit_spoken_amount(arena, speed->interval.low, 3, "m/s"),
                     ifit_spoken_amount(arena, speed->interval.high, 3, "m/s"));
}

void ifit_add_sticking(ifit_fit_result *fit, ifit_arena *arena) {
  fit->sticking_speed = NULL;
  const ifit_law *law = fit->model ? ifit_fit_law(fit) : NULL;
  const double usual = fit->inference.reference_speed;
  ifit_contact contact;
  /* Forces alone do not give a speed, which depends on the mass. */
  if (!law || !law->pulls || !law->interpreted || !(usual > 0) || ifit_has_nominal_mass(fit) ||
      !ifit_fit_contact(fit, law, "the result", &contact, NULL))
    return;
  const ifit_range speeds = {reach.low * usual, reach.high * usual};
  ifit_estimate speed = {
      ifit_sticking_speed(&contact, speeds), {0, INFINITY}, IFIT_IS_UNDETERMINED};
  if (!(speed.value > 0 && isfinite(speed.value)))
    return;
  ifit_spread *spread = IFIT_NEW(arena, ifit_spread, 1);
  fit->sticking_speed = IFIT_NEW(arena, ifit_parameter_result, 1);
  if (arena->failed)
    return;
  if (ifit_fit_spread(fit, &contact, spread))
    speed.interval = interval_of(spread, speeds, speed.value);
  if (speed.interval.high < widest_ratio * speed.interval.low)
    speed.standing = IFIT_IS_DETERMINED;
  *fit->sticking_speed = (ifit_parameter_result){"sticking_speed", "m/s", speed};
  ifit_say(&fit->verdict, sentence_on(&speed, arena), arena);
}
