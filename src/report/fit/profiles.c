#include "report/fit/profiles.h"

#include "core/statistics.h"
#include "result/residuals.h"

#include <math.h>
#include <string.h>

typedef struct {
  size_t count;
  double *value, *rise;
} profile;

/* The part that lies below `top`, and one point more on each side, sets the range. */
static ifit_axis profile_axis(const profile *p, double top, double best, const double *ends) {
  const double margin = 0.06;         /* of the range, at each end */
  const double logarithmic_span = 20; /* as for IFIT_LOG_IF_WIDE */
  size_t first = 0, last = p->count - 1;
  while (first + 1 < last && !(p->rise[first + 1] <= top))
    first++;
  while (last > first + 1 && !(p->rise[last - 1] <= top))
    last--;
  const double least = fmin(ends[0], p->value[first]), high = fmax(ends[1], p->value[last]);
  /* A profile that runs through many decades has its point at 0 drawn at the left edge. */
  const double low = least == 0 && best > 0 && high > 1e3 * best ? best / sqrt(high / best) : least;
  if (low > 0 && high > logarithmic_span * low)
    return (ifit_axis){.scale = IFIT_LOG_AXIS,
                       .low = low / pow(high / low, margin),
                       .high = high * pow(high / low, margin)};
  return (ifit_axis){.low = low - margin * (high - low), .high = high + margin * (high - low)};
}

/* The root of the rise is nearly straight between points, and exactly so for a parabola. */
static profile smoothed(const ifit_report_writer *w, const profile *p, const ifit_axis *axis) {
  enum { PARTS = 6 };
  const bool logarithmic = axis->scale == IFIT_LOG_AXIS;
  const size_t count = PARTS * (p->count - 1) + 1;
  profile fine = {0, IFIT_NEW(w->arena, double, count), IFIT_NEW(w->arena, double, count)};
  for (; fine.count < count && !w->arena->failed; fine.count++) {
    const size_t i = fine.count / PARTS - (fine.count + 1 == count);
    const double share = (double)fine.count / PARTS - (double)i, to = p->value[i + 1];
    const double from = logarithmic && p->value[i] == 0 ? fmin(axis->low, to) : p->value[i];
    fine.value[fine.count] =
        logarithmic && from > 0 ? from * pow(to / from, share) : from + share * (to - from);
    fine.rise[fine.count] =
        pow((1 - share) * sqrt(fmax(0, p->rise[i])) + share * sqrt(fmax(0, p->rise[i + 1])), 2);
  }
  return fine;
}

static const ifit_profile_result *profile_named(const ifit_region_result *region,
                                                const char *name) {
  for (size_t i = 0; i < region->profile_count; i++)
    if (strcmp(region->profiles[i].name, name) == 0)
      return &region->profiles[i];
  return NULL;
}

static void add_profile(const ifit_report_writer *w, const ifit_parameter_result *parameter,
                        double threshold) {
  const char *name = parameter->name;
  const ifit_profile_result *found = profile_named(w->fit->inference.region, name);
  if (!found || found->count < 2)
    return;
  const profile p = {found->count, ifit_finite_copy(found->value, found->count, w->arena),
                     ifit_finite_copy(found->rise, found->count, w->arena)};
  if (!p.value || !p.rise)
    return;
  const double best = ifit_finite_or_nan(parameter->estimate.value);
  const double ends[] = {ifit_finite_or_nan(parameter->estimate.interval.low),
                         ifit_finite_or_nan(parameter->estimate.interval.high)};
  const double top = 1.6 * threshold;
  ifit_axis axis = profile_axis(&p, top, best, ends);
  axis.name = name;
  axis.unit = parameter->unit;
  axis.symbolic = true;
  const profile fine = smoothed(w, &p, &axis);
  /* The best fit has a marker of its own. */
  for (size_t i = 0; i < p.count; i++)
    if (p.rise[i] == 0 && fabs(p.value[i] - best) <= 1e-9 * fabs(best))
      p.rise[i] = NAN;
  const char *level = ifit_phrase(w->arena, "%g%% level", 100 * w->fit->level);
  const bool linear = parameter->estimate.method == IFIT_BY_LINEAR;
  const ifit_series series[] = {{IFIT_LEVEL, level, IFIT_GREY, .count = 1, .y = &threshold,
                                 .dash = IFIT_DASHED, .unlisted = true},
                                {IFIT_UPRIGHT, "interval", IFIT_GREY, .count = 2, .x = ends,
                                 .dash = IFIT_DOTTED, .unlisted = true},
                                {IFIT_LINE, "profile", 2, .count = fine.count, .x = fine.value,
                                 .y = fine.rise, .dash = IFIT_SOLID, .unlisted = true},
                                {IFIT_POINTS, "refitted", .count = linear ? 0 : p.count,
                                 .x = p.value, .y = p.rise, .hollow = true, .unlisted = true},
                                {IFIT_POINTS, "best fit", 1, .count = 1, .x = &best,
                                 .y = (const double[]){0}, .unlisted = true}};
  const char *caption =
      ifit_phrase(w->arena, "Profile of %s%s.", name, linear ? ", by linear approximation" : "");
  const ifit_figure figure = {
      .name = ifit_figure_name(w, ifit_phrase(w->arena, "profile %s", name)),
      .caption = caption,
      .width = IFIT_THIRD_WIDTH,
      .x = axis,
      .y = {{"rise in χ²", .low = -0.08 * threshold, .high = top, .height = 0.8}},
      .series = series,
      .count = IFIT_COUNT(series)};
  ifit_page_figure(w->page, &figure);
}

void ifit_add_profiles(const ifit_report_writer *w) {
  const ifit_region_result *region = w->fit->inference.region;
  if (!region || region->profile_count == 0) {
    ifit_page_note(w->page, "There are no profiles; --uncertainty profile computes them.");
    return;
  }
  /* A stored result may lack its own: it is then the point of χ² with one degree of freedom. */
  const double threshold =
      region->threshold > 0 ? region->threshold : ifit_chi_squared_quantile(w->fit->level, 1);
  ifit_heading(w, 1, "Profiles");
  ifit_page_note(w->page,
                 "A profile shows how much worse the fit gets when one parameter is moved from its "
                 "best value (the square) and "
                 "the others are fitted again (circles). The %g%% interval is dotted, and a rise "
                 "in χ² of %.3g dashed. "
                 "On a side where the profile never rises so far, the data set no limit.",
                 100 * w->fit->level, threshold);
  const ifit_parameter_list *physical = &w->fit->parameters[IFIT_PHYSICAL];
  const ifit_parameter_list *base = &w->fit->parameters[IFIT_BASE];
  bool any = false;
  for (size_t i = 0; i < physical->count; i++) {
    any |= profile_named(region, physical->items[i].name) != NULL;
    add_profile(w, &physical->items[i], threshold);
  }
  /* A comparison has many laws to get through, so one form of the parameters will do. */
  if (any && w->result->comparison)
    return;
  for (size_t i = 0; i < base->count; i++)
    if (!ifit_parameter_in(physical, base->items[i].name))
      add_profile(w, &base->items[i], threshold);
}
