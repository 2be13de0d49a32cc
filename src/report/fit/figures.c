/* The figures of the data: with one law above its residuals, or with all of a comparison. */
#include "report/fit/plot.h"

#include <math.h>
#include <string.h>

enum { LAW = 1 };

static void add_band(ifit_plot *p) {
  const ifit_curve *curve = &p->q.curve;
  if (!curve->low || !curve->high)
    return;
  ifit_series band = {IFIT_BAND,
                      "95% band",
                      LAW,
                      .count = curve->count,
                      .x = curve->at,
                      .low = curve->low,
                      .high = curve->high,
                      .secondary = true};
  ifit_plot_add(p, band);
  double *below = IFIT_NEW(&p->arena, double, curve->count),
         *above = IFIT_NEW(&p->arena, double, curve->count);
  for (size_t i = 0; i < curve->count && !p->arena.failed; i++) {
    below[i] = curve->low[i] - curve->value[i];
    above[i] = curve->high[i] - curve->value[i];
  }
  band.panel = 1;
  band.unlisted = true;
  band.low = below;
  band.high = above;
  if (strcmp(p->q.axis, "displacement") != 0)
    ifit_plot_add(p, band);
}

static void add_rows_set_aside(ifit_plot *p) {
  const json_t *aside = json_object_get(p->json, "set_aside");
  ifit_plot_add(
      p, (ifit_series){IFIT_POINTS, "set aside", IFIT_GREY,
                       .count = json_array_size(json_object_get(aside, "at")),
                       .x = ifit_numbers_at(aside, "at", 1, &p->arena),
                       .y = ifit_numbers_at(aside, "measured", 1, &p->arena),
                       .details = {{"line", "", ifit_numbers_at(aside, "line", 1, &p->arena)}},
                       .crossed = true, .secondary = true});
}

/* Cycles lie on top of one another, so they are also shown one after the other. */
static void plot_in_order(ifit_chapter *c, size_t experiment, size_t quantity) {
  ifit_plot p;
  ifit_plot_begin(&p, c, experiment, quantity);
  ifit_text_free(&p.caption);
  ifit_text_add(&p.caption, "The same points in the order of the record.");
  p.figure.name = ifit_figure_name(c, "force in order");
  p.figure.x = (ifit_axis){"line of the file", .whole = true};
  p.figure.y[1] = (ifit_axis){"residual", p.q.unit, .centred = true, .height = 0.36};
  p.q.at = p.q.line;
  p.q.line = NULL;
  ifit_plot_measurements(&p);
  p.q.axis = p.figure.x.name;
  ifit_plot_add(&p, ifit_plot_curve(&p, &(ifit_curve){p.q.count, p.q.at, p.q.fitted},
                                    p.validates ? "prediction" : "fit", LAW));
  ifit_plot_finish(&p);
}

void ifit_plot_quantity(ifit_chapter *c, size_t experiment, size_t quantity) {
  ifit_plot p;
  ifit_plot_begin(&p, c, experiment, quantity);
  const ifit_readings *q = &p.q;
  const char *label = p.validates ? "prediction" : "fit";
  p.figure.name = ifit_figure_name(c, p.figure.name);
  p.figure.y[1] = (ifit_axis){q->is_loop ? "distance" : "residual", q->is_loop ? "%" : q->unit,
                              .centred = true, .height = 0.36};
  ifit_text_add(&p.caption, q->is_loop ? " Below, each point's distance from the law's loop, with "
                                         "both axes scaled to the measured loop."
                                       : " Below, measured less fitted.");
  ifit_text_add(&p.caption, p.figure.width == IFIT_FULL_WIDTH
                                ? " The line starts afresh from each measured apex."
                                : "");
  ifit_text_add(&p.caption, q->sd || q->at_sd ? " Bars are the stated standard deviations." : "");
  add_band(&p);
  ifit_plot_add(&p, (ifit_series){IFIT_LEVEL, NULL, LAW, 1, .count = 1, .y = (const double[]){0}});
  add_rows_set_aside(&p);
  if (q->mass || q->gravity) {
    ifit_plot_add(&p, (ifit_series){IFIT_POINTS, "fit at each row's loading", LAW,
                                    .count = q->count, .x = q->at, .y = q->fitted,
                                    .details = {{"line", "", q->line}}, .hollow = true});
    ifit_text_add(&p.caption, " The rows differ in loading, and the line is for a middle one.");
  }
  /* Sparse points go over the line, and a crowd beneath it. */
  const bool sparse = !q->is_loop && q->count < (p.figure.width == IFIT_FULL_WIDTH ? 600 : 100);
  if (sparse)
    ifit_plot_add(&p, ifit_plot_curve(&p, &q->curve, label, LAW));
  ifit_plot_measurements(&p);
  if (!sparse)
    ifit_plot_add(&p, ifit_plot_curve(&p, &q->curve, label, LAW));
  const double strokes = ifit_number_at(p.experiment, "strokes");
  /* Among many cycles, only the first shows the direction. */
  if (strokes > IFIT_FEW_STROKES)
    ifit_plot_add(&p, (ifit_series){IFIT_LINE, "first cycle",
                                    .count = (size_t)(2 * (double)q->count / strokes), .x = q->at,
                                    .y = q->measured, .arrows = true});
  const bool cycles = strokes > 0 && q->line;
  ifit_plot_finish(&p);
  if (cycles)
    plot_in_order(c, experiment, quantity);
}

void ifit_plot_laws(ifit_chapter *c, size_t experiment, size_t quantity) {
  const json_t *ranking = json_object_get(c->comparison, "ranking");
  ifit_plot p;
  ifit_plot_begin(&p, c, experiment, quantity);
  p.figure.name = ifit_phrase(c, "laws %s", p.figure.name);
  p.figure.y[0].height = 1.25;
  p.q.fitted = NULL;
  ifit_plot_measurements(&p);
  /* The colours are the laws'. */
  for (ifit_series *s = p.series; s < p.series + p.figure.count; s++)
    s->style = (p.q.count > 60 && s->mark == IFIT_POINTS) || s->crossed ? IFIT_GREY : IFIT_INK;
  if (p.q.mass || p.q.gravity)
    ifit_text_add(&p.caption, " The rows differ in loading, and the lines are for a middle one.");
  for (size_t i = 0; i < json_array_size(ranking); i++) {
    const json_t *fit = json_array_get(ranking, i);
    const ifit_curve curve =
        ifit_curve_of(ifit_stored_quantity(fit, experiment, quantity), &p.arena);
    ifit_series line = ifit_plot_curve(&p, &curve, ifit_fit_label(fit), (int)i + 1);
    line.arrows &= i == 0;
    ifit_plot_add(&p, line);
  }
  ifit_plot_finish(&p);
}
