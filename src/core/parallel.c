#include "core/parallel.h"

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

/* Waking a thread takes as long as a piece of the integrator's work. So an idle one first yields
 * this often, which takes about a millisecond. */
enum { YIELDS_BEFORE_SLEEP = 3000 };

struct ifit_shared_loop {
  size_t count;
  atomic_size_t next;
  ifit_worker *worker;
  void *context;
  const ifit_shared_loop *parent; /* of whose iterations this is a part */
  ifit_shared_loop *older;        /* in the team's list */
  int helpers;                    /* at work on it, beside the thread that opened it */
};

static _Thread_local ifit_team *current_team;
static _Thread_local const ifit_shared_loop *current_loop;

bool ifit_next_index(ifit_shared_loop *loop, size_t *index) {
  *index = loop->next++;
  return *index < loop->count;
}

static void work_on(ifit_shared_loop *loop) {
  const ifit_shared_loop *before = current_loop;
  current_loop = loop;
  loop->worker(loop->context, loop);
  current_loop = before;
}

/* The five functions that follow are called with the team's mutex held. */

static void announce(ifit_team *team) {
  team->changes++;
  pthread_cond_broadcast(&team->changed);
}

static void await_change(ifit_team *team) {
  const unsigned seen = team->changes;
  pthread_mutex_unlock(&team->mutex);
  for (int i = 0; i < YIELDS_BEFORE_SLEEP && team->changes == seen; i++)
    sched_yield();
  pthread_mutex_lock(&team->mutex);
  while (team->changes == seen)
    pthread_cond_wait(&team->changed, &team->mutex);
}

/* The oldest loop with iterations left, among the descendants of `within` if that is not NULL. */
static ifit_shared_loop *find_work(const ifit_team *team, const ifit_shared_loop *within) {
  ifit_shared_loop *found = NULL;
  for (ifit_shared_loop *loop = team->loops; loop; loop = loop->older) {
    const ifit_shared_loop *ancestor = within ? loop->parent : NULL;
    while (ancestor && ancestor != within)
      ancestor = ancestor->parent;
    if (ancestor == within && loop->next < loop->count)
      found = loop;
  }
  return found;
}

static void help_or_wait(ifit_team *team, const ifit_shared_loop *within) {
  ifit_shared_loop *loop = find_work(team, within);
  if (!loop) {
    team->idle++;
    await_change(team);
    team->idle--;
    return;
  }
  loop->helpers++;
  pthread_mutex_unlock(&team->mutex);
  work_on(loop);
  pthread_mutex_lock(&team->mutex);
  if (--loop->helpers == 0)
    announce(team);
}

static void *serve(void *context);

/* Signals from outside go to the host's own threads. */
static void start_threads(ifit_team *team, size_t wanted) {
  if (team->started + 1 >= team->size || (size_t)team->started >= wanted)
    return;
  sigset_t blocked, before;
  sigfillset(&blocked);
  sigdelset(&blocked, SIGSEGV);
  sigdelset(&blocked, SIGBUS);
  pthread_sigmask(SIG_BLOCK, &blocked, &before);
  while (team->started + 1 < team->size && (size_t)team->started < wanted) {
    if (pthread_create(&team->threads[team->started], NULL, serve, team) != 0)
      break;
    team->started++;
  }
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}

static void *serve(void *context) {
  ifit_team *team = current_team = context;
  pthread_mutex_lock(&team->mutex);
  team->idle--;
  while (!team->ending)
    help_or_wait(team, NULL);
  pthread_mutex_unlock(&team->mutex);
  return NULL;
}

void ifit_team_begin(ifit_team *team, int threads) {
  *team = (ifit_team){current_team, .size = threads, .idle = threads - 1};
  if (threads == IFIT_IDLE_THREADS || (current_team && threads > 1))
    return;
  team->threads = threads > 1 ? malloc((size_t)threads * sizeof *team->threads) : NULL;
  team->active = team->threads != NULL;
  current_team = team->active ? team : NULL;
  if (team->active) {
    pthread_mutex_init(&team->mutex, NULL);
    pthread_cond_init(&team->changed, NULL);
  }
}

void ifit_team_end(ifit_team *team) {
  current_team = team->outer;
  if (!team->active)
    return;
  pthread_mutex_lock(&team->mutex);
  team->ending = true;
  announce(team);
  pthread_mutex_unlock(&team->mutex);
  for (int i = 0; i < team->started; i++)
    pthread_join(team->threads[i], NULL);
  pthread_cond_destroy(&team->changed);
  pthread_mutex_destroy(&team->mutex);
  free(team->threads);
}

int ifit_idle_threads(void) {
  return current_team ? current_team->idle : 0;
}

int ifit_default_threads(void) {
  const char *asked = getenv("OMP_NUM_THREADS");
  long count = asked ? strtol(asked, NULL, 10) : 0;
  cpu_set_t cores;
  if (count < 1)
    count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores)
                                                            : sysconf(_SC_NPROCESSORS_ONLN);
  return (int)(count < IFIT_MOST_THREADS ? count : IFIT_MOST_THREADS);
}

/* While its last iterations run elsewhere, the thread that opened a loop helps only with loops
 * inside them. Other work could keep it for far longer. */
static void share_with(ifit_team *team, ifit_shared_loop *loop) {
  pthread_mutex_lock(&team->mutex);
  loop->older = team->loops;
  team->loops = loop;
  start_threads(team, loop->parent ? (size_t)team->size : loop->count - 1);
  announce(team);
  pthread_mutex_unlock(&team->mutex);

  work_on(loop);

  pthread_mutex_lock(&team->mutex);
  while (loop->helpers > 0)
    help_or_wait(team, loop);
  ifit_shared_loop **link = &team->loops;
  while (*link != loop)
    link = &(*link)->older;
  *link = loop->older;
  pthread_mutex_unlock(&team->mutex);
}

void ifit_parallel_share(int threads, size_t count, ifit_worker *worker, void *context) {
  ifit_shared_loop loop = {count, .worker = worker, .context = context, .parent = current_loop};
  ifit_team team;
  ifit_team_begin(&team, threads);
  if (current_team && count > 1)
    share_with(current_team, &loop);
  else if (count > 0)
    worker(context, &loop);
  ifit_team_end(&team);
}

typedef struct {
  ifit_task *task;
  void *context;
} bound_task;

static void run_tasks(void *context, ifit_shared_loop *loop) {
  const bound_task *bound = context;
  for (size_t index = 0; ifit_next_index(loop, &index);)
    bound->task(bound->context, index);
}

void ifit_parallel_for(int threads, size_t count, ifit_task *task, void *context) {
  ifit_parallel_share(threads, count, run_tasks, &(bound_task){task, context});
}
