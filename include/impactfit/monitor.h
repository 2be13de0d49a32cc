/* Following and stopping a call from another thread, for a host that cannot take calls from the
 * library's own threads. Any thread may use a monitor at any time. */
#ifndef IMPACTFIT_MONITOR_H
#define IMPACTFIT_MONITOR_H

#include <impactfit/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Keeps a call's latest progress and all its warnings. */
typedef struct ifit_monitor ifit_monitor;

/* A monitor that takes the place of both handlers of `options`, or NULL when memory runs out. */
ifit_monitor *ifit_monitor_new(ifit_options *options);

/* How far the call has come, from 0 to 1. The name of its stage, or "" before the first, is copied
 * to `stage`, which has room for `size` bytes. */
double ifit_monitor_progress(ifit_monitor *monitor, char *stage, size_t size);

/* Stops the call as a progress handler would. A signal handler may call this. */
void ifit_monitor_stop(ifit_monitor *monitor);

/* Looks up a warning, counted from 0. False past the last. The texts last as long as the monitor.
 */
bool ifit_monitor_warning(ifit_monitor *monitor, size_t index, const char **code,
                          const char **message);

/* Releases a monitor, after the last use of its options and of any model made from them. NULL is
 * allowed. */
void ifit_monitor_free(ifit_monitor *monitor);

#ifdef __cplusplus
}
#endif
#endif
