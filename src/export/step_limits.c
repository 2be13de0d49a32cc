#include "export/step_limits.h"

#include <math.h>

/* Simulators take damping to first order, so a contact needs this many steps, and its loading a
 * quarter of them, to stay well inside the allowance. */
enum { STEPS_IN_CONTACT = 5000 };

/* The search starts with few steps in a contact, and gives up at many, or at steps far longer. */
enum { FIRST_STEPS = 64, MOST_STEPS = 1 << 16, LONGEST_IN_CONTACTS = 100, PHASES = 24 };
static const double rung = 1.06;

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

typedef struct {
  double miss, most; /* of cor, over every touch at both ends of the speeds */
} trial;

static trial try_step(ifit_stepper stepper, double step, ifit_range speeds,
                      const ifit_outcome *ends) {
  trial found = {0};
  stepper.step = step;
  for (int i = 0; i < (speeds.low < speeds.high ? 2 : 1); i++) {
    const ifit_range cor =
        ifit_stepped_envelope(&stepper, i ? speeds.high : speeds.low, duration_of(&ends[i]), PHASES)
            .cor;
    found.miss = fmax(found.miss, ifit_range_miss(cor, fmax(ends[i].cor, 0)));
    found.most = fmax(found.most, cor.high);
  }
  return found;
}

/* The error is not monotonic in the step, so each limit is the first failure on a fine ladder. */
ifit_time_steps ifit_find_steps(const ifit_stepper *stepper, ifit_range speeds,
                                const ifit_outcome ends[2]) {
  ifit_time_steps steps = {speeds,
                           fmin(ifit_resolving_step(&ends[0]), ifit_resolving_step(&ends[1]))};
  if (ends[0].ending == IFIT_GAVE_UP || ends[1].ending == IFIT_GAVE_UP)
    return steps;
  const double contact = steps.chosen * STEPS_IN_CONTACT;
  const double least = fmax(duration_of(&ends[0]), duration_of(&ends[1])) / MOST_STEPS;
  double step = contact / FIRST_STEPS;
  while (step > least && try_step(*stepper, step, speeds, ends).miss > IFIT_COR_TOLERANCE)
    step /= 2;
  bool has_held = step > least;
  step = fmax(step, least);
  for (; step < LONGEST_IN_CONTACTS * contact && (has_held || !stepper->implicit);
       step *= has_held ? rung : rung * rung) {
    const trial found = try_step(*stepper, step, speeds, ends);
    has_held &= found.miss <= IFIT_COR_TOLERANCE;
    steps.longest = has_held ? ifit_round_off(step, floor) : steps.longest;
    if (found.most > 1 + IFIT_COR_PROMISE) {
      steps.unstable = ifit_round_off(step, floor);
      break;
    }
  }
  steps.chosen = steps.longest > 0 ? fmin(steps.chosen, steps.longest) : steps.chosen;
  return steps;
}
