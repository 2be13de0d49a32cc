#include "command.h"
#include "terminal.h"

static bool run(const arguments *given, ifit_error *error) {
  const ifit_format format = given->json ? IFIT_JSON : IFIT_CSV;
  if (given->switched)
    return print_answer(ifit_trace(given->options, format, error), error);
  return print_answer(ifit_simulate(given->options, format, error), error);
}

const command simulate_command = {
    .name = "simulate",
    .usage = "--speed LIST (--model NAME --set NAME=VALUE,... | --from RESULT) [FLAGS]",
    .summary = "Simulate an impact at each speed, and print CSV",
    .own_switch = "--trace",
    .switch_help = "print the course of one impact instead",
    .run = run,
};
