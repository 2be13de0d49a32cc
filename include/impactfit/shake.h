/* A ball on a randomly vibrating plate. */
#ifndef IMPACTFIT_SHAKE_H
#define IMPACTFIT_SHAKE_H

#include <impactfit/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The statistics of one call: one run, or one for each combination of listed values. */
typedef struct ifit_shaking ifit_shaking;

/* Simulates under the options of `shake`, and writes no file. If the progress handler stops it, the
 * runs hold their flights so far, and those that had not begun are left out. */
ifit_shaking *ifit_shake(const ifit_options *options, ifit_error *error);

/* The number of runs. */
size_t ifit_shaking_runs(const ifit_shaking *shaking);

/* A number of a run, counted from 0, by its JSON key such as "speed_over_v_wb". Otherwise NaN. */
double ifit_shaking_value(const ifit_shaking *shaking, size_t run, const char *key);

/* Whether every run reached its end, and was not stopped by the progress handler. */
bool ifit_shaking_finished(const ifit_shaking *shaking);

/* The runs as IFIT_JSON, or else as CSV. */
char *ifit_shaking_format(const ifit_shaking *shaking, ifit_format format, ifit_error *error);

/* The folder that the option "out" named, or NULL. */
const char *ifit_shaking_folder(const ifit_shaking *shaking);

/* Writes report.html and its tables and figures, whole or not at all. */
bool ifit_shaking_write(const ifit_shaking *shaking, const char *folder, ifit_error *error);

/* Releases the runs. NULL is allowed. */
void ifit_shaking_free(ifit_shaking *shaking);

#ifdef __cplusplus
}
#endif
#endif
