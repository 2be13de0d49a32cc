#include "study.h"

#include "progress.h"
#include "progress_log.h"
#include "terminal.h"

#include <impactfit/output.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Warnings wait until the answer is printed, so that it opens the screen. */
typedef struct {
  char **messages;
  size_t count;
} held_warnings;

static void hold_warning(void *context, const char *code, const char *message) {
  held_warnings *held = context;
  char **grown = (char **)realloc((void *)held->messages, (held->count + 1) * sizeof *grown);
  if (grown)
    held->messages = grown;
  char *copy = grown ? strdup(message) : NULL;
  if (copy)
    held->messages[held->count++] = copy;
  else
    print_warning(NULL, code, message);
}

/* Prints those that are not part of what was `said`. */
static void release_warnings(held_warnings *held, const char *said) {
  for (size_t i = 0; i < held->count; i++) {
    if (!strstr(said, held->messages[i]))
      print_warning(NULL, "", held->messages[i]);
    free(held->messages[i]);
  }
  free((void *)held->messages);
  *held = (held_warnings){0};
}

static bool deliver(const ifit_result *result, bool json, held_warnings *held, ifit_error *error) {
  const char *folder = ifit_result_folder(result);
  clear_progress();
  log_stage("writing", NO_PERCENT);
  /* Both are tried, so that the result is not lost if one fails. */
  ifit_error printing = {IFIT_FAILED, "out of memory"};
  const bool written = ifit_result_replace(result, folder, hold_warning, held, error);
  char *answer = ifit_result_format(result, json ? IFIT_JSON : IFIT_TEXT, &printing);
  const bool printed = answer && print_answer(strdup(answer), &printing);
  release_warnings(held, printed && !json ? answer : "");
  free(answer);
  if (!written)
    return false;
  if (!printed)
    return complain(error, printing.status, "%s", printing.message);
  fprintf(stderr, "wrote result.json, curves.csv and report.html in %s\n", folder);
  return check_finished(ifit_result_finished(result), error);
}

bool run_study(study_call *call, const arguments *given, ifit_error *error) {
  watch_progress(given->options);
  log_stage("reading", NO_PERCENT);
  held_warnings held = {0};
  ifit_options_on_warning(given->options, hold_warning, &held);
  ifit_study *study = ifit_study_new();
  bool ready = study != NULL;
  for (int i = 0; i < given->input_count && ready; i++)
    ready = ifit_study_add_file(study, given->inputs[i], NULL, error);
  ready = ready && ifit_study_check_folder(study, given->options, error);
  ifit_result *result = ready ? call(study, given->options, error) : NULL;
  const bool done = result && deliver(result, given->json, &held, error);
  release_warnings(&held, "");
  ifit_result_free(result);
  ifit_study_free(study);
  return done;
}
