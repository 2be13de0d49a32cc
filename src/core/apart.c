#include "core/apart.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* A child that was forked while another thread held a lock of the C library waits for ever, using
 * no time. It is then started again; the last try is waited for, as its disk may only be slow. */
enum { STALL_MILLISECONDS = 3000, MOST_TRIES = 4 };

/* What the child sends after its output. */
typedef struct {
  ifit_error error;
  size_t length;
  bool succeeded;
} receipt;

typedef enum { ENDED, STALLED } ending;

static void lower_limit(int resource, rlim_t most) {
  struct rlimit limit;
  if (getrlimit(resource, &limit) == 0 && most < limit.rlim_cur)
    setrlimit(resource, &(struct rlimit){most, most});
}

static void limit_memory(size_t bytes) {
  char pages[32] = "";
  const int status = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  if (status >= 0 && read(status, pages, sizeof pages - 1) > 0)
    lower_limit(RLIMIT_AS, strtoul(pages, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE) + bytes);
}

/* The caller's handlers must not run here, and what the library prints is not for the user. */
static void confine(ifit_apart_limits limits) {
  for (int number = 1; number < NSIG; number++) {
    struct sigaction action;
    if (sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_IGN)
      signal(number, SIG_DFL);
  }
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
  lower_limit(RLIMIT_CORE, 0);
  lower_limit(RLIMIT_CPU, limits.seconds);
  limit_memory(limits.bytes);
}

static void send_all(int pipe, const char *bytes, size_t count) {
  while (count > 0) {
    const ssize_t sent = write(pipe, bytes, count);
    if (sent < 0)
      _exit(1);
    bytes += sent;
    count -= (size_t)sent;
  }
}

static _Noreturn void be_child(ifit_apart_work *work, const void *context, ifit_apart_limits limits,
                               int pipe) {
  pipe = fcntl(pipe, F_DUPFD_CLOEXEC, STDERR_FILENO + 1); /* in case a standard stream was closed */
  confine(limits);
  ifit_text output = {0};
  receipt r = {0};
  r.succeeded = work(context, &output, &r.error) &&
                (!output.failed || ifit_reject(&r.error, "%s", limits.damage));
  r.length = r.succeeded ? output.length : 0;
  send_all(pipe, output.data, r.length);
  send_all(pipe, (const char *)&r, sizeof r);
  _exit(0);
}

static bool has_worked_since(pid_t child, struct timespec *used) {
  clockid_t clock;
  const struct timespec before = *used;
  return clock_getcpuclockid(child, &clock) != 0 || clock_gettime(clock, used) != 0 ||
         used->tv_sec != before.tv_sec || used->tv_nsec != before.tv_nsec;
}

static ending receive(int pipe, pid_t child, bool patient, ifit_text *output) {
  char block[1 << 16];
  struct timespec used = {0};
  while (!output->failed) {
    if (!patient &&
        poll(&(struct pollfd){.fd = pipe, .events = POLLIN}, 1, STALL_MILLISECONDS) == 0) {
      if (!has_worked_since(child, &used))
        return STALLED;
      continue;
    }
    const ssize_t count = read(pipe, block, sizeof block);
    if (count == 0 || (count < 0 && errno != EINTR))
      break;
    ifit_text_append(output, block, count < 0 ? 0 : (size_t)count);
  }
  return ENDED;
}

static bool take_receipt(ifit_text *output, const char *damage, ifit_error *error) {
  receipt r;
  if (output->failed)
    return ifit_no_memory(error);
  if (output->length < sizeof r)
    return ifit_reject(error, "%s", damage);
  output->length -= sizeof r;
  memcpy(&r, output->data + output->length, sizeof r);
  output->data[output->length] = '\0';
  if (r.length != output->length)
    return ifit_reject(error, "%s", damage);
  if (!r.succeeded && error)
    *error = r.error;
  return r.succeeded;
}

bool ifit_run_apart(ifit_apart_work *work, const void *context, ifit_apart_limits limits,
                    ifit_text *output, ifit_error *error) {
  for (int try = 1;; try++) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
      return ifit_fail(error, "cannot open a pipe to read it: %s", strerror(errno));
    const pid_t child = fork();
    const int cause = errno;
    close(ends[child == 0 ? 0 : 1]);
    if (child == 0)
      be_child(work, context, limits, ends[1]);
    output->length = 0;
    const ending end = child > 0 ? receive(ends[0], child, try == MOST_TRIES, output) : ENDED;
    close(ends[0]);
    if (child < 0)
      return ifit_fail(error, "cannot start a process to read it: %s", strerror(cause));
    if (end == STALLED || output->failed)
      kill(child, SIGKILL);
    while (waitpid(child, NULL, 0) < 0 && errno == EINTR)
      ;
    if (end == ENDED)
      return take_receipt(output, limits.damage, error);
  }
}
