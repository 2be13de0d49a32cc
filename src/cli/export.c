#include "command.h"

static bool run(const arguments *given, ifit_error *error) {
  (void)given;
  return complain(error, IFIT_FAILED, "export is not implemented");
}

const command export_command = {
    .name = "export", .usage = "", .summary = "Not implemented", .run = run};
