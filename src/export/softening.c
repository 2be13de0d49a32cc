#include "export/softening.h"

#include <math.h>

/* With fewer steps in a contact, the touches can agree by a resonance that a second contact would
 * upset. With the most, the step no longer matters. */
enum { FEWEST_STEPS = 8, MOST_STEPS = 20000 };
enum { SPEEDS = 9, PHASES = 32, DAMPING_HALVINGS = 14, FACTOR_HALVINGS = 4 };
static const double rung = 1.25;

/* A law that misses by less than this at a short step must keep the whole promise at a long one. */
static const double slight_miss = 0.005;

typedef struct {
  ifit_range miss; /* of cor from the goal's, with its sign */
  double spread;   /* half the range of the touches, at the speed where that is widest */
} trial;

static trial try_law(const ifit_softening_task *task, const ifit_power_law *law, double factor) {
  ifit_stepper stepper = task->stepper;
  stepper.law = law;
  trial found = {{INFINITY, -INFINITY}};
  for (size_t i = 0; i < IFIT_SWEEP; i += ifit_sweep_stride(task->goal, SPEEDS)) {
    const ifit_outcome *goal = &task->goal->outcomes[i];
    const ifit_range cor =
        ifit_stepped_envelope(&stepper, task->goal->speeds[i], factor * goal->duration, PHASES).cor;
    found.miss.low = fmin(found.miss.low, cor.low - goal->cor);
    found.miss.high = fmax(found.miss.high, cor.high - goal->cor);
    found.spread = fmax(found.spread, (cor.high - cor.low) / 2);
  }
  return found;
}

/* Centres the misses by bisection on the damping, and says whether they are then small enough. */
static bool holds_at(const ifit_softening_task *task, double factor, ifit_power_law *law) {
  *law = ifit_power_law_stretched(task->stepper.law, factor);
  ifit_range damping = {0, 2 * law->c};
  if (task->most_damping > 0)
    damping.high =
        fmin(damping.high, task->most_damping * sqrt(task->stepper.contact->mass * law->k));
  for (int i = 0; i < DAMPING_HALVINGS && damping.high > 0; i++) {
    law->c = (damping.low + damping.high) / 2;
    const ifit_range miss = try_law(task, law, factor).miss;
    *(miss.low + miss.high > 0 ? &damping.low : &damping.high) = law->c;
  }
  law->c = damping.low;
  const trial found = try_law(task, law, factor);
  const double allowed = IFIT_COR_TOLERANCE + (task->excused > slight_miss ? task->excused : 0);
  return found.spread <= IFIT_COR_TOLERANCE && ifit_range_miss(found.miss, 0) <= allowed;
}

double ifit_soften(const ifit_softening_task *task, ifit_power_law *law) {
  const ifit_outcome *goals = task->goal->outcomes;
  const double steps = fmin(goals[0].duration, goals[IFIT_SWEEP - 1].duration) / task->stepper.step;
  double enough = fmax(task->least_factor, FEWEST_STEPS / steps), too_little = enough;
  while (!holds_at(task, enough, law)) {
    if (!(enough * steps < MOST_STEPS))
      return 0;
    too_little = enough;
    enough *= rung;
  }
  for (int i = 0; i < FACTOR_HALVINGS && too_little < enough; i++) {
    const double middle = sqrt(too_little * enough);
    ifit_power_law between;
    if (holds_at(task, middle, &between)) {
      enough = middle;
      *law = between;
    } else {
      too_little = middle;
    }
  }
  return enough;
}
