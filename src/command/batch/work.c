/* Fitting the items side by side. The workers are threads outside any team, so that a fit can have
 * a team of its own when there are fewer items than cores. */
#include "command/batch/item_fit.h"
#include "command/batch/item_folder.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  ifit_batch *batch;
  ifit_batch_dealer *dealer;
  void *dealer_context;
  int threads_each;
  pthread_mutex_t mutex; /* guards the dealer, the warning handler and `error` */
  ifit_error error;
} worker_pool;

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

static size_t take_item(worker_pool *pool) {
  if (ifit_should_stop(&pool->batch->progress))
    return pool->batch->count;
  pthread_mutex_lock(&pool->mutex);
  const size_t index =
      pool->dealer ? pool->dealer(pool->dealer_context) : ifit_batch_next(pool->batch);
  pthread_mutex_unlock(&pool->mutex);
  return index;
}

static bool go_on(void *progress, const char *stage, double fraction) {
  (void)stage, (void)fraction;
  return !ifit_should_stop(progress);
}

static void announce_failure(worker_pool *pool, const ifit_batch_item *item,
                             const ifit_error *failure) {
  const bool names_it = strncmp(failure->message, item->input, strlen(item->input)) == 0;
  pthread_mutex_lock(&pool->mutex);
  ifit_batch_warn(pool->batch, "failed", "not fitted: %s%s%s", names_it ? "" : item->input,
                  names_it ? "" : ": ", failure->message);
  pthread_mutex_unlock(&pool->mutex);
}

static bool store_result(worker_pool *pool, const ifit_batch_item *item, const ifit_result *result,
                         const ifit_digest *fingerprint, ifit_error *error) {
  ifit_arena arena = {0};
  const char *notice = ifit_item_replacement(pool->batch, item, result, &arena);
  const bool stored = ifit_item_store_result(pool->batch, item, result, fingerprint, error);
  if (stored && notice) {
    pthread_mutex_lock(&pool->mutex);
    ifit_batch_warn(pool->batch, "replaced", "%s", notice);
    pthread_mutex_unlock(&pool->mutex);
  }
  ifit_arena_free(&arena);
  return stored;
}

/* False only if the outcome cannot be stored. */
static bool store(worker_pool *pool, const ifit_batch_item *item, const ifit_result *result,
                  const ifit_digest *fingerprint, const ifit_error *failure, ifit_error *error) {
  if (result)
    return store_result(pool, item, result, fingerprint, error);
  const bool stored = ifit_item_store_failure(pool->batch, item, failure, error);
  announce_failure(pool, item, failure);
  return stored;
}

/* False only if the item's folder cannot be changed. A fit that was cut short is dropped. */
static bool fit_item(worker_pool *pool, const ifit_batch_item *item, ifit_error *error) {
  if (!ifit_item_forget(pool->batch, item, error))
    return false;
  ifit_progress *progress = &pool->batch->progress;
  ifit_error failure;
  ifit_digest fingerprint = {""};
  const ifit_item_run run = {pool->threads_each, go_on, progress, &fingerprint};
  ifit_result *result = ifit_item_fit(pool->batch, item, &run, &failure);
  const bool stored = progress->stopped || store(pool, item, result, &fingerprint, &failure, error);
  ifit_result_free(result);
  ifit_progress_task_done(progress);
  return stored;
}

static void *work(void *shared) {
  worker_pool *pool = shared;
  ifit_batch *batch = pool->batch;
  for (size_t index = take_item(pool); index < batch->count; index = take_item(pool)) {
    ifit_error error;
    if (fit_item(pool, &batch->items[index], &error))
      continue;
    batch->progress.stopped = true;
    pthread_mutex_lock(&pool->mutex);
    pool->error = error;
    pthread_mutex_unlock(&pool->mutex);
  }
  return NULL;
}

static int worker_count(size_t items, int threads) {
  if (items == 0)
    return 1;
  return items < (size_t)threads ? (int)items : threads;
}

bool ifit_batch_work(ifit_batch *batch, ifit_batch_dealer *dealer, void *context,
                     ifit_error *error) {
  if (!batch || !(dealer || batch->begun))
    return ifit_reject(error, "ifit_batch_work needs a batch that has been begun, or a dealer");
  const size_t items = batch->begun ? batch->waiting : batch->count;
  const int workers = worker_count(items, batch->settings.threads);
  worker_pool pool = {batch, dealer, context, batch->settings.threads / workers,
                      PTHREAD_MUTEX_INITIALIZER};
  pthread_t *others = calloc((size_t)workers, sizeof *others);
  ifit_progress_stage(&batch->progress, "batch", 1, (int)items);
  /* Threads that the system refuses only make it slower. */
  int started = 0;
  while (others && started < workers - 1 &&
         pthread_create(&others[started], NULL, work, &pool) == 0)
    started++;
  work(&pool);
  while (started > 0)
    pthread_join(others[--started], NULL);
  free(others);
  pthread_mutex_destroy(&pool.mutex);
  if (pool.error.status != IFIT_OK)
    ifit_error_set(error, pool.error.status, "%s", pool.error.message);
  return pool.error.status == IFIT_OK;
}
