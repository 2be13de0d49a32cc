#include "report/fit/data_figures.h"

#include "report/fit/plot.h"
#include "report/labels.h"

enum { LAW_STYLE = 1, TRUTH_STYLE = 2 };

/* More points than these are a crowd: in a figure of half or full width, and behind many laws. */
enum { CROWD = 100, WIDE_CROWD = 600, CROWD_BEHIND_LAWS = 60 };

static ifit_axis residual_axis(const char *name, const char *unit) {
  return (ifit_axis){name, unit, .centred = true, .height = 0.36};
}

static const char *law_label(const ifit_plot *p) {
  return p->experiment->validates ? "prediction" : "fit";
}

/* Around the law's line, and around 0 among the residuals. */
static void add_band(ifit_plot *p, const ifit_series *line) {
  const ifit_law_curve *curve = &p->data->curve;
  if (!curve->low || !curve->high)
    return;
  ifit_series band = {IFIT_BAND,
                      ifit_phrase(&p->arena, "%g%% band", 100 * p->writer->fit->level),
                      LAW_STYLE,
                      .count = curve->count,
                      .x = line->x,
                      .low = ifit_finite_copy(curve->low, curve->count, &p->arena),
                      .high = ifit_finite_copy(curve->high, curve->count, &p->arena),
                      .secondary = true};
  const ifit_fit_result *fit = p->writer->fit;
  const bool own = ifit_specimen_of(&fit->specimens, (size_t)(p->experiment - fit->experiments));
  if (ifit_specimens_differ(&fit->specimens))
    ifit_text_add(&p->caption, own ? " The band is for this specimen."
                                   : " The band is for the typical specimen, and not a new one.");
  ifit_plot_add(p, band);
  if (ifit_plot_has_loops(p))
    return;
  double *below = IFIT_NEW(&p->arena, double, curve->count);
  double *above = IFIT_NEW(&p->arena, double, curve->count);
  for (size_t i = 0; i < curve->count && !p->arena.failed; i++) {
    below[i] = band.low[i] - line->y[i];
    above[i] = band.high[i] - line->y[i];
  }
  band.panel = 1;
  band.unlisted = true;
  band.low = below;
  band.high = above;
  ifit_plot_add(p, band);
}

static void add_rows_set_aside(ifit_plot *p) {
  const ifit_set_aside *rows = p->data->set_aside;
  if (!rows)
    return;
  const double *lines = ifit_line_numbers(rows->line, rows->count, &p->arena);
  ifit_plot_add(p, (ifit_series){IFIT_POINTS, "set aside", IFIT_GREY, .count = rows->count,
                                 .x = ifit_finite_copy(rows->at, rows->count, &p->arena),
                                 .y = ifit_finite_copy(rows->measured, rows->count, &p->arena),
                                 .details = {{"line", "", lines}}, .crossed = true,
                                 .secondary = true});
}

static void add_fit_of_each_row(ifit_plot *p) {
  const ifit_residuals *points = &p->points;
  ifit_plot_add(p, (ifit_series){IFIT_POINTS, "fit at each row's loading", LAW_STYLE,
                                 .count = points->count, .x = points->at, .y = points->fitted,
                                 .details = {{"line", "", points->line}}, .hollow = true});
  ifit_text_add(&p->caption,
                " The rows differ in loading or conditions, and the line is for middle ones.");
}

/* Among many cycles, only the first shows the direction. A cycle is two strokes. */
static void add_first_cycle(ifit_plot *p, size_t strokes) {
  ifit_plot_add(p, (ifit_series){IFIT_LINE, "first cycle", .count = 2 * p->points.count / strokes,
                                 .x = p->points.at, .y = p->points.measured, .arrows = true});
}

/* Cycles lie on top of one another, so they are also shown one after the other. */
static void plot_in_order(const ifit_report_writer *w, size_t experiment, size_t series) {
  ifit_plot p;
  ifit_plot_begin(&p, w, experiment, series);
  ifit_text_free(&p.caption);
  ifit_text_add(&p.caption, "The same points in the order of the record.");
  p.figure.name = ifit_figure_name(w, "force in order");
  p.figure.x = (ifit_axis){"line of the file", .whole = true};
  p.figure.y[1] = residual_axis("residual", p.data->unit);
  p.points.at = p.points.line;
  p.points.line = NULL;
  ifit_plot_measurements(&p);
  ifit_plot_add(&p, (ifit_series){IFIT_LINE, law_label(&p), LAW_STYLE, .count = p.points.count,
                                  .x = p.points.at, .y = p.points.fitted,
                                  .thin = ifit_has_many_cycles(&p.experiment->description)});
  ifit_plot_finish(&p);
}

static void add_true_curve(ifit_plot *p) {
  if (!p->data->true_curve)
    return;
  ifit_series line = ifit_plot_curve(p, p->data->true_curve, "the contact itself", TRUTH_STYLE);
  line.arrows = false;
  ifit_plot_add(p, line);
  ifit_text_add(&p->caption, " The fit is the contact as the rig records it.");
}

static void add_residual_panel(ifit_plot *p) {
  if (p->points.is_loop) {
    p->figure.y[1] = residual_axis("distance", "%");
    ifit_text_add(&p->caption, " Below, each point's distance from the law's loop, with both axes "
                               "scaled to the measured loop.");
  } else {
    p->figure.y[1] = residual_axis("residual", p->data->unit);
    ifit_text_add(&p->caption, " Below, measured less fitted.");
  }
}

void ifit_plot_fit(const ifit_report_writer *w, size_t experiment, size_t series) {
  static const double zero = 0;
  ifit_plot p;
  ifit_plot_begin(&p, w, experiment, series);
  const ifit_residuals *points = &p.points;
  const ifit_description *description = &p.experiment->description;
  p.figure.name = ifit_figure_name(w, p.figure.name);
  add_residual_panel(&p);
  if (p.is_trajectory && !description->bodies)
    ifit_text_add(&p.caption, " The line starts afresh from each measured apex.");
  if (points->sd || points->at_sd)
    ifit_text_add(&p.caption, " Bars are the stated standard deviations.");

  const ifit_series line = ifit_plot_curve(&p, &p.data->curve, law_label(&p), LAW_STYLE);
  add_band(&p, &line);
  ifit_plot_add(&p, (ifit_series){IFIT_LEVEL, NULL, LAW_STYLE, .panel = 1, .count = 1, .y = &zero});
  add_rows_set_aside(&p);
  if (ifit_rows_differ(p.data))
    add_fit_of_each_row(&p);
  /* Sparse points go over the line, and a crowd beneath it. */
  const bool sparse = !points->is_loop && points->count < (p.is_trajectory ? WIDE_CROWD : CROWD);
  if (sparse)
    ifit_plot_add(&p, line);
  ifit_plot_measurements(&p);
  if (!sparse)
    ifit_plot_add(&p, line);
  add_true_curve(&p);
  if (ifit_has_many_cycles(description))
    add_first_cycle(&p, description->cycle->strokes);
  ifit_plot_finish(&p);

  if (description->cycle && description->cycle->strokes > 0 && p.data->line)
    plot_in_order(w, experiment, series);
}

/* NULL if the fits of a stored comparison differ in their data. */
static const ifit_law_curve *curve_of(const ifit_fit_result *fit, size_t experiment,
                                      size_t series) {
  if (experiment >= fit->experiment_count)
    return NULL;
  const ifit_description *description = &fit->experiments[experiment].description;
  return series < description->series_count ? &description->series[series].curve : NULL;
}

void ifit_plot_laws(const ifit_report_writer *w, size_t experiment, size_t series) {
  ifit_plot p;
  ifit_plot_begin(&p, w, experiment, series);
  p.figure.name = ifit_phrase(w->arena, "laws %s", p.figure.name);
  p.figure.y[0].height = 1.25;
  p.points.fitted = NULL;
  ifit_plot_measurements(&p);
  /* The colours are the laws'. */
  for (ifit_series *s = p.series; s < p.series + p.figure.count; s++) {
    const bool crowd = s->mark == IFIT_POINTS && p.points.count > CROWD_BEHIND_LAWS;
    s->style = crowd || s->crossed ? IFIT_GREY : IFIT_INK;
  }
  if (ifit_rows_differ(p.data))
    ifit_text_add(&p.caption,
                  " The rows differ in loading or conditions, and the lines are for middle ones.");
  for (size_t i = 0; i < w->result->fit_count; i++) {
    const ifit_fit_result *fit = &w->result->fits[i];
    const ifit_law_curve *curve = curve_of(fit, experiment, series);
    if (!curve)
      continue;
    ifit_series line = ifit_plot_curve(&p, curve, ifit_fit_label(fit), (int)i + 1);
    line.arrows &= i == 0;
    ifit_plot_add(&p, line);
  }
  ifit_plot_finish(&p);
}
