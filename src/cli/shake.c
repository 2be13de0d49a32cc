#include "command.h"

static bool run(const arguments *given, ifit_error *error) {
  (void)given;
  return complain(error, IFIT_FAILED, "shake is not implemented");
}

const command shake_command = {
    .name = "shake", .usage = "", .summary = "Not implemented", .run = run};
