/* Taking over the folder: one batch at a time, from where the last one ended. */
#include "command/batch/batch.h"

#include "core/files.h"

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

/* The system releases the lock however the process ends. On NFS only a file can carry one. */
static bool lock(ifit_batch *batch, ifit_error *error) {
  const char *path = ifit_arena_printf(&batch->arena, "%s/.lock", batch->folder);
  if (!path)
    return ifit_no_memory(error);
  for (int attempt = 0; attempt < LOCK_TRIES; attempt++) {
    const int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor < 0)
      return ifit_fail(error, "%s: cannot write: %s", path, strerror(errno));
    const int cause = flock(descriptor, LOCK_EX | LOCK_NB) == 0 ? 0 : errno;
    if (cause != EWOULDBLOCK && is_still_there(descriptor, path)) {
      if (cause)
        ifit_batch_warn(batch, "no-lock", "%s cannot be locked (%s); run one batch there at a time",
                        batch->folder, strerror(cause));
      batch->lock = descriptor;
      batch->lock_path = path;
      return true;
    }
    close(descriptor);
    nanosleep(&(struct timespec){.tv_nsec = NANOSECONDS_BETWEEN_TRIES}, NULL);
  }
  return ifit_fail(
      error, "another batch is running in %s; wait for it, or choose another folder with --out",
      batch->folder);
}

void ifit_batch_unlock(ifit_batch *batch) {
  if (batch->lock < 0)
    return;
  unlink(batch->lock_path);
  close(batch->lock);
  batch->lock = -1;
}

static bool can_reuse(const ifit_batch *batch, const ifit_item *item) {
  ifit_task task;
  const bool stands = ifit_task_open(&task, batch, item, NULL) && ifit_record_stands(&task);
  const char *folder = ifit_item_path(batch, item, "", &task.arena);
  if (folder)
    ifit_sweep_drafts(folder);
  ifit_task_close(&task);
  return stands;
}

static void survey(ifit_batch *batch) {
  size_t reused = 0;
  ifit_sweep_drafts(batch->folder);
#pragma omp parallel for schedule(dynamic) num_threads(batch->threads) reduction(+ : reused)
  for (size_t i = 0; i < batch->count; i++) {
    ifit_item *item = &batch->items[i];
    /* A batch that is stopped here leaves the folder as it was. */
    item->reused = !ifit_should_stop(&batch->progress) && can_reuse(batch, item);
    reused += item->reused;
  }
  batch->waiting = batch->count - reused;
}

bool ifit_batch_begin(ifit_batch *batch, ifit_error *error) {
  if (!batch || batch->lock >= 0)
    return ifit_reject(error, "ifit_batch_begin needs a batch that has not been begun");
  ifit_progress_stage(&batch->progress, "checking", 0, 1);
  if (!ifit_batch_check_outputs(batch, error) || !ifit_batch_check_settings(batch, error) ||
      !ifit_make_folder(batch->folder, error) || !lock(batch, error))
    return false;
  survey(batch);
  if (batch->progress.stopped)
    return ifit_fail(error, "interrupted before any fit began");
  /* These would describe results that are about to be replaced. */
  if (batch->waiting > 0) {
    unlink(batch->summary_path);
    unlink(batch->index_path);
  }
  batch->begun = true;
  return true;
}
