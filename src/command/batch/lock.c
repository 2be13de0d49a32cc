#include "command/batch/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* A killed batch may take a moment to let go. */
enum { LOCK_TRIES = 40, NANOSECONDS_BETWEEN_TRIES = 50000000 };

/* The last holder removes the file, so the one that was opened may no longer be the lock. */
static bool is_still_there(int descriptor, const char *path) {
  struct stat opened, named;
  return fstat(descriptor, &opened) == 0 && stat(path, &named) == 0 &&
         opened.st_ino == named.st_ino;
}

bool ifit_lock_folder(ifit_folder_lock *lock, const char *folder, ifit_arena *arena,
                      ifit_error *error) {
  /* On NFS a file can be locked, but a folder cannot. */
  const char *path = ifit_arena_printf(arena, "%s/.impactfit.lock", folder);
  if (!path)
    return ifit_no_memory(error);
  for (int attempt = 0; attempt < LOCK_TRIES; attempt++) {
    const int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor < 0)
      return ifit_fail(error, "%s: cannot write: %s", path, strerror(errno));
    const int refusal = flock(descriptor, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
    if (refusal != EWOULDBLOCK && is_still_there(descriptor, path)) {
      *lock = (ifit_folder_lock){path, descriptor, refusal};
      return true;
    }
    close(descriptor);
    nanosleep(&(struct timespec){.tv_nsec = NANOSECONDS_BETWEEN_TRIES}, NULL);
  }
  return ifit_fail(
      error, "another batch is running in %s; wait for it, or choose another folder with --out",
      folder);
}

void ifit_unlock_folder(ifit_folder_lock *lock) {
  if (!lock->path)
    return;
  unlink(lock->path);
  close(lock->descriptor);
  lock->path = NULL;
}
