#include "command.h"

static bool run(const arguments *given, ifit_error *error) {
  (void)given;
  return complain(error, IFIT_FAILED, "batch is not implemented");
}

const command batch_command = {
    .name = "batch", .usage = "", .summary = "Not implemented", .run = run};
