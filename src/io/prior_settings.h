/* Reading --prior. */
#ifndef IFIT_IO_PRIOR_SETTINGS_H
#define IFIT_IO_PRIOR_SETTINGS_H

#include "io/options.h"
#include "model/limits.h"
#include "model/prior.h"

/* Fills in `priors`, by slot, for limits that already have the user's --fix, --bound and --start.
 * It gives the limits the bounds and the starts that the priors imply. */
bool ifit_priors_read(ifit_prior *priors, ifit_limits *limits, const ifit_options *options,
                      ifit_error *error);

#endif
