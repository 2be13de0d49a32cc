/* Tells a user when a new result takes the place of one that other data gave. */
#ifndef IFIT_COMMAND_REPLACEMENT_H
#define IFIT_COMMAND_REPLACEMENT_H

#include "result/result.h"

/* A sentence for the warning `replaced`, to be asked for before `result` is written; or NULL if the
 * folder holds no result of other data. With `edits_count`, a file that has changed is other data.
 */
const char *ifit_replacement_notice(const ifit_result *result, const char *folder, bool edits_count,
                                    ifit_arena *arena);

#endif
