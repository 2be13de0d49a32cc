#include "experiment/rig/impact.h"

#include <math.h>

/* A sensor that is further out of calibration has the wrong unit, or the impact another mass. */
static const ifit_range real_gains = {0.92, 1.08};
static const double usual_gain_error = 0.025;

/* In cycles a contact. A sensor that is slower than this would not be used for the test, and one
 * that is faster is as good as ideal. */
static const ifit_range real_rings = {2, 25}, real_cutoffs = {1.2, 25};
static const double usual_ring = 6, usual_cutoff = 4;

/* With less than this many cycles a contact, nothing of the contact is left in the record. */
static const double fewest_cycles = 0.1;

/* In cycles a sample: what is looked for stays clear of the Nyquist frequency. */
static const double highest_sought = 0.4;

/* More damping than this leaves nothing that could be called ringing. */
static const ifit_range real_dampings = {0.002, 0.3};
static const double usual_damping = 0.07, most_damping = 0.999;

/* A condition lies within this factor of the stated one, whatever its tolerance. */
static const double widest_factor = 10;

void ifit_offer_gain(ifit_record_rig *rig, bool sought) {
  rig->offers[IFIT_RIG_GAIN] = (ifit_rig_offer){0.1,    real_gains,      {0.5, 2},
                                                sought, .percent = 0.01, .usual = usual_gain_error};
}

static ifit_rig_offer frequency_offer(ifit_range real, double usual, double duration, double step) {
  const double low = real.low / duration, high = fmin(real.high / duration, highest_sought / step);
  const bool sought = high > 2 * low;
  return (ifit_rig_offer){.scale = usual / duration / 2,
                          .real = {low, sought ? high : real.high / duration},
                          .range = {fewest_cycles / duration, INFINITY},
                          .sought = sought,
                          .start = sought ? fmin(usual / duration, high) : usual / duration};
}

void ifit_offer_filters(ifit_record_rig *rig, double duration, double step) {
  ifit_rig_offer *offers = rig->offers;
  offers[IFIT_RIG_RING_FREQUENCY] = frequency_offer(real_rings, usual_ring, duration, step);
  offers[IFIT_RIG_RING_DAMPING] =
      (ifit_rig_offer){0.2, real_dampings, {0, most_damping}, .start = usual_damping};
  offers[IFIT_RIG_LOWPASS] = frequency_offer(real_cutoffs, usual_cutoff, duration, step);
  offers[IFIT_RIG_LOWPASS_ORDER] = (ifit_rig_offer){1, {1, 2 * IFIT_MOST_POLES}};
}

static ifit_rig_offer condition_offer(double value) {
  return (ifit_rig_offer){value / 10,
                          {value / widest_factor, value * widest_factor},
                          .start = value,
                          .percent = value / 100};
}

void ifit_offer_mass(ifit_record_rig *rig, const ifit_setup *setup) {
  rig->offers[IFIT_RIG_MASS] = condition_offer(setup->mass1);
}

void ifit_offer_slope(ifit_record_rig *rig, const ifit_setup *setup) {
  if (!ifit_rig_has(rig, IFIT_RIG_INCLINE))
    return;
  const double least = asin(fmin(1, setup->loading.friction / IFIT_EARTH_GRAVITY));
  const double stated = rig->terms[IFIT_RIG_INCLINE].value,
               margin = (stated - least) / widest_factor;
  rig->offers[IFIT_RIG_INCLINE] = (ifit_rig_offer){margin, {least + margin, M_PI - least - margin}};
}

void ifit_offer_setup(ifit_record_rig *rig, const ifit_setup *setup) {
  ifit_offer_mass(rig, setup);
  if (setup->mass2 == 0)
    rig->offers[IFIT_RIG_INCLINE] = (ifit_rig_offer){0.1, {-M_PI, M_PI}};
}

void ifit_offer_speed(ifit_record_rig *rig, double speed) {
  rig->offers[IFIT_RIG_SPEED] = condition_offer(speed);
  rig->offers[IFIT_RIG_HEIGHT] = condition_offer(rig->terms[IFIT_RIG_HEIGHT].value);
  /* The budget has one line for the two. */
  rig->offers[ifit_rig_has(rig, IFIT_RIG_HEIGHT) ? IFIT_RIG_SPEED : IFIT_RIG_HEIGHT].percent = 0;
}

ifit_setup ifit_setup_under(const ifit_setup *setup, const ifit_rig_values *values) {
  ifit_setup under = *setup;
  if (!isnan(values->of[IFIT_RIG_MASS]))
    under.mass1 = values->of[IFIT_RIG_MASS];
  if (!isnan(values->of[IFIT_RIG_INCLINE]))
    under.loading.acceleration = under.gravity =
        IFIT_EARTH_GRAVITY * sin(values->of[IFIT_RIG_INCLINE]);
  return under;
}

double ifit_speed_under(double speed, const ifit_record_rig *rig, const ifit_rig_values *values) {
  if (!isnan(values->of[IFIT_RIG_SPEED]))
    return values->of[IFIT_RIG_SPEED];
  const double height = values->of[IFIT_RIG_HEIGHT];
  return isnan(height) ? speed : speed * sqrt(height / rig->offers[IFIT_RIG_HEIGHT].start);
}
