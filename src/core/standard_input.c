#include "core/standard_input.h"

#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_BYTES = 1 << 30 }; /* since they are held in memory */

static char copy_path[32];
static ifit_error copy_error;

bool ifit_is_standard_input(const char *path) {
  return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdin") == 0;
}

static bool copy_to(int copy, ifit_error *error) {
  char block[1 << 16];
  for (size_t total = 0;;) {
    const ssize_t count = read(STDIN_FILENO, block, sizeof block);
    if (count < 0 && errno == EINTR)
      continue;
    if (count <= 0)
      return count == 0 || ifit_reject(error, "cannot read it: %s", strerror(errno));
    total += (size_t)count;
    if (total > MOST_BYTES)
      return ifit_reject(error, "it holds more than 1 GiB; save it to a file and name that");
    if (write(copy, block, (size_t)count) != count)
      return ifit_no_memory(error);
  }
}

static void make_copy(void) {
  const int copy = memfd_create("standard input", MFD_CLOEXEC);
  if (copy < 0)
    (void)ifit_fail(&copy_error, "cannot keep it: %s", strerror(errno));
  else if (copy_to(copy, &copy_error))
    snprintf(copy_path, sizeof copy_path, "/dev/fd/%d", copy);
  else
    close(copy);
}

const char *ifit_readable_path(const char *path, ifit_error *error) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  if (!ifit_is_standard_input(path))
    return path;
  pthread_once(&once, make_copy);
  if (!*copy_path && error)
    *error = copy_error;
  return *copy_path ? copy_path : NULL;
}
