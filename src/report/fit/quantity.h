/* One measured quantity of an experiment and its fit, as arrays. */
#ifndef IFIT_REPORT_FIT_QUANTITY_H
#define IFIT_REPORT_FIT_QUANTITY_H

#include "report/fit/chapter.h"

/* The lines of a cycle with more strokes than this crowd together. */
enum { IFIT_FEW_STROKES = 6 };

typedef struct {
  size_t count;
  const double *at, *value, *low, *high;
} ifit_curve;

/* Arrays that the result lacks are NULL. */
typedef struct {
  const char *name, *unit, *axis, *axis_unit;
  bool by_speed; /* one point an impact; otherwise the points are a record, in order */
  bool is_loop;  /* residuals are scaled distances, in percent, with the sign of the force's */
  size_t count;
  const double *at, *measured, *fitted, *residual, *line, *sd, *at_sd, *mass, *gravity;
  ifit_curve curve;
} ifit_readings;

/* Takes at most `most` points, evenly. The counts are 0 if memory runs out. */
ifit_readings ifit_readings_of(const json_t *json, size_t most, ifit_arena *arena);
ifit_curve ifit_curve_of(const json_t *quantity, ifit_arena *arena);

/* A robust loss gives a point this many deviations out a third of its weight, or less. */
enum { IFIT_OUTLYING = 4 };

/* Marks and counts the impacts that a robust loss all but ignored. */
size_t ifit_find_outliers(const ifit_chapter *c, const json_t *experiment, const ifit_readings *q,
                          bool *outliers, ifit_arena *arena);

/* How well one of an experiment's `rmse` entries is met. */
typedef struct {
  const char *name, *unit;
  double rms;
  double share;       /* of the quantity's size: its mean, or a record's range */
  double core_share;  /* the same without the outliers, or NaN if there are none */
  double over_sd;     /* the rms in stated standard deviations, or NaN */
  double over_spread; /* for impacts, the rms over that about their mean; else NaN */
  bool testable, patterned;
} ifit_match;

ifit_match ifit_match_of(ifit_chapter *c, const json_t *experiment, const char *name);

/* experiments.c. The file's name and sheet, with its folder only if that tells it from another. */
const char *ifit_experiment_title(ifit_chapter *c, size_t index);

typedef void ifit_plotter(ifit_chapter *c, size_t experiment, size_t quantity);

/* Plots every quantity, if `introduced` after its experiment's conditions and rows set aside. */
void ifit_plot_experiments(ifit_chapter *c, ifit_plotter *plot, bool introduced);

/* figures.c. The figures of a quantity: for the chapter's law, or for all the laws of a comparison.
 */
ifit_plotter ifit_plot_quantity, ifit_plot_laws;

#endif
