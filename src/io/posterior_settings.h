/* Reading what is asked of a posterior. */
#ifndef IFIT_IO_POSTERIOR_SETTINGS_H
#define IFIT_IO_POSTERIOR_SETTINGS_H

#include "io/options.h"

/* The values of --uncertainty, by ifit_uncertainty, up to a NULL. */
extern const char *const ifit_uncertainty_names[];

/* Reads --draws, which it rejects unless the fit `samples` its posterior. */
bool ifit_read_draw_count(const ifit_options *options, bool samples, size_t *count,
                          ifit_error *error);

#endif
