#include "progress.h"

#include "terminal.h"

#include <signal.h>
#include <stdatomic.h>

static atomic_bool stopping;

static void stop(int signal_number) {
  stopping = signal_number == SIGINT;
}

static bool go_on(void *context, const char *stage, double fraction) {
  (void)context;
  show_progress(stage, fraction);
  return !stopping;
}

void watch_progress(ifit_options *options) {
  sigaction(SIGINT,
            &(struct sigaction){.sa_handler = stop, .sa_flags = (int)SA_RESETHAND | SA_RESTART},
            NULL);
  ifit_options_on_progress(options, go_on, NULL);
}

bool check_finished(bool finished, ifit_error *error) {
  return finished || complain(error, IFIT_FAILED, "interrupted; the result is unfinished");
}
