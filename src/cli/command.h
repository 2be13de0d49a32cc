/* What the commands share. They use the public API alone. */
#ifndef IFIT_CLI_COMMAND_H
#define IFIT_CLI_COMMAND_H

#include <impactfit/impactfit.h>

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

/* Fills in the error, and is false. */
bool complain(ifit_error *error, ifit_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Prints and frees the text of a library call. False if that call failed, or the printing does. */
bool print_answer(char *text, ifit_error *error);

/* Clears the progress bar, if one is showing. */
void clear_progress(void);

/* Draws a progress bar when standard error is a terminal. */
void show_progress(const char *stage, double fraction);

void print_warning(void *context, const char *code, const char *message);

/* Shows the progress of calls with these options. The first Ctrl-C stops them in good order. */
void watch_progress(ifit_options *options);

/* Says where a report was written. Always true. */
bool announce_report(const char *folder);

/* Fails if the call was interrupted. */
bool check_finished(bool finished, ifit_error *error);

#endif
