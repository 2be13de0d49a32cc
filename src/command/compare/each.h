/* Working on the laws of a comparison side by side. */
#ifndef IFIT_COMMAND_COMPARE_EACH_H
#define IFIT_COMMAND_COMPARE_EACH_H

#include "command/compare/comparison.h"

/* It changes only that fit. False if memory runs out. */
typedef bool ifit_law_task(const ifit_comparison *c, ifit_compared_fit *fit);

/* Runs a task for each fit from `first` on that has not failed. A thread that finds no law left
 * helps within the others. False if any task is. */
bool ifit_each_law(const ifit_comparison *c, int first, ifit_law_task *task);

/* Tells the listener, unless another law is doing so. False once the comparison is to stop. */
bool ifit_comparison_report(ifit_comparison *c, const char *stage, double fraction);

#endif
