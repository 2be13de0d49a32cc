#include "terminal.h"

#include "progress_log.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BAR_WIDTH = 30, NOT_SHOWN = -1 };
static int shown_percent = NOT_SHOWN;

bool complain(ifit_error *error, ifit_status status, const char *format, ...) {
  va_list values;
  va_start(values, format);
  vsnprintf(error->message, sizeof error->message, format, values);
  va_end(values);
  error->status = status;
  return false;
}

bool print_answer(char *text, ifit_error *error) {
  if (!text)
    return false;
  const bool printed = (fputs(text, stdout) >= 0 && fflush(stdout) == 0) ||
                       complain(error, IFIT_FAILED, "cannot write the output: %s", strerror(errno));
  free(text);
  return printed;
}

void announce_report(const char *folder) {
  fprintf(stderr, "wrote report.html, with its tables and figures, in %s\n", folder);
}

void clear_progress(void) {
  if (shown_percent != NOT_SHOWN)
    fputs("\r\033[K", stderr);
  shown_percent = NOT_SHOWN;
}

void show_progress(const char *stage, double fraction) {
  static int is_terminal = -1;
  if (is_terminal < 0)
    is_terminal = isatty(STDERR_FILENO);
  const int percent = (int)(100 * fraction), filled = percent * BAR_WIDTH / 100;
  if (!is_terminal)
    log_stage(stage, percent);
  if (!is_terminal || percent == shown_percent)
    return;
  shown_percent = percent;
  fprintf(stderr, "\r%-10s [%-*.*s] %3d%%", stage, BAR_WIDTH, filled,
          "##############################", percent);
}

void print_warning(void *context, const char *code, const char *message) {
  (void)context, (void)code;
  clear_progress();
  flockfile(stderr);
  fputs("warning: ", stderr);
  /* A message may quote a file, whose control characters must not reach the terminal. */
  for (; *message; message++)
    fputc((unsigned char)*message < ' ' ? ' ' : *message, stderr);
  fputc('\n', stderr);
  funlockfile(stderr);
}
