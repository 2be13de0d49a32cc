/* How sure the fit is: the search, the profiles, the correlations and other optima. */
#include "io/json.h"
#include "report/fit/chapter.h"

#include <math.h>
#include <string.h>

static void add_search(ifit_chapter *c) {
  const json_t *solver = json_object_get(c->fit, "solver");
  const double starts = ifit_number_at(solver, "starts"),
               reached = ifit_number_at(solver, "reached");
  const char *ending = json_is_true(json_object_get(c->fit, "unfinished"))  ? "was interrupted"
                       : json_is_true(json_object_get(solver, "converged")) ? "converged"
                                                                            : "did not converge";
  ifit_page_paragraph(c->page, "The search %s after %.0f evaluations. %s", ending,
                      ifit_number_at(solver, "evaluations"),
                      isnan(reached)
                          ? ifit_phrase(c, "It had %.0f starts.", starts)
                          : ifit_phrase(c, "%.0f of its %.0f starts reached this optimum%s.",
                                        reached, starts,
                                        reached <= 1 && starts > 1
                                            ? ", so a better one may exist: try another --seed"
                                            : ""));
}

typedef struct {
  size_t count;
  double *value, *rise;
} profile;

/* The part that lies below `top`, and one point more on each side, sets the range. */
static ifit_axis profile_axis(const profile *p, double top, double best, const double *ends) {
  size_t first = 0, last = p->count - 1;
  while (first + 1 < last && !(p->rise[first + 1] <= top))
    first++;
  while (last > first + 1 && !(p->rise[last - 1] <= top))
    last--;
  const double least = fmin(ends[0], p->value[first]), high = fmax(ends[1], p->value[last]);
  /* A profile that runs through many decades has its point at 0 drawn at the left edge. */
  const double low = least == 0 && best > 0 && high > 1e3 * best ? best / sqrt(high / best) : least;
  if (low > 0 && high > 20 * low)
    return (ifit_axis){.scale = IFIT_LOG_AXIS,
                       .low = low / pow(high / low, 0.06),
                       .high = high * pow(high / low, 0.06)};
  return (ifit_axis){.low = low - 0.06 * (high - low), .high = high + 0.06 * (high - low)};
}

/* The root of the rise is nearly straight between points, and exactly so for a parabola. */
static profile smoothed(ifit_chapter *c, const profile *p, const ifit_axis *axis) {
  enum { PARTS = 6 };
  const bool logarithmic = axis->scale == IFIT_LOG_AXIS;
  const size_t count = PARTS * (p->count - 1) + 1;
  profile fine = {0, IFIT_NEW(&c->arena, double, count), IFIT_NEW(&c->arena, double, count)};
  for (; fine.count < count && !c->arena.failed; fine.count++) {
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

static void add_profile(ifit_chapter *c, const char *name, const json_t *json, double threshold) {
  const json_t *parameter = ifit_parameter_named(c, name);
  const profile p = {json_array_size(json_object_get(json, "value")),
                     ifit_numbers_at(json, "value", 1, &c->arena),
                     ifit_numbers_at(json, "rise", 1, &c->arena)};
  const double *ends = ifit_numbers_at(parameter, "interval", 1, &c->arena),
               best = ifit_number_at(parameter, "value");
  if (!p.value || !p.rise || !ends || p.count < 2)
    return;
  const double top = 1.6 * threshold;
  ifit_axis axis = profile_axis(&p, top, best, ends);
  axis.name = name;
  axis.unit = ifit_json_text(parameter, "unit");
  axis.symbolic = true;
  const profile fine = smoothed(c, &p, &axis);
  /* The best fit has a marker of its own. */
  for (size_t i = 0; i < p.count; i++)
    p.rise[i] = p.rise[i] == 0 && fabs(p.value[i] - best) <= 1e-9 * fabs(best) ? NAN : p.rise[i];
  const bool linear = strcmp(ifit_json_text(parameter, "method"), "linear") == 0;
  const ifit_series series[] = {{IFIT_LEVEL, "95% level", IFIT_GREY, .count = 1, .y = &threshold,
                                 .dash = IFIT_DASHED, .unlisted = true},
                                {IFIT_UPRIGHT, "interval", IFIT_GREY, .count = 2, .x = ends,
                                 .dash = IFIT_DOTTED, .unlisted = true},
                                {IFIT_LINE, "profile", 2, .count = fine.count, .x = fine.value,
                                 .y = fine.rise, .dash = IFIT_SOLID, .unlisted = true},
                                {IFIT_POINTS, "refitted", .count = linear ? 0 : p.count,
                                 .x = p.value, .y = p.rise, .hollow = true, .unlisted = true},
                                {IFIT_POINTS, "best fit", 1, .count = 1, .x = &best,
                                 .y = (const double[]){0}, .unlisted = true}};
  ifit_page_figure(c->page, &(ifit_figure){ifit_figure_name(c, ifit_phrase(c, "profile %s", name)),
                                           ifit_phrase(c, "Profile of %s%s.", name,
                                                       linear ? ", by linear approximation" : ""),
                                           IFIT_THIRD_WIDTH,
                                           axis,
                                           {{"rise in χ²", .low = -0.08 * threshold, .high = top,
                                             .height = 0.8}},
                                           series,
                                           IFIT_COUNT(series)});
}

static void add_profiles(ifit_chapter *c, const json_t *inference) {
  json_t *profiles = json_object_get(inference, "profiles"),
         *physical = json_object_get(c->fit, "parameters"), *parameter = NULL;
  const double stated = ifit_number_at(inference, "threshold"),
               threshold = stated > 0 ? stated : 3.84;
  const char *name = NULL;
  if (json_object_size(profiles) == 0) {
    ifit_page_note(c->page, "There are no profiles; --uncertainty profile computes them.");
    return;
  }
  ifit_heading(c, 1, "Profiles");
  ifit_page_note(c->page,
                 "A profile shows how much worse the fit gets when one parameter is moved from its "
                 "best value (the square) and "
                 "the others are fitted again (circles). The 95%% interval is dotted, and a rise "
                 "in χ² of %.3g dashed. "
                 "On a side where the profile never rises so far, the data set no limit.",
                 threshold);
  bool any = false;
  json_object_foreach(physical, name, parameter) {
    any |= json_object_get(profiles, name) != NULL;
    add_profile(c, name, json_object_get(profiles, name), threshold);
  }
  /* A comparison has many laws to get through, so one form of the parameters will do. */
  json_object_foreach(json_object_get(c->fit, "base"), name,
                      parameter) if (!json_object_get(physical, name) && !(any && c->comparison))
      add_profile(c, name, json_object_get(profiles, name), threshold);
}

/* The depth of the tint shows the size in grey print too. */
static void add_coefficient(ifit_text *html, double value) {
  if (isnan(value)) {
    ifit_text_add(html, "<td>–");
    return;
  }
  ifit_text_printf(html, "<td style=\"background:rgba(%s,%.2f)\">%s%.2f",
                   value < 0 ? "213,94,0" : "0,114,178", 0.5 * fmin(1, value * value),
                   value <= -0.005 ? IFIT_MINUS : "", fabs(value));
}

static void add_name(ifit_text *html, const json_t *names, size_t index) {
  ifit_text_add(html, "<th>");
  ifit_typeset_symbols(html, json_string_value(json_array_get(names, index)), IFIT_AS_HTML);
}

static void add_correlations(ifit_chapter *c, const json_t *correlation) {
  const json_t *names = json_object_get(correlation, "names"),
               *matrix = json_object_get(correlation, "matrix");
  const size_t count = json_array_size(names);
  if (count < 2)
    return;
  ifit_heading(c, 1, "Correlations");
  ifit_text *html = ifit_page_markup(c->page);
  ifit_text_add(html, "<div class=\"table\"><table class=\"matrix\">");
  for (size_t row = 1; row < count; row++) {
    ifit_text_add(html, "\n<tr>");
    add_name(html, names, row);
    for (size_t column = 0; column < row; column++)
      add_coefficient(html, ifit_json_value(json_array_get(json_array_get(matrix, row), column)));
  }
  ifit_text_add(html, "\n<tr><th>");
  for (size_t column = 0; column + 1 < count; column++)
    add_name(html, names, column);
  ifit_text_add(html, "</table></div>\n");
  ifit_page_note(
      c->page, "Near +1 or " IFIT_MINUS
               "1, two parameters can stand in for each other, so use their values only together. "
               "A dash marks a pair whose correlation is not defined.");
}

static void add_optima(ifit_chapter *c, const json_t *optima) {
  enum { MOST_SHOWN = 3 };
  static const char *const headings[] = {"Parameter", "Best", "Other", "Other", "Other"};
  const size_t count = json_array_size(optima) < MOST_SHOWN ? json_array_size(optima) : MOST_SHOWN;
  if (count == 0)
    return;
  ifit_heading(c, 1, "Other optima");
  ifit_page_paragraph(c->page, "These values, in SI, fit about as well%s.",
                      count < json_array_size(optima) ? ", and result.json lists more" : "");
  ifit_page_table(c->page, headings, 2 + count, "lr");
  const char *name = NULL;
  json_t *parameter = NULL;
  json_object_foreach(json_object_get(c->fit, "parameters"), name, parameter) {
    ifit_typeset_symbols(ifit_page_markup_cell(c->page), name, IFIT_AS_HTML);
    ifit_page_number_cell(c->page, ifit_number_at(parameter, "value"), 3);
    for (size_t i = 0; i < count; i++)
      ifit_page_number_cell(
          c->page, ifit_number_at(json_object_get(json_array_get(optima, i), "parameters"), name),
          3);
  }
  ifit_page_cell(c->page, "rise in χ²");
  for (size_t i = 0; i <= count; i++)
    ifit_page_number_cell(
        c->page,
        i == 0 ? 0 : round(100 * ifit_number_at(json_array_get(optima, i - 1), "rise")) / 100, 2);
}

void ifit_add_inference(ifit_chapter *c) {
  const json_t *inference = json_object_get(c->fit, "inference");
  ifit_heading(c, 0, "How sure the fit is");
  add_search(c);
  add_profiles(c, inference);
  add_correlations(c, json_object_get(inference, "correlation"));
  add_optima(c, json_object_get(inference, "optima"));
}
