/* What the user knows of a parameter beforehand: --prior. */
#ifndef IFIT_MODEL_PRIOR_H
#define IFIT_MODEL_PRIOR_H

#include "law/values.h"

typedef enum { IFIT_UNIFORM, IFIT_NORMAL, IFIT_LOG_NORMAL } ifit_prior_shape;

/* A law has one of these a slot. A uniform prior's range is the slot's bound. */
typedef struct {
  const ifit_setting *setting; /* NULL if there is no prior */
  ifit_prior_shape shape;
  ifit_form form;
  /* The mean and the standard deviation; or the median and the deviation of the logarithm. */
  double centre, width;
} ifit_prior;

/* A fit counts a normal or log-normal prior as one more measurement. */
bool ifit_prior_has_residual(const ifit_prior *prior);

/* How many widths a value lies above the centre, and the reverse. */
double ifit_prior_deviations(const ifit_prior *prior, double value);
double ifit_prior_value(const ifit_prior *prior, double deviations);

/* The number of a law's priors that have a residual. */
size_t ifit_prior_residual_count(const ifit_prior *priors, const ifit_law *law);

/* Writes those residuals, in the order of the slots. Each has the standard deviation 1. */
void ifit_prior_residuals(const ifit_prior *priors, const ifit_contact *contact, double *residuals);

#endif
