#include "command.h"

static bool run(const arguments *given, ifit_error *error) {
  (void)given;
  return complain(error, IFIT_FAILED, "suggest is not implemented");
}

const command suggest_command = {
    .name = "suggest", .usage = "", .summary = "Not implemented", .run = run};
