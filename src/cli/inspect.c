#include "command.h"
#include "terminal.h"

static bool run(const arguments *given, ifit_error *error) {
  if (given->json && given->switched)
    return complain(error, IFIT_BAD_INPUT,
                    "--json and --csv each choose the output; give only one");
  ifit_format format = given->switched ? IFIT_CSV : IFIT_TEXT;
  if (given->json)
    format = IFIT_JSON;
  return print_answer(ifit_inspect(given->inputs[0], given->options, format, error), error);
}

const command inspect_command = {
    .name = "inspect",
    .usage = "FILE [FLAGS]",
    .summary = "Show how a data file is read, and the impacts in it",
    .own_switch = "--csv",
    .switch_help = "print the table in SI, under the standard column names",
    .least_inputs = 1,
    .most_inputs = 1,
    .run = run,
};
