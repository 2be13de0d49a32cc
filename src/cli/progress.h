/* Following a long call, which Ctrl-C may interrupt. */
#ifndef IFIT_CLI_PROGRESS_H
#define IFIT_CLI_PROGRESS_H

#include <impactfit/base.h>

/* Shows the progress of calls with these options. The first Ctrl-C stops them in good order. */
void watch_progress(ifit_options *options);

/* Fails if the call was interrupted. */
bool check_finished(bool finished, ifit_error *error);

#endif
