#include "command.h"
#include "progress.h"
#include "terminal.h"

static bool run(const arguments *given, ifit_error *error) {
  if (given->switched && given->json)
    return complain(error, IFIT_BAD_INPUT,
                    "--csv and --json each choose the output; give only one");
  watch_progress(given->options);
  ifit_shaking *shaking = ifit_shake(given->options, error);
  if (!shaking)
    return false;
  clear_progress();
  const char *folder = ifit_shaking_folder(shaking);
  /* Both are tried, so that the run is not lost if one fails. */
  const bool written = !folder || ifit_shaking_write(shaking, folder, error);
  if (folder && written)
    announce_report(folder);
  const ifit_format format = given->switched ? IFIT_CSV : IFIT_JSON;
  const bool printed = print_answer(ifit_shaking_format(shaking, format, error), error);
  const bool done = written && printed && check_finished(ifit_shaking_finished(shaking), error);
  ifit_shaking_free(shaking);
  return done;
}

const command shake_command = {
    .name = "shake",
    .usage = "--cor E --lambda L --tau-corr T [--flights N] [FLAGS]",
    .summary = "Bounce a ball on a randomly vibrating plate, and print statistics as JSON",
    .own_switch = "--csv",
    .switch_help = "print one row a run instead",
    .run = run,
};
