#include "export/timing.h"

#include "export/softening.h"
#include "export/step_limits.h"

#include <math.h>

/* Where no speed is known, the steps are for this one. */
static const double usual_speed = 1;

/* A softened contact is kept this far below the largest acceleration that the simulator takes. */
static const double acceleration_share = 0.5;

/* Where no law holds at a step, this share of it is tried next. */
static const double blind_share = 0.25;

/* A step of more contacts than this is a mistake, and its law could leave double precision. */
static const double most_contacts_in_step = 1e9;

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
  return ifit_resolved_impact(&t->stepper, speed, ours.duration);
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
  ifit_softened soft;
  double depth;
} attempt;

/* Gravity does not press two free bodies together. */
static double pressing(const timing *t, double gravity) {
  return t->subject->mass2 > 0 ? 0 : gravity;
}

/* A step that resolves the contact stands for every shorter one. */
static ifit_stepper in_scene(const timing *t, const ifit_softened *soft, double step) {
  step = fmax(step, t->mapping->steps.chosen);
  return (ifit_stepper){t->stepper.contact,
                        soft ? &soft->law : t->stepper.law,
                        t->stepper.implicit,
                        step,
                        pressing(t, t->subject->gravity),
                        soft ? soft->relief : 0};
}

static attempt soften(const timing *t, const ifit_sweep *goal, double step) {
  const ifit_softening_task task = {in_scene(t, NULL, step),
                                    goal,
                                    t->mapping->refitted ? t->mapping->misses.cor : 0,
                                    fmax(1, overload(t) / acceleration_share),
                                    t->mapping->native->most_damping,
                                    t->target->sets_acceleration};
  attempt found = {ifit_soften(&task)};
  const ifit_stepper stepper = in_scene(t, &found.soft, step);
  if (found.soft.factor > 0)
    found.depth = envelope_at(t, &stepper, 1, found.soft.factor).max_compression;
  return found;
}

static bool holds(const timing *t, const attempt *found) {
  return found->soft.factor > 0 && (found->soft.factor == 1 || found->depth < reach(t->subject));
}

/* The depth of a softened contact goes with the step, until the law needs no softening. It is 0 if
 * no step will do. */
static double working_step(const timing *t, const ifit_sweep *goal, attempt found) {
  const ifit_time_steps *steps = &t->mapping->steps;
  /* What fails far below the law's own limit does not fail for the step. */
  const double shortest = fmax(steps->chosen, blind_share * steps->longest);
  double step = t->subject->time_step;
  for (int i = 0; i < MOST_SHORTENINGS && step > shortest && !holds(t, &found); i++) {
    const double share = found.soft.factor > 0
                             ? fmax(reach(t->subject) / found.depth, 1 / found.soft.factor)
                             : blind_share;
    step = ifit_round_off(0.98 * share * step, floor);
    found = soften(t, goal, step);
  }
  if (holds(t, &found))
    return step;
  return t->subject->gravity == 0 && overload(t) < 1 ? steps->chosen : 0;
}

static bool reject_attempt(const timing *t, const ifit_sweep *goal, attempt found,
                           ifit_error *error) {
  const double step = working_step(t, goal, found);
  if (step > 0)
    (void)ifit_reject(error, "a step of %g s would work", step);
  else if (t->subject->gravity > 0)
    (void)ifit_reject(error, "no step would work; narrow --speed-range, or leave out --gravity");
  else
    (void)ifit_reject(error, "no step would work at this scale");
  if (found.soft.factor == 0)
    return ifit_fail_at(
        error, "--time-step: at %g s in %s, no softening keeps this law's restitution%s",
        t->subject->time_step, t->target->title, t->subject->gravity > 0 ? " under gravity" : "");
  return ifit_fail_at(
      error,
      "--time-step: to keep its restitution at %g s in %s, the contact must be so "
      "soft that at %.4g m/s it is %.3g m deep, which is past the centre of the body",
      t->subject->time_step, t->target->title, t->mapping->steps.speeds.high, found.depth);
}

/* The law stays as it is, so the step must be one that it takes. */
static bool check_step(const timing *t, const char *why, ifit_error *error) {
  const double most = fmax(t->mapping->steps.longest, t->mapping->steps.chosen);
  return t->subject->time_step <= most ||
         ifit_reject(error,
                     "--time-step: %g s is too long for this law, %s; a step of %g s would work",
                     t->subject->time_step, why, most);
}

static double gravity_loss(const timing *t, const ifit_stepper *stepper, double factor) {
  if (t->subject->gravity > 0)
    return 0;
  ifit_stepper pressed = *stepper;
  pressed.gravity = pressing(t, IFIT_STANDARD_GRAVITY);
  return fmax(0, envelope_at(t, stepper, 0, factor).cor.low -
                     envelope_at(t, &pressed, 0, factor).cor.low);
}

static void adopt(const timing *t, const ifit_sweep *ours, const ifit_softened *soft) {
  ifit_mapping *mapping = t->mapping;
  const ifit_stepper stepper = in_scene(t, soft, t->subject->time_step);
  const ifit_envelope fastest = envelope_at(t, &stepper, 1, soft->factor);
  const ifit_outcome *own = &ours->outcomes[IFIT_SWEEP - 1];
  mapping->law = soft->law;
  mapping->relief = soft->relief;
  mapping->softening = (ifit_softening){soft->factor,
                                        soft->in_one_step,
                                        fastest.duration.high,
                                        fastest.max_compression,
                                        own->duration,
                                        own->max_compression,
                                        gravity_loss(t, &stepper, soft->factor)};
  mapping->checked = mapping->steps.speeds;
  mapping->misses = ifit_stated_misses(ifit_stepped_misses(&stepper, ours, soft->factor));
  mapping->theirs =
      ifit_stepped_impact(&stepper, mapping->speed, soft->factor * mapping->theirs.duration, 0.5);
  mapping->exact = false;
  mapping->steps.longest = t->subject->time_step;
  const ifit_stepper weightless = {stepper.contact, stepper.law, stepper.implicit, stepper.step};
  mapping->steps.unstable =
      ifit_unstable_step(&weightless, mapping->checked, fastest.duration.high);
}

/* A contact that adheres keeps the simulator's own restitution, which no damping makes ours. */
static void set_goal(const timing *t, const ifit_sweep *ours, ifit_sweep *goal) {
  *goal = *ours;
  for (size_t i = 0; i < IFIT_SWEEP && t->mapping->law.f_pull > 0; i++)
    goal->outcomes[i] =
        ifit_resolved_impact(&t->stepper, ours->speeds[i], ours->outcomes[i].duration);
}

static bool fit_to_step(const timing *t, ifit_error *error) {
  if (t->ends[0].ending != IFIT_ENDED_APART || t->ends[1].ending != IFIT_ENDED_APART)
    return t->subject->gravity > 0
               ? ifit_reject(error, "--gravity: the bodies do not bounce at every speed")
               : check_step(t, "whose bodies do not bounce at every speed", error);
  if (t->subject->time_step > most_contacts_in_step * t->ends[1].duration)
    return check_step(t, "whose contact is over a billion times shorter", error);
  ifit_sweep ours, goal;
  ifit_sweep_run(&ours, &t->subject->contact, t->mapping->steps.speeds);
  set_goal(t, &ours, &goal);
  const attempt found = soften(t, &goal, t->subject->time_step);
  if (!holds(t, &found))
    return reject_attempt(t, &goal, found, error);
  adopt(t, &ours, &found.soft);
  return true;
}

static bool take_step(const timing *t, ifit_error *error) {
  const ifit_time_steps *steps = &t->mapping->steps;
  const double step = t->subject->time_step;
  if (t->target->update == IFIT_ANY_UPDATE)
    return check_step(t, "which this target takes unchanged", error);
  if (step <= steps->chosen && overload(t) < 1 && t->subject->gravity == 0)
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
