#include "command.h"
#include "progress.h"
#include "terminal.h"

#include <stdio.h>
#include <stdlib.h>

static bool print(const ifit_bouncing *bouncing, const arguments *given, ifit_error *error) {
  const ifit_format format = given->json ? IFIT_JSON : IFIT_CSV;
  char *answer = given->switched ? ifit_bouncing_trace(bouncing, format, error)
                                 : ifit_bouncing_format(bouncing, format, error);
  if (!print_answer(answer, error))
    return false;
  /* The CSV has no place for the number of bounces. */
  char *summary = given->json ? NULL : ifit_bouncing_format(bouncing, IFIT_TEXT, NULL);
  fputs(summary ? summary : "", stderr);
  free(summary);
  return true;
}

static bool run(const arguments *given, ifit_error *error) {
  watch_progress(given->options);
  ifit_bouncing *bouncing = ifit_bounce(given->options, error);
  if (!bouncing)
    return false;
  clear_progress();
  const char *folder = ifit_bouncing_folder(bouncing);
  /* Both are tried, so that the run is not lost if one fails. */
  const bool written = !folder || ifit_bouncing_write(bouncing, folder, error);
  if (folder && written)
    announce_report(folder);
  const bool printed = print(bouncing, given, error);
  const bool done = written && printed && check_finished(ifit_bouncing_finished(bouncing), error);
  ifit_bouncing_free(bouncing);
  return done;
}

const command bounce_command = {
    .name = "bounce",
    .usage = "--height H [--until T] (--model NAME --set NAME=VALUE,... | --from RESULT) [FLAGS]",
    .summary = "Drop a body on a fixed surface, and print its contacts as CSV",
    .own_switch = "--trace",
    .switch_help = "print the trajectory instead",
    .run = run,
};
