#include "core/turn.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/file.h>
#include <time.h>
#include <unistd.h>

/* A turn lasts milliseconds, so after half a minute its holder is not going to end it. */
enum { LOCK_TRIES = 6000, NANOSECONDS_BETWEEN_TRIES = 5000000 };

static const int endings[] = {SIGHUP, SIGINT, SIGTERM};

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static int turns; /* of this process, under the mutex */
static atomic_int deferred;

static void defer(int signal_number) {
  deferred = signal_number;
}

/* A mask would cover one thread only. A signal that the program handles or ignores is left alone.
 */
static void exchange_handlers(void (*from)(int), void (*to)(int)) {
  for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
    struct sigaction now;
    if (sigaction(endings[i], NULL, &now) == 0 && now.sa_handler == from)
      sigaction(endings[i], &(struct sigaction){.sa_handler = to, .sa_flags = SA_RESTART}, NULL);
  }
}

static void before_fork(void) {
  pthread_mutex_lock(&mutex);
}

static void in_parent(void) {
  pthread_mutex_unlock(&mutex);
}

/* The threads that have turns are not in the child, which would otherwise defer its end for ever.
 */
static void in_child(void) {
  exchange_handlers(defer, SIG_DFL);
  turns = 0;
  deferred = 0;
  pthread_mutex_unlock(&mutex);
}

static void watch_forks(void) {
  pthread_atfork(before_fork, in_parent, in_child);
}

/* Locking the folder itself leaves no file behind, however the process ends. A file system that
 * cannot lock keeps nobody out. */
static bool lock(int descriptor) {
  for (int attempt = 0; attempt < LOCK_TRIES; attempt++) {
    if (flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
      return true;
    nanosleep(&(struct timespec){.tv_nsec = NANOSECONDS_BETWEEN_TRIES}, NULL);
  }
  return false;
}

bool ifit_turn_take(ifit_turn *turn, const char *folder, ifit_error *error) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, watch_forks);
  turn->descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (turn->descriptor >= 0 && !lock(turn->descriptor)) {
    close(turn->descriptor);
    return ifit_fail(error, "%s is locked by another program; choose another folder with --out",
                     folder);
  }
  pthread_mutex_lock(&mutex);
  if (turns++ == 0)
    exchange_handlers(SIG_DFL, defer);
  pthread_mutex_unlock(&mutex);
  return true;
}

void ifit_turn_end(ifit_turn *turn) {
  if (turn->descriptor >= 0) {
    flock(turn->descriptor, LOCK_UN);
    close(turn->descriptor);
  }
  pthread_mutex_lock(&mutex);
  if (--turns == 0) {
    exchange_handlers(defer, SIG_DFL);
    const int signal_number = atomic_exchange(&deferred, 0);
    if (signal_number)
      kill(getpid(), signal_number);
  }
  pthread_mutex_unlock(&mutex);
}
