#include "command.h"
#include "terminal.h"

static bool run(const arguments *given, ifit_error *error) {
  ifit_result *result = ifit_result_read(given->inputs[0], error);
  const ifit_format format = given->json ? IFIT_JSON : IFIT_TEXT;
  const bool done =
      result && print_answer(ifit_suggest(result, given->options, format, error), error);
  ifit_result_free(result);
  return done;
}

const command suggest_command = {
    .name = "suggest",
    .usage = "RESULT [FLAGS]",
    .summary = "Say what to measure next",
    .least_inputs = 1,
    .most_inputs = 1,
    .run = run,
};
