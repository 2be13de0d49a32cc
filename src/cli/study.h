/* What `fit` and `compare` share. */
#ifndef IFIT_CLI_STUDY_H
#define IFIT_CLI_STUDY_H

#include "command.h"

typedef ifit_result *study_call(const ifit_study *study, const ifit_options *options,
                                ifit_error *error);

/* Makes a study of the inputs, runs it until it ends or Ctrl-C, and prints and writes the result.
 */
bool run_study(study_call *call, const arguments *given, ifit_error *error);

#endif
