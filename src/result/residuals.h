/* The measurements of one quantity, and how far each is from the fitted law. */
#ifndef IFIT_RESULT_RESIDUALS_H
#define IFIT_RESULT_RESIDUALS_H

#include "result/fit.h"

/* The first series of that name, or NULL. */
const ifit_data_series *ifit_series_named(const ifit_description *description, const char *name);

#endif
