/* What to tell a user whose table makes no experiment. */
#ifndef IFIT_EXPERIMENT_HINT_H
#define IFIT_EXPERIMENT_HINT_H

#include "experiment/experiment.h"

/* Adds a sentence with flags that would make one of these kinds of it, if there are any. */
void ifit_hint_at_columns(const ifit_kind *const *kinds, size_t count, const ifit_table *table,
                          ifit_kind_cues cues, ifit_text *text);

#endif
