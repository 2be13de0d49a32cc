/* Turning a solution into a result. */
#ifndef IFIT_COMMAND_FIT_FIT_RESULT_H
#define IFIT_COMMAND_FIT_FIT_RESULT_H

#include "command/fit/plan.h"
#include "command/fit/solution.h"
#include "result/result.h"

/* A result with room for so many fits. A folder that was asked for is checked here, before the
 * work.
 */
ifit_result *ifit_result_prepare(const ifit_plan *plan, size_t most_fits, ifit_error *error);

/* Fills in `fit`, with all that it points to in `arena`. It adds to the plan's warnings. */
bool ifit_fit_result_build(ifit_fit_result *fit, const ifit_plan *plan,
                           const ifit_solution *solution, ifit_arena *arena, ifit_error *error);

/* A copy whose texts are valid UTF-8. A failure shows in the arena. */
ifit_warnings ifit_warnings_for_result(const ifit_warnings *warnings, ifit_arena *arena);

#endif
