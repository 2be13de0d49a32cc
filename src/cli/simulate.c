#include "command.h"

static bool run(const arguments *given, ifit_error *error) {
  const ifit_format format = given->json ? IFIT_JSON : IFIT_CSV;
  return print_answer((given->switched ? ifit_trace : ifit_simulate)(given->options, format, error),
                      error);
}

const command simulate_command = {
    .name = "simulate",
    .usage = "--speed LIST (--model NAME --set NAME=VALUE,... | --from RESULT) [FLAGS]",
    .summary = "Simulate an impact at each speed, and print CSV",
    .own_switch = "--trace",
    .switch_help = "print the course of one impact instead",
    .run = run,
};
