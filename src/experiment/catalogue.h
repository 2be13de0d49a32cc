/* The kinds of experiment, and the choice of one for a table. */
#ifndef IFIT_EXPERIMENT_CATALOGUE_H
#define IFIT_EXPERIMENT_CATALOGUE_H

#include "experiment/experiment.h"

enum { IFIT_KIND_COUNT = 7 };

/* In the order in which messages list them. */
extern const ifit_kind *const ifit_kinds[IFIT_KIND_COUNT];

/* The kind of that name, or NULL. */
const ifit_kind *ifit_kind_named(const char *name);

/* The kind that a setting points to, such as IFIT_CUE_ONSET; or NULL. */
const ifit_kind *ifit_kind_cued_by(unsigned cue);

/* Of these kinds, the one with the highest precedence that recognises the table; or NULL. Their
 * order does not matter. */
const ifit_kind *ifit_best_kind(const ifit_kind *const *kinds, size_t count,
                                const ifit_table *table, ifit_kind_cues cues);

/* The same among all kinds. If there is none, the error says what is missing. */
const ifit_kind *ifit_choose_kind(const ifit_table *table, ifit_kind_cues cues, ifit_error *error);

#endif
