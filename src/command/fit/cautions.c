#include "command/fit/cautions.h"

#include "command/fit/prior_findings.h"

static void caution_of_search(const ifit_plan *plan, const ifit_solution *solution) {
  const ifit_law *law = solution->contact.law;
  if (!solution->finished)
    ifit_warn(plan->warnings, "unfinished",
              "The fit was interrupted. This unfinished result is the best found so far.");
  else if (!solution->found.best.converged)
    ifit_warn(plan->warnings, "not-converged",
              "The search did not converge within its budget. This "
              "is the best point that it saw; fix a parameter, or try another --seed.");
  for (int slot = 0, named = -1; slot < law->parameter_count; slot++) {
    /* A balance's coordinate runs as far as its amount lets it. */
    const int held = law->parameters[slot].nature == IFIT_BALANCE ? slot - 1 : slot;
    if (held == named || !ifit_space_at_default(&plan->map.law, solution->found.best.point, slot))
      continue;
    named = held;
    ifit_warn(plan->warnings, "default-bound",
              "%s stopped at a default bound of the search; --bound %s=LOW:HIGH moves it.",
              law->parameters[held].physical, law->parameters[held].physical);
  }
  for (int c = 0; c < plan->law->constraints.count; c++)
    if (solution->constraints[c] > -IFIT_ACTIVE)
      ifit_warn(plan->warnings, "constraint-active", "The fit rests on the constraint \"%s%s%s\".",
                plan->law->constraints.items[c].setting->name,
                *plan->law->constraints.items[c].setting->name ? "=" : "",
                plan->law->constraints.items[c].setting->value);
}

static void caution_of_undetermined(const ifit_plan *plan, const ifit_solution *solution) {
  const ifit_law *law = solution->contact.law;
  ifit_text names = {0};
  for (ifit_form form = 0; form < IFIT_FORM_COUNT; form++)
    for (int slot = 0; slot < law->parameter_count; slot++)
      if (solution->estimates.of[slot][form].standing == IFIT_IS_UNDETERMINED &&
          (form == IFIT_PHYSICAL || !ifit_has_one_form(&law->parameters[slot])))
        ifit_text_join(&names, ", ", ifit_parameter_name(law, (ifit_parameter_id){slot, form}));
  /* The verdict says why, and what would help. */
  if (names.length > 0)
    ifit_warn(plan->warnings, "undetermined",
              "Do not quote the listed values of %s: they are undetermined.",
              ifit_text_view(&names));
  ifit_text_free(&names);
}

static void caution_of_intervals(const ifit_plan *plan, const ifit_linear *linear) {
  if (linear->noise_assumed)
    ifit_warn(
        plan->warnings, "few-points",
        "A quantity has too few points to show its noise, so "
        "the intervals take that to be at least 1%% of its size. Add points, or an _sd column.");
  if (linear->sd_too_small)
    ifit_warn(plan->warnings, "sd-too-small",
              "The residuals are larger than the stated errors "
              "allow, so the intervals were widened. The law misses something, or the errors are "
              "larger.");
  if (linear->correlated)
    ifit_warn(plan->warnings, "correlated-residuals",
              "Neighbouring points of a record miss the law "
              "in the same way, so they count as fewer points and the intervals were widened.");
}

void ifit_add_cautions(const ifit_plan *plan, const ifit_solution *solution) {
  caution_of_search(plan, solution);
  if (solution->region) {
    caution_of_undetermined(plan, solution);
    ifit_warn_of_priors(solution, plan->warnings);
    caution_of_intervals(plan, &solution->linear);
    if (solution->method == IFIT_BY_LINEAR && !solution->region->is_ellipse)
      ifit_warn(plan->warnings, "not-linear",
                "The cost is not quadratic over these intervals, so they may be too narrow. Leave "
                "out --uncertainty linear to get profiles.");
  } else {
    ifit_warn(plan->warnings, "no-intervals",
              "No intervals were computed, so every free parameter is listed as undetermined.");
  }
}
