#include "core/progress.h"

void ifit_progress_stage(ifit_progress *progress, const char *stage, double until, int tasks) {
  until *= 1 - progress->reserved;
  progress->stage = stage;
  progress->from = progress->to;
  progress->to = until > progress->to ? until : progress->to;
  progress->tasks = tasks > 0 ? tasks : 1;
  progress->done = 0;
}

void ifit_progress_task_done(ifit_progress *progress) {
  if (progress)
    progress->done++;
}

bool ifit_should_stop(ifit_progress *progress) {
  if (!progress)
    return false;
  if (progress->handler && !progress->stopped && !atomic_flag_test_and_set(&progress->reporting)) {
    const double share = (double)progress->done / progress->tasks;
    if (!progress->handler(progress->context, progress->stage,
                           progress->from + share * (progress->to - progress->from)))
      progress->stopped = true;
    atomic_flag_clear(&progress->reporting);
  }
  return progress->stopped;
}
