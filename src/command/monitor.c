#include "core/warnings.h"

#include <impactfit/monitor.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_STAGE = 63 };

struct ifit_monitor {
  atomic_bool stopped;
  pthread_mutex_t mutex; /* guards the rest */
  double fraction;
  char stage[LONGEST_STAGE + 1];
  ifit_warnings warnings;
  ifit_arena arena;
};

static bool note_progress(void *context, const char *stage, double fraction) {
  ifit_monitor *monitor = context;
  pthread_mutex_lock(&monitor->mutex);
  monitor->fraction = fraction;
  strncpy(monitor->stage, stage ? stage : "", LONGEST_STAGE);
  pthread_mutex_unlock(&monitor->mutex);
  return !monitor->stopped;
}

static void note_warning(void *context, const char *code, const char *message) {
  ifit_monitor *monitor = context;
  pthread_mutex_lock(&monitor->mutex);
  const char *kept = ifit_arena_printf(&monitor->arena, "%s", code);
  if (kept)
    ifit_warn(&monitor->warnings, kept, "%s", message);
  pthread_mutex_unlock(&monitor->mutex);
}

ifit_monitor *ifit_monitor_new(ifit_options *options) {
  ifit_monitor *monitor = options ? calloc(1, sizeof *monitor) : NULL;
  if (!monitor)
    return NULL;
  pthread_mutex_init(&monitor->mutex, NULL);
  monitor->warnings.arena = &monitor->arena;
  ifit_options_on_progress(options, note_progress, monitor);
  ifit_options_on_warning(options, note_warning, monitor);
  return monitor;
}

double ifit_monitor_progress(ifit_monitor *monitor, char *stage, size_t size) {
  pthread_mutex_lock(&monitor->mutex);
  const double fraction = monitor->fraction;
  snprintf(stage, size, "%s", monitor->stage);
  pthread_mutex_unlock(&monitor->mutex);
  return fraction;
}

void ifit_monitor_stop(ifit_monitor *monitor) {
  monitor->stopped = true;
}

bool ifit_monitor_warning(ifit_monitor *monitor, size_t index, const char **code,
                          const char **message) {
  pthread_mutex_lock(&monitor->mutex);
  const bool found = index < monitor->warnings.count;
  if (found) {
    *code = monitor->warnings.items[index].code;
    *message = monitor->warnings.items[index].message;
  }
  pthread_mutex_unlock(&monitor->mutex);
  return found;
}

void ifit_monitor_free(ifit_monitor *monitor) {
  if (!monitor)
    return;
  pthread_mutex_destroy(&monitor->mutex);
  ifit_arena_free(&monitor->arena);
  free(monitor);
}
