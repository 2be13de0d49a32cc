/* A batch in memory. It keeps only the names of its inputs: what it knows of a fit is in that
 * input's folder. It is made in batch.c, begun in begin.c, worked in work.c and finished in
 * summary.c. */
#ifndef IFIT_COMMAND_BATCH_STATE_H
#define IFIT_COMMAND_BATCH_STATE_H

#include "command/batch/lock.h"
#include "core/progress.h"
#include "io/batch/settings.h"
#include "result/batch_summary.h"
#include "result/destination.h"

#include <impactfit/batch.h>

typedef struct {
  const char *input; /* as the user wrote it */
  const char *name;  /* of its folder */
  bool reused;       /* that folder held its result when the batch began */
} ifit_batch_item;

struct ifit_batch {
  ifit_arena arena;
  ifit_batch_settings settings;
  const char *summary_path, *index_path;
  ifit_batch_item *items;
  size_t count, capacity;

  bool begun;
  ifit_folder_lock lock;
  size_t waiting;     /* how many items needed fitting at the start */
  atomic_size_t next; /* the items before this one were reused or handed out */
  ifit_progress progress;

  bool finished;
  ifit_batch_summary summary;
  size_t outcomes[IFIT_BATCH_PENDING + 1];
};

/* Tells the caller's warning handler. */
void ifit_batch_warn(const ifit_batch *batch, const char *code, const char *format, ...)
    IFIT_PRINTF(3, 4);

/* The path of a file in an item's folder, or with "" the folder's. NULL if memory runs out. */
const char *ifit_item_path(const ifit_batch *batch, const ifit_batch_item *item, const char *file,
                           ifit_arena *arena);

/* The batch's own folder, for its summary and index. */
ifit_destination ifit_batch_destination(const ifit_batch *batch);

#endif
