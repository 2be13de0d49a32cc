/* Dropping a body on a fixed surface. */
#ifndef IMPACTFIT_BOUNCE_H
#define IMPACTFIT_BOUNCE_H

#include <impactfit/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The drops of one call: one run, or one for each point of a sweep. */
typedef struct ifit_bouncing ifit_bouncing;

/* A contact's times, and the height of the apex after it. Where the body comes to rest, the last
 * two are NaN. */
typedef struct {
  double touch_down, lift_off, apex;
} ifit_bounce_contact;

/* Simulates under the options of `bounce`, and writes no file. If the progress handler stops it,
 * the runs hold their contacts so far. */
ifit_bouncing *ifit_bounce(const ifit_options *options, ifit_error *error);

/* The number of runs. In a grid, the last sweep changes fastest. */
size_t ifit_bouncing_runs(const ifit_bouncing *bouncing);

/* Of a run, counted from 0: "bounces", "contacts", "rest_time" or a swept name. Otherwise NaN. */
double ifit_bouncing_value(const ifit_bouncing *bouncing, size_t run, const char *name);

/* Looks up a contact of a run, both counted from 0. False if there is none. */
bool ifit_bouncing_contact(const ifit_bouncing *bouncing, size_t run, size_t index,
                           ifit_bounce_contact *contact);

/* Whether every run reached its end, and was not stopped by the progress handler. */
bool ifit_bouncing_finished(const ifit_bouncing *bouncing);

/* A short summary (IFIT_TEXT), or every contact (IFIT_CSV or IFIT_JSON). */
char *ifit_bouncing_format(const ifit_bouncing *bouncing, ifit_format format, ifit_error *error);

/* What `bounce --trace` prints: the trajectories, as IFIT_CSV or IFIT_JSON. */
char *ifit_bouncing_trace(const ifit_bouncing *bouncing, ifit_format format, ifit_error *error);

/* The folder that the option "out" named, or NULL. */
const char *ifit_bouncing_folder(const ifit_bouncing *bouncing);

/* Writes report.html and its tables and figures, whole or not at all. */
bool ifit_bouncing_write(const ifit_bouncing *bouncing, const char *folder, ifit_error *error);

/* Releases the drops. NULL is allowed. */
void ifit_bouncing_free(ifit_bouncing *bouncing);

#ifdef __cplusplus
}
#endif
#endif
