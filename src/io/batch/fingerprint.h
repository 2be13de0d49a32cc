/* A digest of all that decides a task's result: the release, the options, the template and the
 * files. Files count by name and content, not by place or date, so that a copied batch still
 * resumes. */
#ifndef IFIT_IO_BATCH_FINGERPRINT_H
#define IFIT_IO_BATCH_FINGERPRINT_H

#include "core/digest.h"
#include "io/batch/task.h"

/* Not known if a file cannot be read, or if the options carry a law of the user's own. */
ifit_digest ifit_batch_fingerprint(const ifit_batch_task *task);

#endif
