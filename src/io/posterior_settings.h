/* Reading what is asked of a posterior. */
#ifndef IFIT_IO_POSTERIOR_SETTINGS_H
#define IFIT_IO_POSTERIOR_SETTINGS_H

#include "io/options.h"

/* The values of --uncertainty, by ifit_uncertainty, up to a NULL. */
extern const char *const ifit_uncertainty_names[];

/* Reads --draws, which it rejects where a user would look for that many in vain: with a
 * bootstrap, or with no --uncertainty. Any other method may override a study that samples. */
bool ifit_read_draw_count(const ifit_options *options, size_t *count, ifit_error *error);

#endif
