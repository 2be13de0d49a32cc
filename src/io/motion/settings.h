/* The settings that `bounce` and `shake` share. */
#ifndef IFIT_IO_MOTION_SETTINGS_H
#define IFIT_IO_MOTION_SETTINGS_H

#include "io/model_settings.h"
#include "result/motion/result.h"

#define IFIT_FREQUENCY ((ifit_dimension){.time = -1})

/* The stored fit that --from names. Starts as {0}. Free `result` whether or not reading succeeds.
 */
typedef struct {
  const ifit_result *named;   /* NULL without --from */
  ifit_result *result;        /* the same, if it was read from a file */
  const ifit_fit_result *fit; /* the one that was picked from it */
  ifit_range measured;        /* its impact speeds; every speed if they are not known */
  ifit_stiffness_source stiffness;
} ifit_source_fit;

/* Starts the zeroed result of the command `name` from the shared settings, and opens the fit.
 * It rejects any setting that does not have the command's `use`. */
bool ifit_read_motion_settings(ifit_motion_result *result, ifit_source_fit *source,
                               const ifit_options *options, const char *name, unsigned use,
                               ifit_error *error);

/* The source's fit, under the conditions that these options give; or NULL. */
const ifit_fit_result *ifit_source_under(const ifit_source_fit *source, const char *path,
                                         const ifit_options *options, ifit_arena *arena,
                                         ifit_error *error);

/* A whole number from 1 to `most`, which may be typed as 1e6. Without the key, it is untouched. */
bool ifit_options_count(const ifit_options *options, const char *key, double most, double *count,
                        ifit_error *error);

#endif
