#include "study.h"

#include "progress.h"
#include "terminal.h"

#include <stdio.h>

static bool deliver(const ifit_result *result, bool json, ifit_error *error) {
  const char *folder = ifit_result_folder(result);
  clear_progress();
  /* Both are tried, so that the result is not lost if one fails. */
  ifit_error printing;
  const bool written = ifit_result_write(result, folder, error);
  const bool printed =
      print_answer(ifit_result_format(result, json ? IFIT_JSON : IFIT_TEXT, &printing), &printing);
  if (!written)
    return false;
  if (!printed)
    return complain(error, printing.status, "%s", printing.message);
  fprintf(stderr, "wrote result.json, curves.csv and report.html in %s\n", folder);
  return check_finished(ifit_result_finished(result), error);
}

bool run_study(study_call *call, const arguments *given, ifit_error *error) {
  watch_progress(given->options);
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
