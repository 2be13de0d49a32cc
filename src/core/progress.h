/* Telling the caller how a long job is going, and hearing that it should stop. */
#ifndef IFIT_CORE_PROGRESS_H
#define IFIT_CORE_PROGRESS_H

#include <impactfit/base.h>

#include <stdatomic.h>

/* Shared by the threads of one job. */
typedef struct {
  ifit_progress_handler *handler; /* or NULL */
  void *context;
  const char *stage;
  double from, to; /* the share of the whole job that this stage spans */
  double reserved; /* the share of the job that is kept for later, and that stages leave alone */
  int tasks;
  atomic_int done;
  atomic_flag reporting;
  atomic_bool stopped;
} ifit_progress;

/* Call this while no other thread is at work. */
void ifit_progress_stage(ifit_progress *progress, const char *stage, double until, int tasks);

void ifit_progress_task_done(ifit_progress *progress);

/* Reports to the handler, unless another thread is doing so. NULL never stops. */
bool ifit_should_stop(ifit_progress *progress);

#endif
