/* Sharing a batch over MPI. Only the numbers of inputs travel; results go through the folder. */
#include "ranks.h"

#include "terminal.h"

#include <stdlib.h>

/* How many processes the launcher says that it started. */
static int launched_count(void) {
  const char *count = getenv("OMPI_COMM_WORLD_SIZE"); /* Open MPI's mpirun */
  if (!count)
    count = getenv("PMI_SIZE"); /* MPICH's, or srun with PMI */
  if (!count && !getenv("SLURM_PTY_PORT"))
    count = getenv("SLURM_STEP_NUM_TASKS"); /* any srun, unless it only opened a shell */
  return count ? (int)strtol(count, NULL, 10) : 1;
}

static bool work_alone(ifit_batch *batch, ifit_error *error) {
  return batch && ifit_batch_begin(batch, error) && ifit_batch_work(batch, NULL, NULL, error);
}

#ifndef IFIT_WITH_MPI

bool join_ranks(ranks *all, ifit_error *error) {
  *all = (ranks){0, 1};
  return launched_count() <= 1 ||
         complain(error, IFIT_BAD_INPUT,
                  "%d processes were started, but this impactfit was built without MPI; start one, "
                  "or install libopenmpi-dev and build again after `cmake -B build -DIFIT_MPI=ON`",
                  launched_count());
}

bool work_together(const ranks *all, ifit_batch *batch, ifit_error *error) {
  (void)all;
  return work_alone(batch, error);
}

void leave_ranks(const ranks *all) {
  (void)all;
}

#else

#include <mpi.h>
#include <pthread.h>
#include <stdint.h>
#include <time.h>

enum { LEADER = 0, NANOSECONDS_BETWEEN_LOOKS = 1000000 };

/* Message tags. Another rank asks for an input or says that it is leaving, and the leader answers.
 */
enum { ASKING = 1, LEAVING = 2, ANSWER = 3 };

bool join_ranks(ranks *all, ifit_error *error) {
  *all = (ranks){LEADER, 1};
  const int launched = launched_count();
  if (launched <= 1)
    return true;
  int provided = 0;
  MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &all->rank);
  MPI_Comm_size(MPI_COMM_WORLD, &all->count);
  if (all->count > 1 && provided >= MPI_THREAD_SERIALIZED)
    return true;
  MPI_Finalize();
  if (all->count > 1)
    return complain(error, IFIT_FAILED, "this MPI library does not allow threads");
  return complain(error, IFIT_BAD_INPUT,
                  "%d processes were started, but MPI does not join them; use the mpirun of the "
                  "MPI that impactfit was built with, or `srun --mpi=pmix`",
                  launched);
}

/* True if all succeeded. Otherwise each gets the error of the first that did not. */
static bool agree(const ranks *all, bool succeeded, ifit_error *error) {
  int first = succeeded ? all->count : all->rank;
  MPI_Allreduce(MPI_IN_PLACE, &first, 1, MPI_INT, MPI_MIN, MPI_COMM_WORLD);
  if (first < all->count)
    MPI_Bcast(error, (int)sizeof *error, MPI_BYTE, first, MPI_COMM_WORLD);
  return first == all->count;
}

static bool sees_the_same(const ranks *all, const ifit_batch *batch, ifit_error *error) {
  uint64_t size = ifit_batch_size(batch);
  MPI_Bcast(&size, 1, MPI_UINT64_T, LEADER, MPI_COMM_WORLD);
  return size == ifit_batch_size(batch) ||
         complain(error, IFIT_BAD_INPUT,
                  "rank %d finds %zu inputs and rank 0 finds %zu; all need the same command and "
                  "the same files",
                  all->rank, ifit_batch_size(batch), (size_t)size);
}

/* The leader's thread that deals inputs to the other ranks. */
typedef struct {
  ifit_batch *batch;
  int helpers;
} dealer;

/* It sleeps between looks, because a blocking receive would spin on a core that is fitting. */
static MPI_Status await_message(void) {
  MPI_Status status;
  for (int looks = 1, arrived = 0;; looks++) {
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &arrived, &status);
    if (arrived)
      break;
    /* One look may only fetch a message for the next to find. */
    looks %= 2;
    if (looks == 0)
      nanosleep(&(struct timespec){.tv_nsec = NANOSECONDS_BETWEEN_LOOKS}, NULL);
  }
  MPI_Recv(NULL, 0, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, MPI_COMM_WORLD, &status);
  return status;
}

static void *serve(void *shared) {
  const dealer *own = shared;
  for (int helpers = own->helpers; helpers > 0;) {
    const MPI_Status message = await_message();
    if (message.MPI_TAG == LEAVING) {
      helpers--;
    } else {
      const uint64_t index = ifit_batch_next(own->batch);
      MPI_Send(&index, 1, MPI_UINT64_T, message.MPI_SOURCE, ANSWER, MPI_COMM_WORLD);
    }
  }
  return NULL;
}

static bool lead(const ranks *all, ifit_batch *batch, ifit_error *error) {
  dealer own = {batch, all->count - 1};
  pthread_t server;
  const bool threaded = pthread_create(&server, NULL, serve, &own) == 0;
  if (!threaded)
    serve(&own);
  const bool worked = ifit_batch_work(batch, NULL, NULL, error);
  if (threaded)
    pthread_join(server, NULL);
  return worked;
}

static size_t ask_leader(void *context) {
  (void)context;
  uint64_t index = 0;
  MPI_Sendrecv(NULL, 0, MPI_BYTE, LEADER, ASKING, &index, 1, MPI_UINT64_T, LEADER, ANSWER,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  return index;
}

static bool help(ifit_batch *batch, ifit_error *error) {
  const bool worked = ifit_batch_work(batch, ask_leader, NULL, error);
  MPI_Send(NULL, 0, MPI_BYTE, LEADER, LEAVING, MPI_COMM_WORLD);
  return worked;
}

bool work_together(const ranks *all, ifit_batch *batch, ifit_error *error) {
  if (all->count == 1)
    return work_alone(batch, error);
  const bool leads = all->rank == LEADER;
  if (!agree(all, batch != NULL, error) || !agree(all, sees_the_same(all, batch, error), error))
    return false;
  if (!agree(all, !leads || ifit_batch_begin(batch, error), error))
    return false;
  return agree(all, leads ? lead(all, batch, error) : help(batch, error), error);
}

void leave_ranks(const ranks *all) {
  if (all->count > 1)
    MPI_Finalize();
}

#endif
