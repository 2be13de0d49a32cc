/* TRANSITIONAL: what each kind expects of a table, until its descriptor says so. */
#ifndef IFIT_EXPERIMENT_EXPECTATIONS_H
#define IFIT_EXPERIMENT_EXPECTATIONS_H

#include "table/expectation.h"

/* Never NULL: a name that is no kind's expects nothing in particular. */
const ifit_expectation *ifit_expectation_of(const char *kind);

/* That of the kind which --onset implies. */
const ifit_expectation *ifit_expectation_with_onset(void);

#endif
