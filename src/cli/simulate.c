#include "command.h"
#include "terminal.h"

/* Ctrl-C just ends the process, since part of a table is of no use. */
static bool go_on(void *context, const char *stage, double fraction) {
  (void)context;
  if (fraction < 1)
    show_progress(stage, fraction);
  else
    clear_progress();
  return true;
}

static bool run(const arguments *given, ifit_error *error) {
  const ifit_format format = given->json ? IFIT_JSON : IFIT_CSV;
  if (given->switched)
    return print_answer(ifit_trace(given->options, format, error), error);
  ifit_options_on_progress(given->options, go_on, NULL);
  return ifit_simulate_to(stdout, given->options, format, error);
}

const command simulate_command = {
    .name = "simulate",
    .usage = "--speed LIST (--model NAME --set NAME=VALUE,... | --from RESULT) [FLAGS]",
    .summary = "Simulate an impact at each speed, and print CSV",
    .own_switch = "--trace",
    .switch_help = "print the course of one impact instead",
    .run = run,
};
