/* Reading --fix, --bound and --start. */
#ifndef IFIT_IO_LIMIT_SETTINGS_H
#define IFIT_IO_LIMIT_SETTINGS_H

#include "io/options.h"
#include "model/limits.h"

/* Rejects what can be seen to contradict itself before any search. */
bool ifit_limits_read(ifit_limits *limits, const ifit_law *law, double mass,
                      const ifit_options *options, ifit_error *error);

/* The same for a blank contact, which has the law, the mass and the radius. */
bool ifit_limits_read_for(ifit_limits *limits, const ifit_contact *blank,
                          const ifit_options *options, ifit_error *error);

#endif
