/* --specimen in a prediction: one specimen's law in the place of the typical one. */
#ifndef IFIT_IO_SPECIMEN_CHOICE_H
#define IFIT_IO_SPECIMEN_CHOICE_H

#include "io/options.h"
#include "result/result.h"

/* The result itself if the options name no specimen, else a copy in `arena`, which has no bands.
 * NULL if it has no specimen of that name. `origin` names the result in messages. */
const ifit_result *ifit_result_of_specimen(const ifit_result *result, const char *origin,
                                           const ifit_options *options, ifit_arena *arena,
                                           ifit_error *error);

#endif
