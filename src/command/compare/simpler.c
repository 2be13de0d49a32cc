#include "command/compare/simpler.h"
#include "command/compare/selection.h"

#include "command/compare/each.h"
#include "command/compare/fits.h"
#include "command/compare/scores.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

/* The chance that the true law is passed over because a richer one fits its noise. */
static const double false_rejection = 0.05;

/* With fewer spare points than this, the test below would accept nearly any misfit. */
static const double fewest_spare_points = 3;

bool ifit_is_mostly_undetermined(const ifit_fit_result *fit) {
  const ifit_parameter_list *physical = &fit->parameters[IFIT_PHYSICAL];
  size_t free = 0, undetermined = 0;
  for (size_t i = 0; i < physical->count; i++) {
    free += physical->items[i].estimate.standing != IFIT_IS_FIXED;
    undetermined += physical->items[i].estimate.standing == IFIT_IS_UNDETERMINED;
  }
  return fit->inference.region && !fit->unfinished && 2 * undetermined > free;
}

/* Fisher's test. With N points, of which the richer law leaves n spare by having d more parameters,
 * chance alone lowers the deviance by N log(1 + d F / n), where F has the distribution F(d, n). */
static bool fits_as_well(const ifit_compared_fit *simple, const ifit_compared_fit *rich,
                         double points) {
  /* Few points make that test lenient, and a law that is visibly worse must not pass it. */
  if (simple->result.quality > rich->result.quality && simple->result.quality >= IFIT_FITS_ROUGHLY)
    return false;
  const double d = fmax(1, rich->merit.parameters - simple->merit.parameters);
  const double n = fmax(fewest_spare_points, points - rich->merit.parameters);
  const double ratio = n / d * expm1((simple->merit.deviance - rich->merit.deviance) / points);
  return ratio <= 0 || gsl_cdf_fdist_Q(ratio, d, n) >= false_rejection;
}

static bool relay_stop(void *context, const char *stage, double fraction) {
  (void)stage, (void)fraction;
  return ifit_comparison_report(context, "simpler laws", 1);
}

static size_t free_parameters(const ifit_law_choice *choice) {
  size_t count = 0;
  for (int slot = 0; slot < choice->limits.blank.law->parameter_count; slot++)
    count += !choice->limits.fixed[slot].setting;
  return count;
}

/* The errors of the experiments stay as the first fit left them, and so do the floors of the noise,
 * so that the deviances can be compared. */
static bool add_law(ifit_comparison *c, const ifit_compared_law *law) {
  ifit_compared_fit *fit = ifit_comparison_add(c, &law->choice, NULL);
  if (!fit)
    return false;
  ifit_fitting *f = &fit->fitting;
  f->plan.settings.uncertainty = IFIT_NO_INTERVALS;
  f->brief = true;
  f->plan.matchable = c->fits[0]->fitting.plan.matchable;
  f->progress.handler = c->plan.settings.listener.on_progress ? relay_stop : NULL;
  f->progress.context = c;
  return true;
}

static bool search(const ifit_comparison *c, ifit_compared_fit *fit) {
  (void)c;
  (void)ifit_fitting_search(&fit->fitting, &fit->error);
  return true;
}

static void fit_laws(ifit_comparison *c, int first) {
  (void)ifit_each_law(c, first, search);
  for (int i = first; i < c->count; i++) {
    ifit_compared_fit *fit = c->fits[i];
    if (!ifit_has_failed(fit) && ifit_fitting_allow_for_specimens(&fit->fitting, &fit->error))
      (void)ifit_fitting_converge(&fit->fitting, false, &fit->error);
  }
  ifit_comparison_finish(c, first, &c->plan.arena);
}

/* Of the fits from `first` on, the one with the lowest AICc among those that fit as well. */
static const ifit_compared_fit *best_adequate(const ifit_comparison *c, int first) {
  const ifit_compared_fit *best = NULL;
  for (int i = first; i < c->count; i++) {
    const ifit_compared_fit *fit = c->fits[i];
    if (ifit_has_failed(fit) || !fits_as_well(fit, c->fits[0], c->points))
      continue;
    if (!best || fit->merit.aicc < best->merit.aicc)
      best = fit;
  }
  return best;
}

const ifit_compared_fit *ifit_find_simpler_law(ifit_comparison *c) {
  const ifit_law_choice *own = c->fits[0]->fitting.plan.law;
  if (!ifit_usual_laws_read(&c->laws, &c->plan.settings, c->plan.mass, &c->plan.arena, NULL))
    return NULL;
  for (size_t count = 1; count < free_parameters(own); count++) {
    const int first = c->count;
    for (int i = 0; i < c->laws.count && c->count < IFIT_MOST_COMPARED; i++) {
      const ifit_compared_law *law = c->laws.items[i];
      const bool usable = law->refusal.status == IFIT_OK && ifit_is_always_compared(law->law);
      if (usable && free_parameters(&law->choice) == count && !add_law(c, law))
        return NULL;
    }
    if (c->count == first)
      continue;
    fit_laws(c, first);
    if (c->stopped || !ifit_comparison_score(c, NULL))
      return NULL;
    const ifit_compared_fit *best = best_adequate(c, first);
    if (best)
      return best;
  }
  return NULL;
}
