#include "export/mapping.h"

#include "export/preamble.h"
#include "export/reduction.h"

#include <math.h>
#include <string.h>

/* Simulators take damping to first order, so a contact needs this many steps, and its loading a
 * quarter of them, to stay well inside the allowance. */
enum { STEPS_IN_CONTACT = 5000 };
static const ifit_misses step_allowance = {0.001, 0.003, 0.003};

/* Refits whose costs differ by less than this share, plus this amount, are a tie. The solver does
 * not settle a cost any closer. */
static const double tied_share = 1e-3, tied_cost = 1;

/* To two significant digits. `direction` is ceil or floor. */
static double round_off(double value, double (*direction)(double)) {
  const double scale = pow(10, 1 - floor(log10(value)));
  return direction(value * scale) / scale;
}

static double step_for(const ifit_outcome *outcome) {
  return round_off(fmin(outcome->duration, 4 * outcome->turning_time) / STEPS_IN_CONTACT, floor);
}

static bool check_ending(const ifit_outcome *outcome, double speed, const char *advice,
                         ifit_error *error) {
  if (outcome->ending == IFIT_GAVE_UP)
    return ifit_model_gave_up(speed, error);
  return outcome->ending == IFIT_ENDED_APART ||
         ifit_reject(error, "at %.6g m/s the bodies do not separate, so %s", speed, advice);
}

static bool ask_for_radius(const ifit_target *target, const char *what, ifit_error *error) {
  return ifit_reject(error, "%s needs the size of the body for %s; supply it with --radius",
                     target->title, what);
}

/* A law that pulls may only stand for one that does. */
static bool may_use(const ifit_subject *subject, const ifit_native *native) {
  return strstr(native->name, subject->form) &&
         (!native->shape.pulls || subject->contact.law->pulls);
}

static bool check_form(const ifit_subject *subject, const ifit_target *target, ifit_error *error) {
  ifit_text known = {0};
  bool found = !*subject->form;
  for (const ifit_native *native = target->natives; native && native->name; native++) {
    found |= may_use(subject, native);
    ifit_text_join(&known, "; ", native->name);
  }
  if (!found)
    (void)ifit_reject(error, "--form: \"%.80s\" is in the name of none of the laws of %s: %s",
                      subject->form, target->title,
                      known.length > 0 ? known.data : "it needs none");
  ifit_text_free(&known);
  return found;
}

static bool map_exactly(const ifit_subject *subject, const ifit_target *target,
                        ifit_mapping *mapping) {
  if (!ifit_reduce(&subject->contact, &mapping->law))
    return false;
  for (mapping->native = target->natives; mapping->native->name; mapping->native++)
    if (may_use(subject, mapping->native) &&
        ifit_power_law_has_shape(&mapping->law, &mapping->native->shape)) {
      mapping->law.shape = mapping->native->shape;
      return true;
    }
  return false;
}

/* A tie goes to the earlier law. */
static bool is_better(double cost, double other) {
  return cost < other * (1 - tied_share) - tied_cost;
}

static bool sweep_ours(ifit_sweep *sweep, const ifit_subject *subject, ifit_range speeds,
                       ifit_error *error) {
  ifit_sweep_run(sweep, &subject->contact, speeds);
  for (int i = 0; i < IFIT_SWEEP; i++)
    if (!check_ending(&sweep->outcomes[i], sweep->speeds[i],
                      "there is no bounce to refit; give other speeds with --speed-range", error))
      return false;
  return true;
}

/* Refits each of the simulator's laws and keeps the best. A law that needs an unknown radius is
 * tried too, so as to say what it would gain. */
static bool choose_refit(const ifit_subject *subject, const ifit_target *target,
                         ifit_mapping *mapping, ifit_error *error) {
  const ifit_contact *contact = &subject->contact;
  ifit_sweep sweep;
  if (!sweep_ours(&sweep, subject, subject->speeds, error))
    return false;
  double least = INFINITY, least_with_radius = INFINITY;
  mapping->native = NULL;
  for (const ifit_native *native = target->natives; native->name; native++) {
    ifit_power_law law = {.shape = native->shape};
    double cost = INFINITY;
    if (!may_use(subject, native))
      continue;
    if (!ifit_refit(&sweep, contact->mass, &law, &cost, error))
      return false;
    if (native->needs_radius && subject->radius1 == 0) {
      least_with_radius = fmin(least_with_radius, cost);
    } else if (is_better(cost, least)) {
      least = cost;
      mapping->native = native;
      mapping->law = law;
    }
  }
  if (!mapping->native && isfinite(least_with_radius))
    return ask_for_radius(target, "the law to be refitted", error);
  if (!mapping->native)
    return ifit_model_gave_up(subject->speeds.high, error);
  if (is_better(least_with_radius, least))
    ifit_warn(subject->warnings, "radius-helps", "With --radius, %s has a law that fits better.",
              target->title);
  return true;
}

static bool map_by_refit(const ifit_subject *subject, const ifit_target *target,
                         ifit_mapping *mapping, ifit_error *error) {
  if (subject->speeds.low == 0)
    return ifit_reject(error,
                       "%s lacks this law, so its own must be refitted, and no impact speeds are "
                       "known; supply them with --speed-range LOW:HIGH",
                       target->title);
  ifit_sweep sweep;
  if (!choose_refit(subject, target, mapping, error) ||
      !sweep_ours(&sweep, subject, mapping->checked, error))
    return false;
  const ifit_misses most = ifit_sweep_misses(&sweep, &mapping->law, subject->contact.mass);
  if (!isfinite(most.cor))
    return ifit_reject(error,
                       "the nearest law of %s does not bounce at every speed from %.6g to %.6g "
                       "m/s; give a narrower --speed-range",
                       target->title, mapping->checked.low, mapping->checked.high);
  mapping->misses = (ifit_misses){
      round_off(most.cor + step_allowance.cor, ceil),
      round_off(most.duration + (1 + most.duration) * step_allowance.duration, ceil),
      round_off(most.peak_force + (1 + most.peak_force) * step_allowance.peak_force, ceil)};
  ifit_text misses = {0};
  ifit_describe_misses(mapping, &misses);
  ifit_warn(subject->warnings, "refit", "A law of %s was refitted to this one. %s", target->title,
            ifit_text_view(&misses));
  ifit_text_free(&misses);
  return true;
}

/* Tries the simulator's law at the ends of the speeds, and at the one to check. */
static void try_out(const ifit_subject *subject, ifit_mapping *mapping) {
  const ifit_contact contact = ifit_power_law_contact(&mapping->law, subject->contact.mass);
  const ifit_outcome slowest = ifit_free_impact(&contact, mapping->checked.low);
  const ifit_outcome fastest = ifit_free_impact(&contact, mapping->checked.high);
  if (slowest.ending == IFIT_ENDED_APART && fastest.ending == IFIT_ENDED_APART)
    mapping->time_step = fmin(step_for(&slowest), step_for(&fastest));
  if (subject->speed > 0) {
    mapping->theirs = ifit_free_impact(&contact, subject->speed);
    mapping->time_step = step_for(&mapping->theirs);
  }
  if (subject->radius1 > 0 && fastest.max_compression > subject->radius1 + subject->radius2)
    ifit_warn(subject->warnings, "deep",
              "At %.4g m/s the compression, %.3g m, reaches past the centre of the body; check "
              "the radius.",
              mapping->checked.high, fastest.max_compression);
}

static bool map_to_simulator(const ifit_subject *subject, const ifit_target *target,
                             ifit_mapping *mapping, ifit_error *error) {
  const bool has_check = subject->speed > 0, has_radius = subject->radius1 > 0;
  if (target->has_fixed_step && has_check && !has_radius)
    return ask_for_radius(target, "a model of one impact", error);
  mapping->exact = map_exactly(subject, target, mapping);
  if (mapping->exact && mapping->native->needs_radius && !has_radius)
    return ask_for_radius(target, "this law", error);
  if (!mapping->exact && !map_by_refit(subject, target, mapping, error))
    return false;
  if (mapping->checked.low > 0)
    try_out(subject, mapping);
  return !has_check ||
         check_ending(&mapping->theirs, subject->speed, "there is no bounce to check", error);
}

bool ifit_map(const ifit_subject *subject, const ifit_target *target, ifit_mapping *mapping,
              ifit_error *error) {
  const ifit_contact *contact = &subject->contact;
  const double speed = subject->speed;
  *mapping = (ifit_mapping){.exact = true, .checked = subject->speeds};
  if (speed > 0) {
    mapping->checked =
        (ifit_range){fmin(subject->speeds.low, speed), fmax(subject->speeds.high, speed)};
    mapping->ours = ifit_free_impact(contact, speed);
    if (!check_ending(&mapping->ours, speed, "there is no bounce to check; leave out --speed",
                      error))
      return false;
  }
  if (!check_form(subject, target, error))
    return false;
  if (target->natives)
    return map_to_simulator(subject, target, mapping, error);
  return contact->law->program ||
         ifit_reject(error,
                     "the law \"%.80s\" is not built in, so its equations cannot be written as "
                     "%s; a simulator's law can be refitted to it",
                     contact->law->name, target->title);
}
