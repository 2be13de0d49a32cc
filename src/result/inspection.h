/* What `inspect` finds in a data file. */
#ifndef IFIT_RESULT_INSPECTION_H
#define IFIT_RESULT_INSPECTION_H

#include "experiment/experiment.h"
#include "experiment/survey.h"

typedef struct {
  const ifit_table *table;
  const ifit_kind *kind; /* or NULL */
  const char *refusal;   /* why it has no kind, or cannot be fitted with these settings; or NULL */
  const ifit_survey *survey;
  ifit_warnings doubts; /* about its units and its scale */
} ifit_inspection;

#endif
