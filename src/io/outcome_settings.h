/* A law by its outcome: the outputs of an impact among the entries of --set, and --at-speed. */
#ifndef IFIT_IO_OUTCOME_SETTINGS_H
#define IFIT_IO_OUTCOME_SETTINGS_H

#include "io/options.h"
#include "sim/tuning.h"

/* `given` holds the parameters that were set. An outcome needs one that was not. Without a fit to
 * take it from, the stiffness must be set or follow from an outcome. */
bool ifit_read_wanted_impact(ifit_wanted_impact *wanted, const ifit_law *law,
                             const ifit_given *given, bool has_fit, const ifit_options *options,
                             ifit_error *error);

#endif
