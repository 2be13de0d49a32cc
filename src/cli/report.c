#include "command.h"
#include "terminal.h"

#include <stdio.h>

static bool run(const arguments *given, ifit_error *error) {
  ifit_result *result = ifit_report(given->inputs[0], given->options, error);
  const bool done =
      result &&
      print_answer(ifit_result_format(result, given->json ? IFIT_JSON : IFIT_TEXT, error), error);
  if (done)
    fprintf(stderr, "wrote report.html, with its figures and tables, in %s\n",
            ifit_result_folder(result));
  ifit_result_free(result);
  return done;
}

const command report_command = {
    .name = "report",
    .usage = "RESULT [--out DIR]",
    .summary = "Write the report of a fit or a comparison again, from its result.json",
    .least_inputs = 1,
    .most_inputs = 1,
    .run = run,
};
