/* Loops whose iterations threads share.
 *
 * A team's threads start when there is first work for them, and end with the team, so none outlives
 * a call of the library and a host may fork between calls. A thread that cannot be started is done
 * without. Loops may nest: an idle thread joins the outermost that has iterations left. */
#ifndef IFIT_CORE_PARALLEL_H
#define IFIT_CORE_PARALLEL_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/* As a number of threads: those of the team that is at work, if there is one. */
enum { IFIT_IDLE_THREADS = 0, IFIT_MOST_THREADS = 1024 };

typedef struct ifit_shared_loop ifit_shared_loop;

/* It must not be moved, and its members are this module's own. */
typedef struct ifit_team {
  struct ifit_team *outer;
  bool active;
  int size, started;
  pthread_t *threads;
  pthread_mutex_t mutex;
  pthread_cond_t changed;
  atomic_uint changes;
  atomic_int idle;
  ifit_shared_loop *loops; /* that are open, the newest first */
  bool ending;
} ifit_team;

/* Between these, the calling thread's loops use one set of threads. Within another team, more than
 * one thread means that team's. A loop outside any team makes its own. */
void ifit_team_begin(ifit_team *team, int threads);
void ifit_team_end(ifit_team *team);

/* How many threads of the team at work have nothing to do just now. No result may depend on it. */
int ifit_idle_threads(void);

/* OMP_NUM_THREADS, which clusters set, or else the cores that this process may use. */
int ifit_default_threads(void);

/* Calls `task` once for each index below `count`, and returns when all are done. */
typedef void ifit_task(void *context, size_t index);
void ifit_parallel_for(int threads, size_t count, ifit_task *task, void *context);

/* The same, for tasks that need a workspace. Each thread that takes part calls `worker`, which
 * takes indices from ifit_next_index until that is false. */
typedef void ifit_worker(void *context, ifit_shared_loop *loop);
void ifit_parallel_share(int threads, size_t count, ifit_worker *worker, void *context);
bool ifit_next_index(ifit_shared_loop *loop, size_t *index);

#endif
