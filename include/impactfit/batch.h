/* Many fits into one folder, with one summary. A batch is made, begun, worked and finished. */
#ifndef IMPACTFIT_BATCH_H
#define IMPACTFIT_BATCH_H

#include <impactfit/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A list of inputs, each its own fit, and the folder that takes their results. */
typedef struct ifit_batch ifit_batch;

/* What became of an input. The summary calls the first two "ok", and the next two "failed". */
typedef enum {
  IFIT_BATCH_FITTED = 0,
  IFIT_BATCH_REUSED = 1,
  IFIT_BATCH_BAD_INPUT = 2,
  IFIT_BATCH_FAILED = 3,
  IFIT_BATCH_PENDING = 4
} ifit_batch_outcome;

/* Gives what ifit_batch_next gives in the process that began the batch. One thread calls at a time.
 */
typedef size_t ifit_batch_dealer(void *context);

/* Takes the next piece of a long text, and returns false if it cannot. */
typedef bool ifit_text_handler(void *context, const char *bytes, size_t count, ifit_error *error);

/* Lists the study files, data files and folders, under the options of `batch`. It writes nothing.
 */
ifit_batch *ifit_batch_new(const char *const *inputs, size_t count, const ifit_options *options,
                           ifit_error *error);

/* How many inputs there are, with folders and lists expanded. */
size_t ifit_batch_size(const ifit_batch *batch);

/* The folder that the option "out" named, or else "out/batch". */
const char *ifit_batch_folder(const ifit_batch *batch);

/* Locks the folder until the batch is released, and finds which of its results still stand. */
bool ifit_batch_begin(ifit_batch *batch, ifit_error *error);

/* Hands out the number of an input that needs fitting, or the size if none is left. Any thread may
 * call it. It is needed only to share the work with other processes. */
size_t ifit_batch_next(ifit_batch *batch);

/* Fits inputs on threads until none is left or the progress handler stops it. An input that fails
 * goes to the warning handler; only a folder that cannot be written makes the call fail. `dealer`
 * is NULL, except in a process that made the same batch to help the one that began it. */
bool ifit_batch_work(ifit_batch *batch, ifit_batch_dealer *dealer, void *context,
                     ifit_error *error);

/* Writes summary.csv and index.html, once all processes have ended their work. */
bool ifit_batch_finish(ifit_batch *batch, ifit_error *error);

/* How many inputs of a finished batch had that outcome. */
size_t ifit_batch_count(const ifit_batch *batch, ifit_batch_outcome outcome);

/* Gives the summary of a finished batch, a row at a time: IFIT_TEXT, IFIT_JSON or IFIT_CSV. */
bool ifit_batch_format(const ifit_batch *batch, ifit_format format, ifit_text_handler *handler,
                       void *context, ifit_error *error);

/* Releases a batch and its lock. NULL is allowed. */
void ifit_batch_free(ifit_batch *batch);

#ifdef __cplusplus
}
#endif
#endif
