/* What a ranking means, in plain sentences. */
#ifndef IFIT_COMMAND_COMPARE_CONCLUSIONS_H
#define IFIT_COMMAND_COMPARE_CONCLUSIONS_H

#include "command/compare/comparison.h"
#include "result/result.h"

/* Sets the result's verdict, and adds to the plan's warnings. False if memory runs out. */
bool ifit_comparison_conclude(const ifit_comparison *c, ifit_comparison_result *result,
                              ifit_arena *arena);

#endif
