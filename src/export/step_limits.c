#include "export/step_limits.h"

#include <math.h>

/* Simulators take damping to first order, so a contact needs this many steps, and its loading a
 * quarter of them, to stay well inside the allowance. */
enum { STEPS_IN_CONTACT = 5000 };

/* The search starts with few steps in a contact, and gives up at many, or at steps far longer. */
enum { FIRST_STEPS = 64, MOST_STEPS = 1 << 16, LONGEST_IN_CONTACTS = 100, PHASES = 24 };
static const double rung = 1.04, fine_rung = 1.005;

double ifit_round_off(double value, double (*direction)(double)) {
  const double scale = pow(10, 1 - floor(log10(value)));
  return direction(value * scale) / scale;
}

/* A contact that does not end, or is left unfinished, is taken to last as long as a spring's. */
static double duration_of(const ifit_outcome *outcome) {
  if (outcome->ending == IFIT_ENDED_APART)
    return outcome->duration;
  return outcome->turning_time > 0 ? 2 * outcome->turning_time : M_PI * outcome->time_scale;
}

double ifit_resolving_step(const ifit_outcome *outcome) {
  const double loading = outcome->turning_time > 0 ? outcome->turning_time : INFINITY;
  return ifit_round_off(fmin(duration_of(outcome), 4 * loading) / STEPS_IN_CONTACT, floor);
}

ifit_outcome ifit_resolved_impact(const ifit_stepper *stepper, double speed, double duration) {
  if (!stepper->law)
    return ifit_free_impact(stepper->contact, speed);
  if (stepper->law->f_pull == 0) {
    const ifit_contact contact = ifit_power_law_contact(stepper->law, stepper->contact->mass);
    return ifit_free_impact(&contact, speed);
  }
  /* The integrator has no JKR contact that lets go as LAMMPS's does. */
  ifit_stepper fine = *stepper;
  fine.step = duration / (4 * STEPS_IN_CONTACT);
  return ifit_stepped_impact(&fine, speed, duration, 0.5);
}

/* The largest error of cor, over every touch at both ends of the speeds. */
static double miss_at(ifit_stepper stepper, double step, ifit_range speeds,
                      const ifit_outcome *ends) {
  double miss = 0;
  stepper.step = step;
  for (int i = 0; i < (speeds.low < speeds.high ? 2 : 1); i++) {
    const ifit_range cor =
        ifit_stepped_envelope(&stepper, i ? speeds.high : speeds.low, duration_of(&ends[i]), PHASES)
            .cor;
    miss = fmax(miss, ifit_range_miss(cor, fmax(ends[i].cor, 0)));
  }
  return miss;
}

static bool gains_energy(const ifit_stepper *stepper, double speed, double duration) {
  return ifit_stepped_envelope(stepper, speed, duration, PHASES).cor.high > 1 + IFIT_COR_PROMISE;
}

/* Only steps of two digits are tried, so the one that is named has been seen to fail. */
double ifit_unstable_step(const ifit_stepper *stepper, ifit_range speeds, double duration) {
  ifit_stepper longer = *stepper;
  while (!stepper->implicit && longer.step < LONGEST_IN_CONTACTS * duration) {
    const bool is_far = longer.step < duration / FIRST_STEPS;
    longer.step = ifit_round_off((is_far ? 2 : fine_rung) * longer.step, ceil);
    if (gains_energy(&longer, speeds.high, duration) ||
        (speeds.low < speeds.high && gains_energy(&longer, speeds.low, duration)))
      return longer.step;
  }
  return 0;
}

/* The error is not monotonic in the step, so each limit is the first failure on a fine ladder. */
ifit_time_steps ifit_find_steps(const ifit_stepper *stepper, ifit_range speeds,
                                const ifit_outcome ends[2]) {
  ifit_time_steps steps = {speeds,
                           fmin(ifit_resolving_step(&ends[0]), ifit_resolving_step(&ends[1]))};
  if (ends[0].ending == IFIT_GAVE_UP || ends[1].ending == IFIT_GAVE_UP)
    return steps;
  const double contact = steps.chosen * STEPS_IN_CONTACT;
  const double duration = fmax(duration_of(&ends[0]), duration_of(&ends[1]));
  const double least = duration / MOST_STEPS;
  double step = contact / FIRST_STEPS;
  while (step > least && miss_at(*stepper, step, speeds, ends) > IFIT_COR_TOLERANCE)
    step /= 2;
  for (step = ifit_round_off(step, floor);
       step > least && step < LONGEST_IN_CONTACTS * contact &&
       miss_at(*stepper, step, speeds, ends) <= IFIT_COR_TOLERANCE;
       step = ifit_round_off(rung * step, ceil))
    steps.longest = step;
  ifit_stepper from = *stepper;
  from.step = fmax(steps.longest, least);
  steps.unstable = ifit_unstable_step(&from, speeds, duration);
  steps.chosen = steps.longest > 0 ? fmin(steps.chosen, steps.longest) : steps.chosen;
  return steps;
}
