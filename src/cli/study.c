/* Running a study and delivering its result, for `fit` and `compare`. */
#include "study.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>

static atomic_bool interrupted;

static void on_interrupt(int signal_number) {
  (void)signal_number;
  interrupted = true;
}

static bool on_progress(void *context, const char *stage, double fraction) {
  (void)context;
  show_progress(stage, fraction);
  return !interrupted;
}

static bool deliver(const ifit_result *result, bool json, ifit_error *error) {
  const char *folder = ifit_result_folder(result);
  clear_progress();
  /* Even if nothing can be printed or nothing can be written, the other is not lost. */
  ifit_error printing;
  const bool written = ifit_result_write(result, folder, error);
  if (!print_answer(ifit_result_format(result, json ? IFIT_JSON : IFIT_TEXT, &printing), &printing))
    return written && complain(error, printing.status, "%s", printing.message);
  if (written)
    fprintf(stderr, "wrote result.json, curves.csv and report.html in %s\n", folder);
  return written && (ifit_result_finished(result) ||
                     complain(error, IFIT_FAILED, "interrupted; the result is unfinished"));
}

bool run_study(study_call *call, const arguments *given, ifit_error *error) {
  /* The first Ctrl-C ends the search in good order, and a second the program. */
  const struct sigaction once = {.sa_handler = on_interrupt,
                                 .sa_flags = (int)SA_RESETHAND | SA_RESTART};
  sigaction(SIGINT, &once, NULL);
  ifit_options_on_progress(given->options, on_progress, NULL);

  ifit_study *study = ifit_study_new();
  bool ready = study != NULL;
  for (int i = 0; i < given->input_count && ready; i++)
    ready = ifit_study_add_file(study, given->inputs[i], NULL, error);
  ifit_result *result = ready ? call(study, given->options, error) : NULL;
  const bool done = result && deliver(result, given->json, error);
  ifit_result_free(result);
  ifit_study_free(study);
  return done;
}
