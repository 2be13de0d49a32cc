/* What the commands print: answers on standard output, and all else on standard error. */
#ifndef IFIT_CLI_TERMINAL_H
#define IFIT_CLI_TERMINAL_H

#include <impactfit/base.h>

/* Fills in the error, which main prints, and is false. */
bool complain(ifit_error *error, ifit_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Prints and frees the text of a library call. False if that call failed, or the printing does. */
bool print_answer(char *text, ifit_error *error);

/* An ifit_warning_handler. */
void print_warning(void *context, const char *code, const char *message);

/* Says where a report was written. */
void announce_report(const char *folder);

/* Draws a progress bar when standard error is a terminal. A log gets a line now and then. */
void show_progress(const char *stage, double fraction);

/* Clears the progress bar, if one is showing. */
void clear_progress(void);

#endif
