#include "export/softening.h"

#include <math.h>

/* With fewer steps in a stretched contact, the touches can agree by a resonance that a second
 * contact would upset. With the most, the step no longer matters. */
enum { FEWEST_STEPS = 8, MOST_STEPS = 20000 };

/* Gravity does the more harm the softer a contact is, so under it the search ends sooner. */
enum { MOST_STEPS_PRESSED = 300 };

enum { SPEEDS = 9, PHASES = 32, DAMPING_HALVINGS = 14, FACTOR_HALVINGS = 4 };
static const double rung = 1.25;

/* A law that misses by less than this at a short step must keep the whole promise at a long one. */
static const double slight_miss = 0.005;

/* The k h^2 / m of a contact of one step. The least spreads cor by 0.01 either way. Gravity takes
 * more from a deeper touch, which a stiffer spring gives back. */
static const double weakest_spring = 0.02, stiffest_spring = 1;

/* So near to 1, the acceleration of a contact hardly depends on the points that share it. */
static const double whole_relief = 0.9999;

typedef struct {
  ifit_range miss; /* of cor from the goal's, with its sign */
  double spread;   /* half the range of the touches, at the speed where that is widest */
} trial;

static trial try_law(const ifit_softening_task *task, const ifit_softened *soft) {
  ifit_stepper stepper = task->stepper;
  stepper.law = &soft->law;
  stepper.relief = soft->relief;
  trial found = {{INFINITY, -INFINITY}};
  for (size_t i = 0; i < IFIT_SWEEP; i += ifit_sweep_stride(task->goal, SPEEDS)) {
    const ifit_outcome *goal = &task->goal->outcomes[i];
    const ifit_range cor = ifit_stepped_envelope(&stepper, task->goal->speeds[i],
                                                 soft->factor * goal->duration, PHASES)
                               .cor;
    found.miss.low = fmin(found.miss.low, cor.low - goal->cor);
    found.miss.high = fmax(found.miss.high, cor.high - goal->cor);
    found.spread = fmax(found.spread, (cor.high - cor.low) / 2);
  }
  return found;
}

/* Centres the misses by bisection, between the damping that bounces most and the one that bounces
 * least, and says whether they are then small enough. */
static bool centre(const ifit_softening_task *task, ifit_softened *soft, double lively,
                   double dead) {
  for (int i = 0; i < DAMPING_HALVINGS && lively != dead; i++) {
    soft->law.c = (lively + dead) / 2;
    const ifit_range miss = try_law(task, soft).miss;
    *(miss.low + miss.high > 0 ? &lively : &dead) = soft->law.c;
  }
  soft->law.c = lively;
  const trial found = try_law(task, soft);
  const double allowed = IFIT_COR_TOLERANCE + (task->excused > slight_miss ? task->excused : 0);
  return found.spread <= IFIT_COR_TOLERANCE && ifit_range_miss(found.miss, 0) <= allowed;
}

/* An impact that is stretched by a factor keeps its shape if gravity is divided by it. */
static bool holds_stretched(const ifit_softening_task *task, double factor, ifit_softened *soft) {
  *soft = (ifit_softened){ifit_power_law_stretched(task->stepper.law, factor), factor,
                          task->sets_acceleration ? 1 - 1 / factor : 0};
  const double most = task->most_damping * sqrt(task->stepper.contact->mass * soft->law.k);
  return centre(task, soft, 0, fmin(2 * soft->law.c, most > 0 ? most : INFINITY));
}

static ifit_softened stretch(const ifit_softening_task *task) {
  const ifit_outcome *goals = task->goal->outcomes;
  const double steps = fmin(goals[0].duration, goals[IFIT_SWEEP - 1].duration) / task->stepper.step;
  double enough = fmax(task->least_factor, FEWEST_STEPS / steps), too_little = enough;
  ifit_softened soft, between;
  while (!holds_stretched(task, enough, &soft)) {
    if (!(enough * steps < (task->stepper.gravity > 0 ? MOST_STEPS_PRESSED : MOST_STEPS)))
      return (ifit_softened){0};
    too_little = enough;
    enough *= rung;
  }
  for (int i = 0; i < FACTOR_HALVINGS && too_little < soft.factor; i++) {
    const double middle = sqrt(too_little * soft.factor);
    if (holds_stretched(task, middle, &between))
      soft = between;
    else
      too_little = middle;
  }
  return soft;
}

/* It is tried only where one step goes deeper than the law does, so that it is never the harder. */
static bool holds_in_one_step(const ifit_softening_task *task, ifit_softened *soft) {
  const double h = task->stepper.step, mass = task->stepper.contact->mass;
  const double travel = h * task->goal->speeds[IFIT_SWEEP - 1];
  *soft = (ifit_softened){*task->stepper.law,
                          travel / task->goal->outcomes[IFIT_SWEEP - 1].max_compression,
                          whole_relief, .in_one_step = true};
  /* Its acceleration, up to 2 v / h, is that of an elastic contact of the same depth, doubled. */
  const double least_factor = task->least_factor > 1 ? 2 * task->least_factor : 1;
  const double stiffest = task->stepper.gravity > 0 ? stiffest_spring : weakest_spring;
  for (double spring = weakest_spring; soft->factor > least_factor && spring <= stiffest;
       spring *= rung) {
    soft->law.k = spring * mass / (h * h);
    if (centre(task, soft, (2 - spring / 2) * mass / h, mass / h))
      return true;
  }
  return false;
}

ifit_softened ifit_soften(const ifit_softening_task *task) {
  ifit_softened soft;
  return task->sets_acceleration && holds_in_one_step(task, &soft) ? soft : stretch(task);
}
