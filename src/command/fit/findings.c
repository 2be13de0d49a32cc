#include "command/fit/findings.h"

#include "command/fit/prior_findings.h"
#include "core/escape.h"

#include <math.h>

typedef struct {
  const ifit_plan *plan;
  const ifit_solution *solution;
  const ifit_law *law;
  ifit_region_result *result;
  ifit_arena *arena;
  ifit_text sentence;
} writer;

static void end_sentence(writer *w, bool determined) {
  w->result->findings[w->result->finding_count++] =
      (ifit_finding){determined, ifit_arena_valid_text(w->arena, ifit_text_view(&w->sentence))};
  ifit_text_free(&w->sentence);
}

static const ifit_estimate *estimate_of(const writer *w, int slot, ifit_form form) {
  return &w->solution->estimates.of[slot][form];
}

static bool is_undetermined(const writer *w, int slot, ifit_form form) {
  return estimate_of(w, slot, form)->standing == IFIT_IS_UNDETERMINED;
}

/* Writes "a, b and c" for the slots whose bits are set. */
static void add_names(writer *w, unsigned slots) {
  for (int slot = 0; slots; slot++) {
    if (!(slots >> slot & 1))
      continue;
    slots &= ~(1U << slot);
    ifit_text_add(&w->sentence, w->law->parameters[slot].physical);
    if (slots)
      ifit_text_add(&w->sentence, slots & (slots - 1) ? ", " : " and ");
  }
}

/* With enough digits to tell the ends apart. */
static void add_value(writer *w, const ifit_quantity *quantity, const ifit_estimate *estimate) {
  const ifit_range range = estimate->interval;
  const double size = fmax(fabs(range.low), fabs(range.high));
  const int digits = (int)fmax(3, fmin(9, 2 + log10(size / (range.high - range.low + 1e-300) + 1)));
  ifit_text unit = {0};
  ifit_quantity_unit(quantity, &w->solution->contact, &unit);
  ifit_text_printf(&w->sentence, "%.*g%s%s (%.*g to %.*g)", digits, estimate->value,
                   unit.length > 0 ? " " : "", ifit_text_view(&unit), digits, range.low, digits,
                   range.high);
  ifit_text_free(&unit);
}

static void tell_determined(writer *w) {
  unsigned slots = 0;
  for (int slot = 0; slot < w->law->parameter_count; slot++)
    slots |= estimate_of(w, slot, IFIT_PHYSICAL)->standing == IFIT_IS_DETERMINED ? 1U << slot : 0;
  if (!slots)
    return;
  ifit_text_add(&w->sentence, "The data determine ");
  add_names(w, slots);
  ifit_text_add(&w->sentence, ".");
  end_sentence(w, true);
}

/* What holds for a parameter's base form, but not for the parameter as it is usually given. */
static void tell_of_slot(writer *w, int slot) {
  const ifit_parameter *parameter = &w->law->parameters[slot];
  const ifit_form form = is_undetermined(w, slot, IFIT_PHYSICAL) ? IFIT_BASE : IFIT_PHYSICAL;
  const ifit_quantity quantity = {&w->plan->map, {slot, form}};
  const ifit_estimate *estimate = estimate_of(w, slot, form);
  if (estimate->standing == IFIT_IS_AT_BOUND && parameter->nature != IFIT_BALANCE)
    ifit_text_printf(&w->sentence,
                     "The best fit has %s%s%s%s on a bound: %s = ", parameter->physical,
                     *parameter->meaning ? " (" : "", parameter->meaning,
                     *parameter->meaning ? ")" : "", ifit_parameter_name(w->law, quantity.id));
  else if (estimate->standing == IFIT_IS_DETERMINED && form == IFIT_BASE &&
           parameter->nature > IFIT_STIFFNESS)
    ifit_text_printf(
        &w->sentence,
        "%s is known only in relation to the stiffness and the mass: its base form %s is ",
        parameter->physical, parameter->base);
  else
    return;
  add_value(w, &quantity, estimate);
  ifit_text_add(&w->sentence, ".");
  end_sentence(w, true);
}

/* Begins the sentence. False if the combination tells nothing that its parameters do not. */
static bool introduce(writer *w, const ifit_quantity *quantity) {
  const int slot = quantity->id.slot, stiffness = ifit_stiffness_slot(w->law);
  const char *k = w->law->parameters[stiffness].physical, *own = w->law->parameters[slot].physical;
  const bool of_amount = quantity->role >= IFIT_PLUS_BALANCE;
  if (!is_undetermined(w, of_amount ? slot : stiffness, of_amount ? IFIT_BASE : IFIT_PHYSICAL))
    return false;
  if (quantity->role == IFIT_TIME_SCALE)
    ifit_text_printf(&w->sentence,
                     "%s is not determined, but the time scale of a contact at %.3g m/s is: ", k,
                     w->plan->map.law.scales.speed);
  else if (quantity->role == IFIT_TIMES_SHARE)
    ifit_text_printf(&w->sentence, "%s and %s are not determined apart, but their product is: ", k,
                     own);
  else if (quantity->role == IFIT_TIMES_REST)
    ifit_text_printf(&w->sentence, "%s is not determined, but its hysteretic part is: ", k);
  else
    ifit_text_printf(&w->sentence, "%s is not determined, but the hysteresis of %s is: ", own,
                     quantity->role == IFIT_PLUS_BALANCE ? "loading" : "unloading");
  return true;
}

/* A stiffness goes with the square of a time, or a higher power. */
static bool is_telling(const ifit_profile *profile, const ifit_estimate *estimate) {
  return profile->quantity.role != IFIT_TIME_SCALE ||
         estimate->interval.high < 1.5 * estimate->interval.low;
}

static void tell_combinations(writer *w) {
  const ifit_region *region = w->solution->region;
  for (const ifit_profile *p = region->profiles; p < region->profiles + region->profile_count;
       p++) {
    const ifit_estimate estimate = ifit_estimate_combination(region, p);
    if (p->quantity.role == IFIT_ITSELF || estimate.standing != IFIT_IS_DETERMINED ||
        !ifit_region_vouches(region, p) || !is_telling(p, &estimate) || !introduce(w, &p->quantity))
      continue;
    ifit_quantity_name(&p->quantity, &w->sentence);
    ifit_text_add(&w->sentence, " = ");
    add_value(w, &p->quantity, &estimate);
    ifit_text_add(&w->sentence, ".");
    end_sentence(w, true);
  }
}

/* The free exponent in a stiffness's unit, or -1. */
static int trading_exponent(const writer *w, int stiffness) {
  const ifit_law_unit *unit = &w->law->parameters[stiffness].unit;
  return (unit->has_over || unit->term_count > 0) &&
                 estimate_of(w, unit->over, IFIT_PHYSICAL)->standing != IFIT_IS_FIXED
             ? unit->over
             : -1;
}

static void tell_of_stiffness(writer *w) {
  const int stiffness = ifit_stiffness_slot(w->law), exponent = trading_exponent(w, stiffness);
  const char *k = w->law->parameters[stiffness].physical;
  if (!is_undetermined(w, stiffness, IFIT_PHYSICAL))
    return;
  if (!ifit_plan_is_timed(w->plan))
    ifit_text_printf(&w->sentence,
                     "%s cannot be found from restitution alone; add one contact duration.", k);
  else if (exponent >= 0)
    ifit_text_printf(&w->sentence,
                     "To determine %s, fix %s or measure over a wider range: its unit depends on "
                     "%s, so the two trade against each other.",
                     k, w->law->parameters[exponent].physical,
                     w->law->parameters[exponent].physical);
  else
    ifit_text_printf(
        &w->sentence,
        "To determine %s, add a force-displacement loop, which shows the spring directly.", k);
  end_sentence(w, false);
}

static void tell_undetermined(writer *w) {
  unsigned slots = 0;
  for (int slot = 0; slot < w->law->parameter_count; slot++)
    if (w->law->parameters[slot].nature != IFIT_STIFFNESS && is_undetermined(w, slot, IFIT_BASE) &&
        !w->plan->law->limits.priors[slot].setting && is_undetermined(w, slot, IFIT_PHYSICAL))
      slots |= 1U << slot;
  if (slots) {
    ifit_text_add(&w->sentence, "Very different values of ");
    add_names(w, slots);
    ifit_text_add(&w->sentence, " fit about as well. Fix what is known, try a simpler law with "
                                "compare, or ask suggest what to measure.");
    end_sentence(w, false);
  }
  const int others = w->solution->region->optimum_count;
  if (others > 0) {
    ifit_text_printf(
        &w->sentence, "The search met %d other %s about as well; the intervals hold %s.", others,
        others > 1 ? "optima that fit" : "optimum that fits", others > 1 ? "them" : "it");
    end_sentence(w, false);
  }
}

void ifit_add_findings(const ifit_plan *plan, const ifit_solution *solution,
                       ifit_region_result *region, ifit_arena *arena) {
  /* One for each quantity and each slot, and six about the fit as a whole. */
  region->findings = IFIT_NEW(arena, ifit_finding, IFIT_MAX_QUANTITIES + IFIT_MAX_PARAMETERS + 6);
  if (!region->findings)
    return;
  writer w = {plan, solution, solution->contact.law, region, arena};
  tell_determined(&w);
  tell_combinations(&w);
  for (int slot = 0; slot < w.law->parameter_count; slot++)
    tell_of_slot(&w, slot);
  ifit_add_prior_findings(solution, region, arena);
  tell_of_stiffness(&w);
  tell_undetermined(&w);
}
