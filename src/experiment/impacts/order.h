/* The order of impacts by their conditions. Both functions return what strcmp would. */
#ifndef IFIT_EXPERIMENT_IMPACTS_ORDER_H
#define IFIT_EXPERIMENT_IMPACTS_ORDER_H

#include "experiment/impacts/impacts.h"

/* By all but the speed. */
int ifit_impacts_by_loading(const impact_conditions *a, const impact_conditions *b);

/* By that and then the speed; for qsort on impact_conditions. */
int ifit_impacts_by_conditions(const void *left, const void *right);

/* 0 if the two meet the same contact, whatever presses it. */
int ifit_impacts_by_contact(const impact_conditions *a, const impact_conditions *b);

#endif
