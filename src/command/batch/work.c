/* Fitting the items side by side. The workers are POSIX threads, because inside an OpenMP team a
 * fit could not start threads of its own when there are fewer items than cores. */
#include "command/batch/batch.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  ifit_batch *batch;
  ifit_batch_dealer *dealer;
  void *dealer_context;
  int threads_each;
  pthread_mutex_t turn; /* at the dealer, the warning handler and `error` */
  ifit_error error;
} crew;

size_t ifit_batch_next(ifit_batch *batch) {
  while (batch->begun && !batch->finished && !batch->progress.stopped) {
    const size_t index = batch->next++;
    if (index >= batch->count)
      break;
    if (!batch->items[index].reused)
      return index;
  }
  return batch->count;
}

static size_t take_item(crew *all) {
  if (ifit_should_stop(&all->batch->progress))
    return all->batch->count;
  pthread_mutex_lock(&all->turn);
  const size_t index = all->dealer ? all->dealer(all->dealer_context) : ifit_batch_next(all->batch);
  pthread_mutex_unlock(&all->turn);
  return index;
}

static bool go_on(void *progress, const char *stage, double fraction) {
  (void)stage, (void)fraction;
  return !ifit_should_stop(progress);
}

static void announce_failure(crew *all, const ifit_item *item, const ifit_error *failure) {
  const bool names_it = strncmp(failure->message, item->input, strlen(item->input)) == 0;
  pthread_mutex_lock(&all->turn);
  ifit_batch_warn(all->batch, "failed", "not fitted: %s%s%s", names_it ? "" : item->input,
                  names_it ? "" : ": ", failure->message);
  pthread_mutex_unlock(&all->turn);
}

/* False only if the outcome cannot be stored. A fit that was cut short is dropped. */
static bool fit_item(crew *all, const ifit_item *item, ifit_error *error) {
  ifit_progress *progress = &all->batch->progress;
  ifit_task task;
  ifit_error failure;
  ifit_digest fingerprint = {""};
  ifit_result *result = NULL;
  if (ifit_task_open(&task, all->batch, item, &failure)) {
    /* Before the fit, so that a file that changes meanwhile is fitted again next time. */
    fingerprint = ifit_task_fingerprint(&task);
    result = ifit_task_fit(&task, all->threads_each, go_on, progress, &failure);
  }
  const bool whole = !progress->stopped;
  const bool stored = !whole || ifit_record_store(&task, &fingerprint, result, &failure, error);
  if (whole && !result)
    announce_failure(all, item, &failure);
  ifit_result_free(result);
  ifit_task_close(&task);
  ifit_progress_task_done(progress);
  return stored;
}

static void *work(void *shared) {
  crew *all = shared;
  ifit_batch *batch = all->batch;
  for (size_t index = take_item(all); index < batch->count; index = take_item(all)) {
    const ifit_item *item = &batch->items[index];
    ifit_error error;
    if (ifit_record_forget(batch, item, &error) && fit_item(all, item, &error))
      continue;
    batch->progress.stopped = true;
    pthread_mutex_lock(&all->turn);
    all->error = error;
    pthread_mutex_unlock(&all->turn);
  }
  return NULL;
}

bool ifit_batch_work(ifit_batch *batch, ifit_batch_dealer *dealer, void *context,
                     ifit_error *error) {
  if (!batch || !(dealer || batch->begun))
    return ifit_reject(error, "ifit_batch_work needs a batch that has been begun, or a dealer");
  const size_t items = batch->begun ? batch->waiting : batch->count;
  const int workers = items >= (size_t)batch->threads ? batch->threads : items ? (int)items : 1;
  crew all = {batch, dealer, context, batch->threads / workers, PTHREAD_MUTEX_INITIALIZER};
  pthread_t *others = calloc((size_t)workers, sizeof *others);
  ifit_progress_stage(&batch->progress, "batch", 1, (int)items);
  /* Threads that the system refuses only make it slower. */
  int started = 0;
  while (others && started < workers - 1 && pthread_create(&others[started], NULL, work, &all) == 0)
    started++;
  work(&all);
  while (started > 0)
    pthread_join(others[--started], NULL);
  free(others);
  pthread_mutex_destroy(&all.turn);
  if (all.error.status != IFIT_OK)
    ifit_error_set(error, all.error.status, "%s", all.error.message);
  return all.error.status == IFIT_OK;
}
