/* Simulates the impacts of a model, in chunks that threads share. */
#include "result/model.h"

#include <math.h>

enum { CHUNK = 512 };

/* The first impacts, or `count`, that failed and that were too delicate for the tolerance. */
typedef struct {
  size_t failed, delicate;
} troubles;

static void simulate_chunk(const ifit_model *model, const double *speeds, size_t first,
                           size_t count, ifit_impact *impacts, troubles *found) {
  ifit_job jobs[CHUNK] = {{0}};
  ifit_outcome outcomes[CHUNK];
  for (size_t i = 0; i < count; i++)
    jobs[i] = (ifit_job){&model->contact, &model->setup.loading, speeds[first + i]};
  ifit_integrate(jobs, count, &model->accuracy, outcomes);
  for (size_t i = count; i-- > 0;) {
    const ifit_outcome *o = &outcomes[i];
    const bool apart = o->ending == IFIT_ENDED_APART;
    impacts[first + i] =
        apart ? (ifit_impact){true, o->cor, o->duration, o->max_compression, o->peak_force}
              : (ifit_impact){false, NAN, NAN, NAN, NAN};
    if (o->ending == IFIT_GAVE_UP || (apart && !isfinite(o->max_compression + o->peak_force)))
      found->failed = first + i;
    if (o->delicate)
      found->delicate = first + i;
  }
}

bool ifit_model_impacts(const ifit_model *model, const double *speeds, size_t count,
                        ifit_impact *impacts, ifit_error *error) {
  if (!ifit_check_speeds(speeds, count, error))
    return false;
  size_t failed = count, delicate = count;
#pragma omp parallel for schedule(dynamic) num_threads(model->threads) if (count > CHUNK)          \
    reduction(min                                                                                  \
              : failed, delicate)
  for (size_t first = 0; first < count; first += CHUNK) {
    troubles found = {count, count};
    simulate_chunk(model, speeds, first, count - first < CHUNK ? count - first : CHUNK, impacts,
                   &found);
    failed = found.failed < failed ? found.failed : failed;
    delicate = found.delicate < delicate ? found.delicate : delicate;
  }
  if (failed < count)
    return ifit_model_gave_up(speeds[failed], error);
  if (delicate < count && model->on_warning) {
    ifit_text text = {0};
    ifit_text_printf(&text,
                     "At %.9g m/s, and perhaps at other speeds, the contact only just lets go, "
                     "so its duration may be less accurate than the tolerance.",
                     speeds[delicate]);
    model->on_warning(model->warning_context, "delicate", ifit_text_view(&text));
    ifit_text_free(&text);
  }
  return true;
}
