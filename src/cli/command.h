/* A command is one file that defines a `command`, and one entry in main.c. All of cli/ uses the
 * public API alone. */
#ifndef IFIT_CLI_COMMAND_H
#define IFIT_CLI_COMMAND_H

#include <impactfit/impactfit.h>

/* More inputs than a command line can hold. */
enum { ANY_NUMBER_OF_INPUTS = 1 << 20 };

typedef struct {
  ifit_options *options;
  const char **inputs;
  int input_count;
  bool json;
  bool switched; /* the command's own switch was given */
} arguments;

typedef struct {
  const char *name, *usage, *summary;
  const char *own_switch, *switch_help; /* a flag without a value, or NULL */
  int least_inputs, most_inputs;
  bool (*run)(const arguments *given, ifit_error *error);
} command;

extern const command fit_command, compare_command, report_command, suggest_command,
    simulate_command, bounce_command, shake_command, export_command, batch_command, inspect_command,
    models_command;

#endif
