/* The processes that mpirun or srun started together. Without a launcher there is one. */
#ifndef IFIT_CLI_RANKS_H
#define IFIT_CLI_RANKS_H

#include <impactfit/batch.h>

/* Rank 0 leads: it owns the folder, deals out the inputs and reports. */
typedef struct {
  int rank, count;
} ranks;

/* Refuses processes that cannot talk to each other, as each would do the whole batch. */
bool join_ranks(ranks *all, ifit_error *error);

/* Every rank calls this, and all get one answer and one error. `batch` is NULL if making it failed.
 */
bool work_together(const ranks *all, ifit_batch *batch, ifit_error *error);

/* Call this last: it may never return while an interrupted mpirun is ending the job. */
void leave_ranks(const ranks *all);

#endif
