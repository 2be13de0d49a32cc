/* Simulates the impacts of a model, in chunks that threads share. */
#include "result/model_impacts.h"

#include "core/parallel.h"
#include "result/model.h"

#include <math.h>

enum { CHUNK = 512 };

typedef struct {
  const ifit_model *model;
  const double *speeds;
  size_t count;
  ifit_impact *impacts;
  ifit_progress *progress;
  /* The first impacts, or `count`, that failed and that were too delicate for the tolerance. */
  atomic_size_t failed, delicate;
} simulation;

static void lower_to(atomic_size_t *first, size_t index) {
  for (size_t seen = *first; index < seen;)
    if (atomic_compare_exchange_weak(first, &seen, index))
      return;
}

static void simulate_chunk(void *context, size_t chunk) {
  simulation *all = context;
  if (ifit_should_stop(all->progress))
    return;
  const ifit_model *model = all->model;
  const size_t first = chunk * CHUNK;
  const size_t count = all->count - first < CHUNK ? all->count - first : CHUNK;
  ifit_job jobs[CHUNK] = {{0}};
  ifit_outcome outcomes[CHUNK];
  for (size_t i = 0; i < count; i++)
    jobs[i] = (ifit_job){&model->contact, &model->setup.loading, all->speeds[first + i]};
  ifit_integrate(jobs, count, &model->accuracy, outcomes);
  for (size_t i = 0; i < count; i++) {
    const ifit_outcome *o = &outcomes[i];
    const bool apart = o->ending == IFIT_ENDED_APART;
    all->impacts[first + i] =
        apart ? (ifit_impact){true, o->cor, o->duration, o->max_compression, o->peak_force}
              : (ifit_impact){false, NAN, NAN, NAN, NAN};
    if (o->ending == IFIT_GAVE_UP || (apart && !isfinite(o->max_compression + o->peak_force)))
      lower_to(&all->failed, first + i);
    if (o->delicate)
      lower_to(&all->delicate, first + i);
  }
  ifit_progress_task_done(all->progress);
}

bool ifit_model_impacts(const ifit_model *model, const double *speeds, size_t count,
                        ifit_impact *impacts, ifit_error *error) {
  ifit_arena arena = {0};
  ifit_warnings warnings = {.arena = &arena};
  const bool done =
      ifit_watched_impacts(model, speeds, count, impacts, &(ifit_progress){0}, &warnings, error);
  ifit_announce(&warnings, (ifit_listener){.on_warning = model->on_warning,
                                           .warning_context = model->warning_context});
  ifit_arena_free(&arena);
  return done;
}

bool ifit_watched_impacts(const ifit_model *model, const double *speeds, size_t count,
                          ifit_impact *impacts, ifit_progress *progress, ifit_warnings *warnings,
                          ifit_error *error) {
  if (!ifit_check_speeds(speeds, count, error))
    return false;
  simulation all = {model, speeds, count, impacts, progress, count, count};
  const size_t chunks = (count + CHUNK - 1) / CHUNK;
  ifit_progress_stage(progress, "simulating", 1, (int)chunks);
  /* A single chunk is not worth a thread's start. */
  ifit_parallel_for(count > CHUNK ? model->threads : 1, chunks, simulate_chunk, &all);
  if (progress->stopped)
    return ifit_fail(error, "the simulation was interrupted");
  const size_t failed = all.failed, delicate = all.delicate;
  if (failed < count)
    return ifit_model_gave_up(speeds[failed], error);
  if (delicate < count)
    ifit_warn(warnings, "delicate",
              "At %.9g m/s, and perhaps at other speeds, the contact only just lets go, so its "
              "duration may be less accurate than the tolerance.",
              speeds[delicate]);
  return true;
}
