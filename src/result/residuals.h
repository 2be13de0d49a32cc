/* The measurements of one quantity, and how far each is from the fitted law. */
#ifndef IFIT_RESULT_RESIDUALS_H
#define IFIT_RESULT_RESIDUALS_H

#include "result/fit.h"

/* Columns that the series lacks are NULL, and a number that is not finite is NaN. */
typedef struct {
  bool by_speed; /* one point an impact; otherwise the points are a record, in order */
  bool is_loop;
  size_t count;
  const double *at, *measured, *fitted, *line, *sd, *at_sd, *mass, *gravity;
  /* Measured less fitted. Of a loop: the scaled distance in percent, with that difference's sign.
   */
  const double *residual;
} ifit_residuals;

/* To judge more points of a series than this would cost time and change nothing. */
enum { IFIT_MOST_JUDGED = 20000 };

/* The first series of that name, or NULL. */
const ifit_data_series *ifit_series_named(const ifit_description *description, const char *name);

/* Takes at most `most` points, evenly. The count is 0 if memory runs out. */
ifit_residuals ifit_residuals_of(const ifit_data_series *series, size_t most, ifit_arena *arena);

/* Each residual, over its stated deviation if it has one, in units of the robust scatter of them
 * all. NULL if they have no scatter. */
const double *ifit_standardised_residuals(const ifit_residuals *points, ifit_arena *arena);

/* A robust loss gives a point this many deviations out a third of its weight, or less. */
enum { IFIT_OUTLIER_DEVIATIONS = 4 };

/* Marks in `outliers`, which starts all false, and counts the impacts that a robust loss all but
 * ignored. */
size_t ifit_find_outliers(const ifit_fit_result *fit, const ifit_experiment_result *experiment,
                          const ifit_residuals *points, bool *outliers, ifit_arena *arena);

/* The mean of the absolute values. */
double ifit_mean_size(const double *values, size_t count);

/* A restitution near 0 is not measured to a share of itself, so its errors are shares of this. */
#define IFIT_LEAST_COR_SIZE 0.1

/* Whether it is an imposed motion of so many strokes that its cycles lie on top of one another. */
bool ifit_has_many_cycles(const ifit_description *description);

/* A stored result has NaN for every number that is not finite. These give the same of a fresh one,
 * so that both are judged and drawn alike. */
double ifit_finite_or_nan(double value);
double *ifit_finite_copy(const double *values, size_t count, ifit_arena *arena); /* NULL for NULL */

/* Lines of a file as numbers, with NaN for 0, which stands for none. */
double *ifit_line_numbers(const size_t *lines, size_t count, ifit_arena *arena);

#endif
