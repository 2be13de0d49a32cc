#include "export/timing.h"

#include "export/softening.h"
#include "export/step_limits.h"

#include <math.h>

/* Where no speed is known, the steps are for this one. */
static const double usual_speed = 1;

/* A softened contact is kept this far below the largest acceleration that the simulator takes. */
static const double acceleration_share = 0.5;

enum { PHASES = 32, MOST_SHORTENINGS = 12 };

typedef struct {
  const ifit_subject *subject;
  const ifit_target *target;
  ifit_mapping *mapping;
  ifit_stepper stepper;
  ifit_outcome ends[2]; /* of the slowest and the fastest impact, at a short step */
} timing;

ifit_misses ifit_stated_misses(ifit_misses most) {
  const ifit_misses room = IFIT_STEP_ALLOWANCE;
  return (ifit_misses){
      ifit_round_off(most.cor + room.cor, ceil),
      ifit_round_off(most.duration + (1 + most.duration) * room.duration, ceil),
      ifit_round_off(most.peak_force + (1 + most.peak_force) * room.peak_force, ceil)};
}

static ifit_outcome resolved(const timing *t, double speed) {
  const ifit_outcome ours = ifit_free_impact(&t->subject->contact, speed);
  if (!t->stepper.law)
    return ours;
  return ifit_resolved_impact(&t->stepper, speed,
                              fmax(1, t->mapping->softening.factor) * ours.duration);
}

static void find_steps(timing *t, ifit_range speeds) {
  t->ends[0] = resolved(t, speeds.low);
  t->ends[1] = speeds.low < speeds.high ? resolved(t, speeds.high) : t->ends[0];
  t->mapping->steps = ifit_find_steps(&t->stepper, speeds, t->ends);
}

/* The fastest impact's acceleration, over the most that the simulator takes. */
static double overload(const timing *t) {
  const double most = t->target->most_acceleration;
  return most > 0 ? t->ends[1].peak_force / t->subject->contact.mass / most : 0;
}

/* The compression at which a sphere's centre reaches the surface, or the other's centre. */
static double reach(const ifit_subject *subject) {
  return subject->radius1 > 0 ? subject->radius1 + subject->radius2 : INFINITY;
}

static ifit_envelope envelope_at(const timing *t, const ifit_stepper *stepper, int end,
                                 double factor) {
  const ifit_range speeds = t->mapping->steps.speeds;
  return ifit_stepped_envelope(stepper, end ? speeds.high : speeds.low,
                               factor * t->ends[end].duration, PHASES);
}

typedef struct {
  ifit_power_law law;
  double factor, depth;
} softened;

static softened soften(const timing *t, const ifit_sweep *goal, double step) {
  ifit_softening_task task = {t->stepper, goal, t->mapping->refitted ? t->mapping->misses.cor : 0,
                              fmax(1, overload(t) / acceleration_share),
                              t->mapping->native->most_damping};
  task.stepper.step = step;
  softened found = {0};
  found.factor = ifit_soften(&task, &found.law);
  task.stepper.law = &found.law;
  if (found.factor > 0)
    found.depth = envelope_at(t, &task.stepper, 1, found.factor).max_compression;
  return found;
}

static bool is_too_deep(const timing *t, const softened *found) {
  return found->factor > 1 && found->depth >= reach(t->subject);
}

/* The depth of a softened contact goes with the step, until the law needs no softening. */
static bool reject_depth(const timing *t, const ifit_sweep *goal, softened found,
                         ifit_error *error) {
  const double depth = found.depth;
  double step = t->subject->time_step;
  for (int i = 0; i < MOST_SHORTENINGS && is_too_deep(t, &found); i++) {
    const double share = fmax(reach(t->subject) / found.depth, 1 / found.factor);
    step = ifit_round_off(0.98 * share * step, floor);
    found = soften(t, goal, step);
  }
  if (found.factor > 0 && !is_too_deep(t, &found))
    (void)ifit_reject(error, "a step of %g s would work", step);
  else
    (void)ifit_reject(error, "no step would work at this scale");
  return ifit_fail_at(
      error,
      "--time-step: to keep its restitution at %g s in %s, the contact must be so "
      "soft that at %.4g m/s it is %.3g m deep, which is past the centre of the body",
      t->subject->time_step, t->target->title, t->mapping->steps.speeds.high, depth);
}

static bool reject_step(const timing *t, const char *why, ifit_error *error) {
  const ifit_time_steps *steps = &t->mapping->steps;
  return ifit_reject(error,
                     "--time-step: %g s is too long for this law, %s; a step of %g s would work",
                     t->subject->time_step, why, fmax(steps->longest, steps->chosen));
}

static void state_costs(const timing *t, const ifit_sweep *ours, double factor) {
  ifit_mapping *mapping = t->mapping;
  const ifit_envelope fastest = envelope_at(t, &t->stepper, 1, factor);
  const ifit_outcome *own = &ours->outcomes[IFIT_SWEEP - 1];
  /* An impact that is stretched by a factor keeps its shape if gravity is divided by it. */
  mapping->relief = t->target->relieves_gravity ? 1 - 1 / factor : 0;
  ifit_stepper pressed = t->stepper;
  pressed.gravity = IFIT_STANDARD_GRAVITY;
  pressed.relief = mapping->relief;
  const double loss =
      envelope_at(t, &t->stepper, 0, factor).cor.low - envelope_at(t, &pressed, 0, factor).cor.low;
  mapping->softening =
      (ifit_softening){factor,        fastest.duration.high, fastest.max_compression,
                       own->duration, own->max_compression,  fmax(loss, 0)};
  mapping->checked = mapping->steps.speeds;
  mapping->misses = ifit_stated_misses(ifit_stepped_misses(&t->stepper, ours, factor));
  mapping->exact = false;
}

/* A contact that adheres keeps the simulator's own restitution, which no damping makes ours. */
static void set_goal(const timing *t, const ifit_sweep *ours, ifit_sweep *goal) {
  *goal = *ours;
  for (size_t i = 0; i < IFIT_SWEEP && t->stepper.law->f_pull > 0; i++)
    goal->outcomes[i] =
        ifit_resolved_impact(&t->stepper, ours->speeds[i], ours->outcomes[i].duration);
}

static bool fit_to_step(timing *t, ifit_error *error) {
  ifit_mapping *mapping = t->mapping;
  const ifit_range speeds = mapping->steps.speeds;
  if (t->ends[0].ending != IFIT_ENDED_APART || t->ends[1].ending != IFIT_ENDED_APART)
    return reject_step(t, "whose bodies do not bounce at every speed", error);
  ifit_sweep ours, goal;
  ifit_sweep_run(&ours, &t->subject->contact, speeds);
  set_goal(t, &ours, &goal);
  const softened found = soften(t, &goal, t->subject->time_step);
  if (found.factor == 0)
    return reject_step(t, "however much it is softened", error);
  if (is_too_deep(t, &found))
    return reject_depth(t, &goal, found, error);
  mapping->law = found.law;
  t->stepper.step = t->subject->time_step;
  state_costs(t, &ours, found.factor);
  mapping->theirs = ifit_stepped_impact(&t->stepper, mapping->speed,
                                        found.factor * mapping->theirs.duration, 0.5);
  find_steps(t, speeds);
  mapping->steps.longest = t->subject->time_step;
  return true;
}

static bool take_step(timing *t, ifit_error *error) {
  const ifit_time_steps *steps = &t->mapping->steps;
  const double step = t->subject->time_step;
  if (t->target->update == IFIT_ANY_UPDATE)
    return step <= fmax(steps->longest, steps->chosen) ||
           reject_step(t, "which this target takes unchanged", error);
  if (step <= steps->chosen && overload(t) < 1)
    return true;
  const ifit_power_shape *shape = &t->mapping->law.shape;
  if (t->mapping->checked.low == 0 && 2 * shape->q != shape->p - 1)
    return ifit_reject(error, "--time-step: this law's restitution changes with the speed, and no "
                              "impact speeds are known; supply them with --speed-range LOW:HIGH");
  return fit_to_step(t, error);
}

static bool check_without_step(const timing *t, ifit_error *error) {
  const ifit_target *target = t->target;
  const ifit_time_steps *steps = &t->mapping->steps;
  if (overload(t) >= 1)
    return ifit_reject(error,
                       "%s resets at an acceleration of %g m/s^2, and at %.4g m/s this contact "
                       "reaches %.3g; --time-step %g would work, by softening it",
                       target->title, target->most_acceleration, steps->speeds.high,
                       overload(t) * target->most_acceleration,
                       fmax(steps->longest, steps->chosen));
  const bool sets_its_step = target->has_scene && t->subject->speed > 0;
  if (target->default_step > steps->longest && !sets_its_step)
    ifit_warn(t->subject->warnings, "time-step",
              "The default step of %s, %g s, is too long for this law, which takes %g s at most. "
              "--time-step fits the law to the step of your scene.",
              target->title, target->default_step, fmax(steps->longest, steps->chosen));
  return true;
}

bool ifit_time_mapping(const ifit_subject *subject, const ifit_target *target,
                       ifit_mapping *mapping, ifit_error *error) {
  const ifit_range speeds =
      mapping->checked.low > 0 ? mapping->checked : (ifit_range){usual_speed, usual_speed};
  timing t = {subject, target, mapping,
              .stepper = {&subject->contact, mapping->native ? &mapping->law : NULL,
                          target->update == IFIT_IMPLICIT_UPDATE}};
  find_steps(&t, speeds);
  mapping->speed = subject->speed > 0 ? subject->speed : sqrt(speeds.low) * sqrt(speeds.high);
  mapping->theirs = resolved(&t, mapping->speed);
  if (!(mapping->steps.chosen > 0 && isfinite(mapping->steps.chosen)))
    return ifit_model_gave_up(speeds.high, error);
  if (mapping->native && mapping->checked.low > 0 && t.ends[1].max_compression > reach(subject))
    ifit_warn(subject->warnings, "deep",
              "At %.4g m/s the compression, %.3g m, reaches past the centre of the body; check "
              "the radius.",
              speeds.high, t.ends[1].max_compression);
  if (subject->time_step == 0)
    return check_without_step(&t, error);
  if (!take_step(&t, error))
    return false;
  mapping->steps.chosen = subject->time_step;
  return true;
}
