/* Plain sentences on what the data determine, what they do not, and what would help. */
#ifndef IFIT_COMMAND_FIT_FINDINGS_H
#define IFIT_COMMAND_FIT_FINDINGS_H

#include "command/fit/plan.h"
#include "command/fit/solution.h"
#include "result/fit.h"

/* For a solution that has a region. A failure shows in the arena. */
void ifit_add_findings(const ifit_plan *plan, const ifit_solution *solution,
                       ifit_region_result *region, ifit_arena *arena);

#endif
