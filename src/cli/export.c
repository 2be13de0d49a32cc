#include "command.h"
#include "terminal.h"

static bool run(const arguments *given, ifit_error *error) {
  ifit_result *result = given->input_count > 0 ? ifit_result_read(given->inputs[0], error) : NULL;
  if (given->input_count > 0 && !result)
    return false;
  const ifit_format format = given->json ? IFIT_JSON : IFIT_TEXT;
  const bool done = print_answer(ifit_export(result, given->options, format, error), error);
  ifit_result_free(result);
  return done;
}

const command export_command = {
    .name = "export",
    .usage = "(RESULT | --model NAME --set NAME=VALUE,...) --to TARGET [FLAGS]",
    .summary = "Print a law for a simulator, or as source code",
    .most_inputs = 1,
    .run = run,
};
