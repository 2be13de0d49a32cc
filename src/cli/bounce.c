#include "command.h"

static bool run(const arguments *given, ifit_error *error) {
  (void)given;
  return complain(error, IFIT_FAILED, "bounce is not implemented");
}

const command bounce_command = {
    .name = "bounce", .usage = "", .summary = "Not implemented", .run = run};
