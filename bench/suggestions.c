/* The widths of the intervals after following `suggest`, over those after as many evenly spread
 * impacts. Both are simulated and refitted. Usage: suggestions [TRIALS_A_LAW [FIRST_SEED]] */
#include "io/law_settings.h"
#include "law/law.h"
#include "support/rig_trials.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_TRIALS = 4000 };

typedef struct {
  size_t count;
  double logs[MOST_TRIALS], expected_logs;
} tally;

static void count_trial(tally *sum, const suggestion_trial *trial) {
  if (sum->count == MOST_TRIALS)
    return;
  sum->logs[sum->count++] = log(trial->ratio);
  sum->expected_logs += log(trial->expected);
}

static void print_tally(const char *name, double reach, tally *sum) {
  const double count = (double)sum->count, mean = exp(gsl_stats_mean(sum->logs, 1, sum->count));
  double narrower = 0;
  for (size_t i = 0; i < sum->count; i++)
    narrower += sum->logs[i] < 0;
  printf("| %s | %g | %zu | %.2f ± %.2f | ", name, reach, sum->count, mean,
         mean * gsl_stats_sd(sum->logs, 1, sum->count) / sqrt(count));
  printf("%.2f | %.2f | %.0f%% |\n", exp(gsl_stats_median(sum->logs, 1, sum->count)),
         exp(sum->expected_logs / count), 100 * narrower / count);
  fflush(stdout);
}

static void run(double reach, unsigned first, unsigned count) {
  tally all = {0};
  for (size_t i = 0; ifit_law_offered(NULL, i); i++) {
    const char *model = ifit_law_offered(NULL, i)->name;
    tally own = {0};
    for (unsigned n = 0; n < count; n++) {
      const rig_case which = {model, n % 2 ? 4 : 2, first + (unsigned)i * count + n};
      suggestion_trial trial;
      ifit_error error;
      if (!try_suggestion(which, reach, &trial, &error))
        fprintf(stderr, "seed %u failed: %s\n", which.seed, error.message);
      if (trial.intervals == 0)
        continue;
      count_trial(&own, &trial);
      count_trial(&all, &trial);
    }
    print_tally(model, reach, &own);
  }
  print_tally("**all**", reach, &all);
}

int main(int argc, char **argv) {
  const unsigned count = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 30;
  const unsigned first = argc > 2 ? (unsigned)strtoul(argv[2], NULL, 10) : 1;
  puts("| Law | Reach | Trials | Geometric mean | Median | Foretold | Narrower in |\n"
       "|---|---|---|---|---|---|---|");
  run(1, first, count);
  run(2, first, count);
  return 0;
}
