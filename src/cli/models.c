#include "command.h"
#include "terminal.h"

static bool run(const arguments *given, ifit_error *error) {
  const char *name = given->input_count > 0 ? given->inputs[0] : NULL;
  return print_answer(
      ifit_describe_laws(name, given->options, given->json ? IFIT_JSON : IFIT_TEXT, error), error);
}

const command models_command = {
    .name = "models",
    .usage = "[NAME] [FLAGS]",
    .summary = "List the laws, with equations, parameters, units and default bounds",
    .most_inputs = 1,
    .run = run,
};
