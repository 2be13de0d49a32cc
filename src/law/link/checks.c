#include "law/link/checks.h"

#include "core/algebra.h"
#include "law/link/scale.h"
#include "law/link/units.h"

#include <math.h>

enum { TRIALS = 32, ROWS = TRIALS * IFIT_MAX_LINKS };

/* The step of the slopes, and the share of one that must be left beside the others. */
static const double slope_step = 1e-5, independent_share = 1e-7;

static bool is_coefficient(const ifit_links *links, int name) {
  return links->meanings[name].id.slot >= links->plain->parameter_count;
}

static bool reject_names(const ifit_links *links, const ifit_bound_link *link, const char *reason,
                         const ifit_contact *blank, ifit_error *error) {
  ifit_text names = {0};
  for (int name = 0; name < links->set->name_count; name++)
    if (link->typed->uses[name] && is_coefficient(links, name) &&
        isnan(blank->base[links->meanings[name].id.slot]))
      ifit_text_join(&names, ", ", links->set->names[name]);
  if (names.length == 0)
    (void)ifit_reject(error, "it holds no condition and no parameter; to hold a value, use --fix");
  else
    (void)ifit_reject(error,
                      "unknown column? The data have no column or constant named %s. Such names "
                      "are free parameters, but %s. Check the spelling, give a constant with "
                      "--condition, or hold a name with --fix. The columns are: %s",
                      ifit_text_view(&names), reason,
                      links->set->columns ? links->set->columns : "none");
  ifit_text_free(&names);
  return ifit_link_blame(link->typed, error);
}

/* Whether it holds a condition, a parameter, or a name that another link holds too. */
static bool is_anchored(const ifit_links *links, const ifit_bound_link *link) {
  for (int name = 0; name < links->set->name_count; name++)
    for (const ifit_bound_link *other = links->items; other < links->items + links->count; other++)
      if (link->typed->uses[name] && other->typed->uses[name] &&
          (other != link || !is_coefficient(links, name)))
        return true;
  return false;
}

/* Conditions and parameters that vary more widely than the data's, so that only the links' own form
 * can make two coefficients act alike. */
static void vary(const ifit_links *links, int trial, double *values) {
  for (int name = 0; name < links->set->name_count; name++) {
    const double share = fmod((trial + 1) * sqrt(M_PI + name), 1);
    const int c = links->meanings[name].condition;
    if (c >= 0) {
      const ifit_range range = links->set->conditions[c].range;
      values[name] = share < 0.5 ? range.low : range.high;
      values[name] +=
          trial % 4 ? (fmod(7 * share, 1) - 0.4) * (range.high != 0 ? range.high : 1) : 0;
    } else if (!is_coefficient(links, name)) {
      values[name] *= 0.5 + share;
    }
  }
}

/* How each link changes with one coefficient, as a share of its value, in each trial. */
static void find_slopes(const ifit_contact *sample, int name, double *slopes) {
  const ifit_links *links = sample->law->links;
  for (int trial = 0; trial < TRIALS; trial++) {
    double values[IFIT_MAX_LINK_NAMES];
    ifit_link_values(sample, NULL, values);
    vary(links, trial, values);
    const double middle = values[name];
    for (int i = 0; i < links->count; i++) {
      double at[3];
      for (int side = 0; side < 3; side++) {
        values[name] = middle * (1 + (side - 1) * slope_step);
        at[side] = ifit_expr_value(links->items[i].typed->expr, values);
      }
      const double slope = (at[2] - at[0]) / at[1];
      *slopes++ = isfinite(slope) ? slope : 0;
    }
  }
}

/* The first free coefficient whose slopes are a combination of the earlier ones', or -1. */
static int redundant_name(const ifit_contact *blank, double (*basis)[ROWS]) {
  const ifit_links *links = blank->law->links;
  const size_t rows = (size_t)TRIALS * (size_t)links->count;
  ifit_contact sample = ifit_sample_contact(blank, 0);
  for (int slot = links->plain->parameter_count; slot < links->law.parameter_count; slot++)
    if (isnan(blank->base[slot]))
      sample.base[slot] *=
          ifit_coefficient_scale(&sample, blank, slot) / fmax(1, links->stretch[slot]);
  int count = 0;
  for (int name = 0; name < links->set->name_count; name++) {
    if (!is_coefficient(links, name) || !isnan(blank->base[links->meanings[name].id.slot]))
      continue;
    double *own = basis[count];
    find_slopes(&sample, name, own);
    const double whole = sqrt(ifit_dot(own, own, rows));
    for (int earlier = 0; earlier < count; earlier++) {
      const double along = ifit_dot(own, basis[earlier], rows);
      for (size_t i = 0; i < rows; i++)
        own[i] -= along * basis[earlier][i];
    }
    const double left = sqrt(ifit_dot(own, own, rows));
    if (left < independent_share * whole)
      return name;
    for (size_t i = 0; i < rows && left > 0; i++)
      own[i] /= left;
    count += left > 0;
  }
  return -1;
}

bool ifit_links_check(const ifit_contact *blank, ifit_error *error) {
  const ifit_links *links = blank->law->links;
  for (const ifit_bound_link *link = links->items; link < links->items + links->count; link++)
    if (!is_anchored(links, link))
      return reject_names(links, link, "then the link would depend on nothing", blank, error);
  double basis[IFIT_MAX_PARAMETERS][ROWS];
  const int redundant = redundant_name(blank, basis);
  for (const ifit_bound_link *link = links->items; link < links->items + links->count; link++)
    if (redundant >= 0 && link->typed->uses[redundant])
      return reject_names(links, link, "no data could tell these apart", blank, error);
  /* The units must agree at any exponents, and are easiest to read at Hertz's. */
  ifit_contact hertz = *blank;
  for (int slot = 0; slot < links->plain->parameter_count; slot++)
    if (links->parameters[slot].nature == IFIT_EXPONENT && isnan(hertz.base[slot]))
      hertz.base[slot] = 1.5;
  const ifit_contact usual = ifit_sample_contact(&hertz, 0), any = ifit_sample_contact(blank, 0);
  ifit_link_unit units[IFIT_MAX_LINK_NAMES];
  return ifit_link_units(&usual, units, error) && ifit_link_units(&any, units, error);
}
