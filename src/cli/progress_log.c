#include "progress_log.h"

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

/* The first line comes after so many seconds. The pauses then double, up to the longest. */
enum { FIRST_PAUSE = 4, LONGEST_PAUSE = 300 };

enum { LONGEST_STAGE = 63, STACK_BYTES = 256 << 10 };

static struct {
  pthread_mutex_t lock;
  pthread_cond_t closing;
  pthread_t writer;
  bool is_open;
  char stage[LONGEST_STAGE + 1];
  int percent;
} state = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};

static void write_line(long seconds) {
  if (state.percent == NO_PERCENT)
    fprintf(stderr, "progress: %s, after %ld s\n", state.stage, seconds);
  else
    fprintf(stderr, "progress: %s, %d%% after %ld s\n", state.stage, state.percent, seconds);
}

static void *write_lines(void *unused) {
  struct timespec start, due;
  clock_gettime(CLOCK_REALTIME, &start);
  due = (struct timespec){start.tv_sec + FIRST_PAUSE, start.tv_nsec};
  pthread_mutex_lock(&state.lock);
  while (state.is_open) {
    if (pthread_cond_timedwait(&state.closing, &state.lock, &due) == 0)
      continue;
    clock_gettime(CLOCK_REALTIME, &due);
    const long elapsed = (long)(due.tv_sec - start.tv_sec);
    write_line(elapsed);
    due = (struct timespec){due.tv_sec + (elapsed < LONGEST_PAUSE ? elapsed : LONGEST_PAUSE),
                            start.tv_nsec};
  }
  pthread_mutex_unlock(&state.lock);
  return unused;
}

void open_progress_log(const char *stage) {
  pthread_attr_t attributes;
  if (isatty(STDERR_FILENO) || pthread_attr_init(&attributes) != 0)
    return;
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  log_stage(stage, NO_PERCENT);
  /* Signals stay with the threads that work. */
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  pthread_mutex_lock(&state.lock);
  state.is_open = pthread_create(&state.writer, &attributes, write_lines, NULL) == 0;
  pthread_mutex_unlock(&state.lock);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  pthread_attr_destroy(&attributes);
}

void log_stage(const char *stage, int percent) {
  pthread_mutex_lock(&state.lock);
  snprintf(state.stage, sizeof state.stage, "%s", stage);
  state.percent = percent;
  pthread_mutex_unlock(&state.lock);
}

void close_progress_log(void) {
  pthread_mutex_lock(&state.lock);
  const bool was_open = state.is_open;
  state.is_open = false;
  pthread_cond_signal(&state.closing);
  pthread_mutex_unlock(&state.lock);
  if (was_open)
    pthread_join(state.writer, NULL);
}
