#include "command.h"

static bool run(const arguments *given, ifit_error *error) {
  (void)given;
  return complain(error, IFIT_FAILED, "compare is not implemented");
}

const command compare_command = {
    .name = "compare", .usage = "", .summary = "Not implemented", .run = run};
