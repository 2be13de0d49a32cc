/* NLopt's BOBYQA and COBYLA (Powell 2009 and 1994). Each starts from the candidate, and leaves in
 * it the best point that it saw. They search the shared coordinates, with the blocks eliminated. */
#ifndef IFIT_SOLVE_DIRECT_H
#define IFIT_SOLVE_DIRECT_H

#include "solve/evaluator.h"

void ifit_bobyqa(ifit_evaluator *evaluator, ifit_candidate *candidate, ifit_effort effort);
void ifit_cobyla(ifit_evaluator *evaluator, ifit_candidate *candidate, ifit_effort effort);

#endif
