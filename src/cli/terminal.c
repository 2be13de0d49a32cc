#include "terminal.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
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

/* A log gets its first line after so many seconds. The pauses then double, up to the longest. */
static const double first_pause = 4, longest_pause = 300;

static void log_progress(const char *stage, int percent) {
  static double start = NAN, due;
  struct timespec clock;
  clock_gettime(CLOCK_MONOTONIC, &clock);
  const double now = (double)clock.tv_sec + 1e-9 * (double)clock.tv_nsec;
  start = isnan(start) ? now : start;
  const double elapsed = now - start;
  if (elapsed < first_pause || elapsed < due)
    return;
  due = elapsed + (elapsed < longest_pause ? elapsed : longest_pause);
  fprintf(stderr, "progress: %s, %d%% after %.0f s\n", stage, percent, elapsed);
}

void show_progress(const char *stage, double fraction) {
  static int is_terminal = -1;
  if (is_terminal < 0)
    is_terminal = isatty(STDERR_FILENO);
  const int percent = (int)(100 * fraction), filled = percent * BAR_WIDTH / 100;
  if (!is_terminal)
    log_progress(stage, percent);
  if (!is_terminal || percent == shown_percent)
    return;
  shown_percent = percent;
  fprintf(stderr, "\r%-10s [%-*.*s] %3d%%", stage, BAR_WIDTH, filled,
          "##############################", percent);
}

void print_warning(void *context, const char *code, const char *message) {
  (void)context, (void)code;
  clear_progress();
  fputs("warning: ", stderr);
  /* A message may quote a file, whose control characters must not reach the terminal. */
  for (; *message; message++)
    fputc((unsigned char)*message < ' ' ? ' ' : *message, stderr);
  fputc('\n', stderr);
}
