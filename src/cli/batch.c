#include "command.h"
#include "progress_log.h"
#include "ranks.h"
#include "terminal.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

static atomic_bool stopping;

static void on_signal(int signal_number) {
  (void)signal_number;
  stopping = true;
}

static bool go_on(void *context, const char *stage, double fraction) {
  const ranks *all = context;
  if (all->count == 1)
    show_progress(stage, fraction);
  return !stopping;
}

/* The first Ctrl-C stops in good order, and so does the end of a cluster job's time. */
static void catch_signals(void) {
  struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
  sigaction(SIGTERM, &action, NULL);
  action.sa_flags |= (int)SA_RESETHAND;
  sigaction(SIGINT, &action, NULL);
}

/* The leader gives the warnings that all ranks would. */
static void print_own_warning(void *context, const char *code, const char *message) {
  if (strcmp(code, "failed") == 0 || strcmp(code, "replaced") == 0)
    print_warning(context, code, message);
}

static bool print_piece(void *context, const char *bytes, size_t count, ifit_error *error) {
  (void)context;
  return print_answer(strndup(bytes, count), error);
}

static bool deliver(ifit_batch *batch, ifit_format format, ifit_error *error) {
  clear_progress();
  if (!ifit_batch_finish(batch, error) ||
      !ifit_batch_format(batch, format, print_piece, NULL, error))
    return false;
  const size_t size = ifit_batch_size(batch), pending = ifit_batch_count(batch, IFIT_BATCH_PENDING);
  const size_t bad = ifit_batch_count(batch, IFIT_BATCH_BAD_INPUT);
  const size_t failed = bad + ifit_batch_count(batch, IFIT_BATCH_FAILED);
  fprintf(stderr, "%zu fitted, %zu reused, %zu failed; wrote summary.csv and index.html in %s\n",
          ifit_batch_count(batch, IFIT_BATCH_FITTED), ifit_batch_count(batch, IFIT_BATCH_REUSED),
          failed, ifit_batch_folder(batch));
  if (pending > 0)
    return complain(error, IFIT_FAILED,
                    "%s%zu of %zu inputs are not fitted; run the same command again to resume",
                    stopping ? "interrupted; " : "", pending, size);
  return failed == 0 || complain(error, failed == bad ? IFIT_BAD_INPUT : IFIT_FAILED,
                                 "%zu of %zu inputs failed; summary.csv says why", failed, size);
}

static bool run(const arguments *given, ifit_error *error) {
  ranks all;
  if (!join_ranks(&all, error))
    return false;
  catch_signals();
  ifit_options_on_progress(given->options, go_on, &all);
  if (all.rank > 0) {
    close_progress_log();
    ifit_options_on_warning(given->options, print_own_warning, NULL);
  }
  ifit_batch *batch =
      ifit_batch_new(given->inputs, (size_t)given->input_count, given->options, error);
  const bool worked = work_together(&all, batch, error);
  ifit_format format = given->switched ? IFIT_CSV : IFIT_TEXT;
  if (given->json)
    format = IFIT_JSON;
  /* Only the leader prints the summary, and its exit status stands for all ranks. */
  const bool done = all.rank > 0 || (worked && deliver(batch, format, error));
  ifit_batch_free(batch);
  leave_ranks(&all);
  return done;
}

const command batch_command = {
    .name = "batch",
    .usage = "INPUT... [FLAGS, and any of fit or compare]",
    .summary = "Fit many study files, data files or folders of them, into one summary",
    .own_switch = "--csv",
    .switch_help = "print summary.csv",
    .most_inputs = ANY_NUMBER_OF_INPUTS,
    .run = run,
};
