/* How experiments describe their residuals to the solvers. */
#ifndef IFIT_CORE_GROUP_H
#define IFIT_CORE_GROUP_H

#include <stdbool.h>
#include <stddef.h>

/* Consecutive residuals that share a noise level. */
typedef struct {
  size_t count;
  double points; /* the measurements that they stand for */
  double weight;
  double scale;     /* a typical measured value, in the residuals' unit */
  double floor;     /* added in quadrature to an estimated noise level */
  bool noise_known; /* the residuals are already divided by their standard deviations */
  bool serial;      /* they come in order along one record, so neighbours may be correlated */
  /* A baseline was subtracted that is the mean of this many such points; or 0. */
  double baseline_points;
  double least_noise; /* that intervals assume, however small the residuals: that of rounding */
  int quantity;       /* above 0, it names what is measured alike in every experiment that has it */
  int pool;           /* groups with the same one above 0 share a noise level */
  /* Above 0, the residuals are one specimen's deviations, over a spread that was itself estimated.
   * Intervals allow for that by this factor on their variance: Student's quantile over the normal
   * one, squared. */
  double widening;
} ifit_group;

#endif
