#include "command.h"

static bool run(const arguments *given, ifit_error *error) {
  (void)given;
  return complain(error, IFIT_FAILED, "report is not implemented");
}

const command report_command = {
    .name = "report", .usage = "", .summary = "Not implemented", .run = run};
