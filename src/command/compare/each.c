#include "command/compare/each.h"

#include "core/parallel.h"

typedef struct {
  const ifit_comparison *comparison;
  ifit_compared_fit *const *fits;
  ifit_law_task *task;
  atomic_bool failed;
} round_of_laws;

static void take_law(void *context, size_t index) {
  round_of_laws *all = context;
  if (!ifit_has_failed(all->fits[index]) && !all->task(all->comparison, all->fits[index]))
    all->failed = true;
}

bool ifit_each_law(const ifit_comparison *c, int first, ifit_law_task *task) {
  round_of_laws all = {c, c->fits + first, task};
  ifit_parallel_for(IFIT_IDLE_THREADS, (size_t)(c->count - first), take_law, &all);
  return !all.failed;
}

bool ifit_comparison_report(ifit_comparison *c, const char *stage, double fraction) {
  const ifit_listener *listener = &c->plan.settings.listener;
  if (!atomic_flag_test_and_set(&c->reporting)) {
    /* A law may have summed the shares before another, and come here after it. */
    c->reported = fraction > c->reported ? fraction : c->reported;
    if (!c->stopped && !listener->on_progress(listener->progress_context, stage, c->reported))
      c->stopped = true;
    atomic_flag_clear(&c->reporting);
  }
  return !c->stopped;
}
