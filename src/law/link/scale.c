#include "law/link/scale.h"

#include "expr/solve.h"
#include "law/link/units.h"

#include <math.h>

/* A stretched coefficient of 1 changes its link by this share, at an end of the data. */
static const double large_share = 0.5;

/* The step that finds its slope, and the most that a scale is stretched or shrunk. */
static const double slope_step = 1e-4, most_stretch = 1e4;

static int name_of(const ifit_links *links, int slot) {
  return ifit_link_name(links->set, links->parameters[slot].physical);
}

static void sizes_of(const ifit_contact *contact, const ifit_contact *blank, double *sizes) {
  ifit_contact known = *contact;
  const ifit_links *links = contact->law->links;
  for (int slot = links->plain->parameter_count; slot < links->law.parameter_count; slot++)
    known.base[slot] = blank->base[slot];
  ifit_link_sizes(&known, sizes);
}

double ifit_coefficient_scale(const ifit_contact *contact, const ifit_contact *blank, int slot) {
  const ifit_links *links = contact->law->links;
  double sizes[IFIT_MAX_LINK_NAMES];
  sizes_of(contact, blank, sizes);
  const double scale = sizes[name_of(links, slot)] * links->stretch[slot];
  return scale > 0 && isfinite(scale) ? scale : 1;
}

ifit_contact ifit_sample_contact(const ifit_contact *blank, int variant) {
  ifit_contact sample = *blank;
  const ifit_law *law = blank->law;
  sample.radius = blank->radius > 0 ? blank->radius : 1;
  for (int slot = 0; slot < law->parameter_count; slot++) {
    const double number = 0.2 + 0.6 * fmod((slot + 1) * (variant + 1) * M_SQRT2 * M_PI, 1);
    const ifit_parameter *parameter = &law->parameters[slot];
    if (isnan(sample.base[slot]))
      sample.base[slot] =
          number + (parameter->nature == IFIT_EXPONENT || parameter->above_stiffness);
  }
  return sample;
}

/* The link's value with one condition changed, over its value at the centre. */
static double ratio_at(const ifit_bound_link *link, double *values, double target, int condition,
                       double there) {
  if (link->level >= 0)
    values[link->level] = ifit_expr_solve(link->typed->expr, link->level, target, values);
  const double central = values[condition], at_centre = ifit_expr_value(link->typed->expr, values);
  values[condition] = there;
  const double ratio = ifit_expr_value(link->typed->expr, values) / at_centre;
  values[condition] = central;
  return ratio;
}

/* The most that the link changes at an end of the data, for each `size` of one coefficient. */
static double leverage(const ifit_contact *neutral, const ifit_bound_link *link, int name,
                       double size) {
  const ifit_links *links = neutral->law->links;
  const double target = ifit_contact_value(neutral, link->target.slot, link->target.form);
  double values[IFIT_MAX_LINK_NAMES], most = 0;
  ifit_link_values(neutral, NULL, values);
  for (int c = 0; c < 2 * links->set->condition_count; c++) {
    const ifit_condition *condition = &links->set->conditions[c / 2];
    const int varied = ifit_link_name(links->set, condition->name);
    const double end = c % 2 ? condition->range.high : condition->range.low;
    if (varied < 0)
      continue;
    values[name] = slope_step * size;
    const double moved = ratio_at(link, values, target, varied, end);
    values[name] = 0;
    most = fmax(most, fabs(moved / ratio_at(link, values, target, varied, end) - 1) / slope_step);
  }
  return most;
}

void ifit_stretch_coefficients(ifit_links *links, const ifit_contact *sample) {
  const ifit_contact blank = ifit_blank_contact(&links->law, 1);
  double sizes[IFIT_MAX_LINK_NAMES];
  sizes_of(sample, &blank, sizes);
  ifit_contact neutral = *sample;
  bool is_slope[IFIT_MAX_PARAMETERS] = {0};
  for (int slot = links->plain->parameter_count; slot < links->law.parameter_count; slot++) {
    const int name = name_of(links, slot);
    is_slope[slot] = !ifit_link_levelled_by(&links->law, slot);
    for (const ifit_bound_link *link = links->items; link < links->items + links->count; link++)
      is_slope[slot] &= !link->typed->uses[name] || !ifit_expr_shuns_zero(link->typed->expr, name);
    neutral.base[slot] = is_slope[slot] ? 0 : sizes[name];
  }
  for (int slot = links->plain->parameter_count; slot < links->law.parameter_count; slot++) {
    const int name = name_of(links, slot);
    double most = 0;
    for (int i = 0; i < links->count && is_slope[slot]; i++)
      most = fmax(most, leverage(&neutral, &links->items[i], name, sizes[name]));
    const double stretch = large_share / most;
    links->stretch[slot] = stretch < most_stretch && stretch > 1 / most_stretch ? stretch : 1;
  }
}

bool ifit_is_factor(const ifit_contact *contact, int slot) {
  const ifit_bound_link *link = ifit_link_levelled_by(contact->law, slot);
  if (!link)
    return false;
  double values[IFIT_MAX_LINK_NAMES];
  ifit_link_values(contact, NULL, values);
  values[link->level] = 0;
  const double without = ifit_expr_value(link->typed->expr, values);
  return without == 0 || isinf(without);
}
