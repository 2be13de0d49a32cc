#include "result/edits.h"

#include "result/model.h"

#include <math.h>

/* Storing a value and converting it between its forms changes it by less than this share. */
static const double rounding = 1e-6;

/* A step of the local view changes a value that it does not aim at by less than this share. */
static const double side_effect = 0.02;

static bool differs(double a, double b) {
  return fabs(a - b) > rounding * fmax(fabs(a), fabs(b));
}

static void include(ifit_range *range, ifit_list law, int slot) {
  if ((size_t)slot < law.count)
    *range = (ifit_range){fmin(range->low, law.values[slot]), fmax(range->high, law.values[slot])};
}

/* Without the region's centre, the laws around it show where that was. A parameter moves far only
 * with its own coordinate, so with two or more, some step of the local view leaves it in place. */
static bool is_among_stored_laws(const ifit_region_result *region, int slot, double base) {
  ifit_range range = {INFINITY, -INFINITY};
  const size_t steps = region->local ? region->local->count : 0;
  for (size_t j = 0; j < steps; j++)
    include(&range, region->local->laws[j], slot);
  for (size_t i = 0; steps < 2 && i < region->axis_end_count; i++)
    include(&range, region->axis_ends[i].law, slot);
  const double slack = side_effect * fabs(base);
  return range.low > range.high || (base >= range.low - slack && base <= range.high + slack);
}

static bool shows_edit(const ifit_fit_result *fit, const ifit_contact *contact, int slot) {
  const ifit_region_result *region = fit->inference.region;
  const double base = contact->base[slot];
  if (differs(base, ifit_fit_value(fit, contact->law, slot, IFIT_BASE)))
    return true;
  return (size_t)slot < region->centre.count ? differs(base, region->centre.values[slot])
                                             : !is_among_stored_laws(region, slot, base);
}

const char *ifit_edited_parameter(const ifit_fit_result *fit, const ifit_law *law) {
  ifit_contact contact;
  ifit_error ignored;
  if (!fit->inference.region || !ifit_fit_contact(fit, law, "", &contact, &ignored))
    return NULL;
  /* An edit also shows in each value whose conversion needs the edited one, and those come later.
   */
  int order[IFIT_MAX_PARAMETERS];
  ifit_slot_order(law, order);
  for (int i = 0; i < law->parameter_count; i++)
    if (shows_edit(fit, &contact, order[i]))
      return law->parameters[order[i]].physical;
  return NULL;
}
