/* A fit's size, and the constants of its material. */
#ifndef IFIT_COMMAND_FIT_MATERIAL_H
#define IFIT_COMMAND_FIT_MATERIAL_H

#include "command/fit/plan.h"
#include "command/fit/solution.h"
#include "result/fit.h"

/* Fills in the radii and `material`. It warns, in the plan, of a constant that it leaves out. */
void ifit_add_material(ifit_fit_result *fit, const ifit_plan *plan, const ifit_solution *solution,
                       ifit_arena *arena);

#endif
