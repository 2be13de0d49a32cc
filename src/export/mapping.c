#include "export/mapping.h"

#include "export/preamble.h"
#include "export/reduction.h"
#include "export/step_limits.h"
#include "export/timing.h"

#include <math.h>
#include <string.h>

/* Refits whose costs differ by less than this share, plus this amount, are a tie. The solver does
 * not settle a cost any closer. */
static const double tied_share = 1e-3, tied_cost = 1;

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
  ifit_power_law law;
  if (native->adheres && !(ifit_reduce(&subject->contact, &law) && law.f_pull > 0))
    return false;
  return strstr(native->name, subject->form) &&
         (!native->shape.pulls || subject->contact.law->pulls);
}

/* The readiest offer among the laws that --form leaves. */
static ifit_offer best_offer(const ifit_subject *subject, const ifit_target *target) {
  ifit_offer best = IFIT_ON_REQUEST;
  for (const ifit_native *native = target->natives; native->name; native++)
    if (may_use(subject, native) && native->offer < best)
      best = native->offer;
  return best;
}

static bool can_hold(const ifit_native *native, const ifit_power_law *law, double mass) {
  return native->most_damping == 0 || law->c <= native->most_damping * sqrt(mass * law->k);
}

static bool check_form(const ifit_subject *subject, const ifit_target *target, ifit_error *error) {
  ifit_text known = {0};
  bool found = !*subject->form;
  for (const ifit_native *native = target->natives; native && native->name; native++) {
    found |= may_use(subject, native);
    ifit_text_join(&known, "; ", native->name);
  }
  if (!found)
    (void)ifit_reject(
        error, "--form: \"%.80s\" names none of the laws of %s that can stand for this one: %s",
        subject->form, target->title, known.length > 0 ? known.data : "it needs none");
  ifit_text_free(&known);
  return found;
}

static bool find_same_law(const ifit_subject *subject, const ifit_target *target,
                          ifit_mapping *mapping) {
  ifit_power_law *law = &mapping->law;
  if (!ifit_reduce(&subject->contact, law))
    return false;
  const bool takes_any = best_offer(subject, target) == IFIT_ON_REQUEST;
  for (const ifit_native *native = target->natives; native->name; native++) {
    if (!may_use(subject, native) || (native->offer == IFIT_ON_REQUEST && !takes_any))
      continue;
    if (native->adheres == (law->f_pull > 0) && ifit_power_law_has_shape(law, &native->shape) &&
        can_hold(native, law, subject->contact.mass)) {
      mapping->native = native;
      law->shape = native->shape;
      return true;
    }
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

/* Refits each of the simulator's laws and keeps the best. A law that needs an unknown radius, or a
 * newer version, is tried too, so as to say what it would gain. */
static bool choose_refit(const ifit_subject *subject, const ifit_target *target,
                         ifit_mapping *mapping, ifit_error *error) {
  const ifit_contact *contact = &subject->contact;
  ifit_sweep sweep;
  if (!sweep_ours(&sweep, subject, subject->speeds, error))
    return false;
  double least = INFINITY, least_with_radius = INFINITY, least_newer = INFINITY;
  const ifit_offer offer = best_offer(subject, target);
  const char *newer = NULL;
  mapping->native = NULL;
  for (const ifit_native *native = target->natives; native->name; native++) {
    ifit_power_law law = {.shape = native->shape};
    double cost = INFINITY;
    if (!may_use(subject, native) || native->adheres || native->offer > offer + 1)
      continue;
    if (!ifit_refit(&sweep, contact->mass, &law, &cost, error))
      return false;
    if (!can_hold(native, &law, contact->mass))
      continue;
    if (native->needs_radius && subject->radius1 == 0) {
      least_with_radius = fmin(least_with_radius, cost);
    } else if (native->offer > offer) {
      least_newer = cost;
      newer = native->name;
    } else if (is_better(cost, least)) {
      least = cost;
      mapping->native = native;
      mapping->law = law;
    }
  }
  if (!mapping->native && isfinite(least_with_radius))
    return ask_for_radius(target, "the law to be refitted", error);
  if (!mapping->native && *subject->form)
    return ifit_reject(error, "--form: no law of %s with \"%.80s\" in its name can follow this one",
                       target->title, subject->form);
  if (!mapping->native)
    return ifit_model_gave_up(subject->speeds.high, error);
  if (is_better(least_newer, least))
    ifit_warn(subject->warnings, "form-helps",
              "Newer versions of %s have a law that fits better: --form \"%s\".", target->title,
              newer);
  if (is_better(least_with_radius, least) && !ifit_has_warning(subject->warnings, "radius-helps"))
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
  mapping->misses = ifit_stated_misses(most);
  mapping->refitted = true;
  return true;
}

/* The simulator has our forces but lets go sooner, which matters most in slow impacts. */
static void compare_releases(const ifit_subject *subject, ifit_mapping *mapping) {
  ifit_sweep sweep;
  mapping->checked = mapping->steps.speeds;
  ifit_sweep_run(&sweep, &subject->contact, mapping->checked);
  const ifit_stepper stepper = {&subject->contact, &mapping->law, .step = mapping->steps.chosen};
  mapping->misses = ifit_stated_misses(ifit_stepped_misses(&stepper, &sweep, 1));
}

/* A law that some versions lack, or that lets go differently, may be refitted in its place. */
static bool can_do_without(const ifit_subject *subject, const ifit_native *native) {
  return (native->offer != IFIT_ALWAYS || native->adheres) && subject->speeds.low > 0 &&
         !*subject->form;
}

static bool map_to_simulator(const ifit_subject *subject, const ifit_target *target,
                             ifit_mapping *mapping, ifit_error *error) {
  const bool has_check = subject->speed > 0, has_radius = subject->radius1 > 0;
  if (target->has_scene && has_check && !has_radius)
    return ask_for_radius(target, "a model of one impact", error);
  bool is_same = find_same_law(subject, target, mapping);
  if (is_same && mapping->native->needs_radius && !has_radius) {
    if (!can_do_without(subject, mapping->native))
      return ask_for_radius(target, "this law", error);
    ifit_warn(subject->warnings, "radius-helps", "With --radius, %s has this law itself.",
              target->title);
    is_same = false;
  }
  if (!is_same && !map_by_refit(subject, target, mapping, error))
    return false;
  mapping->exact = is_same && !mapping->native->adheres;
  if (!ifit_time_mapping(subject, target, mapping, error))
    return false;
  if (mapping->native->adheres && mapping->softening.factor == 0)
    compare_releases(subject, mapping);
  ifit_warn_of_mapping(subject, target, mapping);
  return !has_check ||
         check_ending(&mapping->theirs, subject->speed, "there is no bounce to check", error);
}

static bool check_points(const ifit_subject *subject, const ifit_target *target,
                         ifit_error *error) {
  if (subject->points == 1 || (target->natives && !target->has_walls))
    return true;
  return ifit_reject(error, "--contact-points: %s %s", target->title,
                     target->natives ? "has spheres, which touch at one point"
                                     : "gets the force of the whole contact, so it needs no count");
}

static bool check_gravity(const ifit_subject *subject, const ifit_target *target,
                          ifit_error *error) {
  if (subject->gravity == 0)
    return true;
  if (target->update == IFIT_ANY_UPDATE)
    return ifit_reject(error, "--gravity: the law for %s is not fitted to a step", target->title);
  if (subject->mass2 > 0 && !target->has_walls)
    return ifit_reject(error, "--gravity: two free bodies fall alike, so it does not press on "
                              "their contact");
  return !(target->has_scene && subject->speed > 0) ||
         ifit_reject(error, "--gravity: a model of one impact has none; give --speed-range in "
                            "place of --speed");
}

/* Where the export places bodies, the second is a free sphere or a fixed plane. */
static bool check_shapes(const ifit_subject *subject, const ifit_target *target,
                         ifit_error *error) {
  if (!target->has_walls && !(target->has_scene && subject->speed > 0))
    return true;
  if (subject->mass2 == 0 && subject->radius2 > 0)
    return ifit_reject(error,
                       "--radius2: the fixed surface of %s is flat; give --radius2 flat, or add "
                       "--mass2 for a second sphere",
                       target->title);
  return subject->mass2 == 0 || subject->radius1 == 0 || subject->radius2 > 0 ||
         ifit_reject(error, "--radius2: the second free body of %s is a sphere; give its radius",
                     target->title);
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
  if (!check_form(subject, target, error) || !check_points(subject, target, error) ||
      !check_gravity(subject, target, error) || !check_shapes(subject, target, error))
    return false;
  if (target->natives)
    return map_to_simulator(subject, target, mapping, error);
  if (!contact->law->program)
    return ifit_reject(error,
                       "the law \"%.80s\" is not built in, so its equations cannot be written as "
                       "%s; a simulator's law can be refitted to it",
                       contact->law->name, target->title);
  return ifit_time_mapping(subject, target, mapping, error);
}
