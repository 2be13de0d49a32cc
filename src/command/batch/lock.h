/* A lock that keeps two batches out of one folder. The system releases it however the process ends.
 */
#ifndef IFIT_COMMAND_BATCH_LOCK_H
#define IFIT_COMMAND_BATCH_LOCK_H

#include "core/arena.h"

/* Starts as {0}. */
typedef struct {
  const char *path; /* NULL unless it is held */
  int descriptor;
  int refusal; /* the errno of a file system that cannot lock, where it keeps nobody out; or 0 */
} ifit_folder_lock;

/* Fails if another batch holds the lock for two seconds more. */
bool ifit_lock_folder(ifit_folder_lock *lock, const char *folder, ifit_arena *arena,
                      ifit_error *error);

/* Does nothing unless the lock is held. */
void ifit_unlock_folder(ifit_folder_lock *lock);

#endif
