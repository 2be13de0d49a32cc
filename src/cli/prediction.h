/* What `bounce` and `shake` share. */
#ifndef IFIT_CLI_PREDICTION_H
#define IFIT_CLI_PREDICTION_H

#include "command.h"

/* Shows the progress of calls with these options. The first Ctrl-C stops them in good order. */
void watch_progress(ifit_options *options);

/* Says where a report was written. Always true. */
bool announce_report(const char *folder);

/* Fails if the call was interrupted. */
bool check_finished(bool finished, ifit_error *error);

#endif
