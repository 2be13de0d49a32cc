#include "command/bounce/run.h"

#include "command/motion.h"
#include "core/parallel.h"
#include "io/motion/bounce_settings.h"

#include <math.h>

/* A drop reports its progress in so many ticks. */
enum { TICKS = 100 };

static int ticks_of(const ifit_drop *drops, size_t count) {
  double share = 0;
  for (const ifit_drop *drop = drops; drop < drops + count; drop++)
    share += drop->ending != IFIT_DROP_GOING
                 ? 1
                 : fmax(drop->next_touch / drop->until,
                        (double)drop->count / (double)drop->most_contacts);
  return (int)(TICKS * fmin(share, (double)count));
}

static void run_batch(ifit_drop *drops, size_t count, atomic_size_t *contacts,
                      ifit_progress *progress) {
  for (size_t i = 0; i < count; i++)
    ifit_drop_begin(&drops[i]);
  int ticks = 0;
  size_t made = count;
  while (made > 0 && *contacts <= IFIT_MOST_CONTACTS && !ifit_should_stop(progress)) {
    made = ifit_drops_advance(drops, count);
    *contacts += made;
    for (const int due = ticks_of(drops, count); ticks < due; ticks++)
      ifit_progress_task_done(progress);
  }
}

typedef struct {
  ifit_drop *drops;
  size_t count, batch;
  atomic_size_t contacts;
  ifit_progress progress;
} batches;

static void take_batch(void *context, size_t index) {
  batches *all = context;
  const size_t first = index * all->batch, left = all->count - first;
  run_batch(all->drops + first, left < all->batch ? left : all->batch, &all->contacts,
            &all->progress);
}

static bool check_ending(const ifit_bouncing *bouncing, size_t run, ifit_error *error) {
  const ifit_drop *drop = &bouncing->drops[run];
  if (drop->ending == IFIT_DROP_NO_MEMORY)
    return ifit_no_memory(error);
  if (drop->ending != IFIT_DROP_GAVE_UP)
    return true;
  ifit_model_gave_up(drop->next_speed, error);
  ifit_text name = {0};
  ifit_name_run(&name, &bouncing->grid, run, NULL);
  ifit_error_prefix(error, "%s%scontact %zu", ifit_text_view(&name), name.length ? ", " : "",
                    drop->count + 1);
  ifit_text_free(&name);
  return false;
}

bool ifit_run_drops(ifit_bouncing *bouncing, ifit_listener listener, ifit_error *error) {
  const size_t count = bouncing->grid.run_count, threads = (size_t)bouncing->common.threads;
  const size_t even = (count + threads - 1) / threads;
  const size_t batch = even < IFIT_DROPS_TOGETHER ? even : IFIT_DROPS_TOGETHER;
  batches all = {bouncing->drops, count, batch};
  ifit_begin_single_stage(&all.progress, listener, "bouncing", TICKS * (int)count);
  ifit_parallel_for(bouncing->common.threads, (count + batch - 1) / batch, take_batch, &all);
  if (all.contacts > IFIT_MOST_CONTACTS)
    return ifit_reject(error,
                       "--sweep: the runs have more than %d contacts in all; use fewer values, or "
                       "end each run sooner with --until or --contacts",
                       IFIT_MOST_CONTACTS);
  for (size_t run = 0; run < count; run++) {
    bouncing->common.unfinished |= bouncing->drops[run].ending == IFIT_DROP_GOING;
    if (!check_ending(bouncing, run, error))
      return false;
  }
  return true;
}
