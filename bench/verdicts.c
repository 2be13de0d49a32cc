/* How often `poor-fit` appears on simulated studies: wrongly, on fits of the true law, and rightly,
 * on fits of another law that miss a quantity by over 15% in data with under 2% of noise.
 * Usage: verdicts [STUDIES]. Each wrong verdict is named on standard error. */
#include "core/arena.h"
#include "support/verdict_trials.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const designs[TRIAL_DESIGNS] = {"table", "pulse", "loop", "cycle"};
/* All but the last two are quick to fit, and stiff enough in form to miss the others. */
static const char *const laws[] = {"spring-dashpot", "hunt-crossley", "kuwabara-kono",
                                   "tsuji",          "thornton",      "damper",
                                   "bw-shc",         "bw-maxwell"};
enum { LAWS = IFIT_COUNT(laws), SIMPLE_LAWS = LAWS - 2 };

typedef struct {
  int poor, all;
} tally;

static void count(tally *t, bool belongs, const verdict_trial *trial) {
  t->all += belongs;
  t->poor += belongs && trial->poor;
}

/* Spread evenly in its logarithm, by the golden ratio. */
static double noise_between(double low, double high, unsigned seed) {
  return low * pow(high / low, fmod(0.6180339887 * seed, 1));
}

static tally fit_true_laws(trial_design design, unsigned studies, double low, double high) {
  tally t = {0};
  for (unsigned seed = 1; seed <= studies; seed++) {
    const char *law = laws[seed % LAWS];
    const double noise = noise_between(low, high, seed);
    verdict_trial trial;
    ifit_error error;
    if (!run_verdict_trial(seed, law, law, design, noise, &trial, &error))
      continue;
    count(&t, true, &trial);
    if (trial.poor)
      fprintf(stderr, "%s %u: %s called poor; noise %.3f, miss %.3f\n", designs[design], seed, law,
              noise, trial.miss);
  }
  return t;
}

/* Counts those that miss in rms or in a record's quantity, and those that miss only less directly.
 */
static void fit_other_laws(trial_design design, unsigned studies, tally *missed, tally *at_point) {
  const double large = 0.15;
  for (unsigned seed = 1; seed <= studies; seed++) {
    const char *truth = laws[seed % LAWS], *model = laws[seed / LAWS % SIMPLE_LAWS];
    const double noise = noise_between(0.002, 0.02, seed);
    verdict_trial trial;
    ifit_error error;
    if (truth == model || !run_verdict_trial(seed, truth, model, design, noise, &trial, &error))
      continue;
    count(missed, trial.miss > large, &trial);
    count(at_point, trial.miss <= large && trial.point_miss > large, &trial);
    if (trial.miss > large && !trial.poor)
      fprintf(stderr, "%s %u: %s on %s not called poor; noise %.3f, miss %.3f\n", designs[design],
              seed, model, truth, noise, trial.miss);
  }
}

int main(int argc, char **argv) {
  const unsigned studies = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 200;
  printf(
      "| Design | True law, noise 0.2%% to 2%% | True law, noise 2%% to 30%% | Misses over 15%% | "
      "Only at single speeds, or in a pulse's compression |\n|---|---|---|---|---|\n");
  for (trial_design design = 0; design < TRIAL_DESIGNS; design++) {
    tally columns[] = {fit_true_laws(design, studies / 2, 0.002, 0.02),
                       fit_true_laws(design, studies, 0.02, 0.3),
                       {0},
                       {0}};
    fit_other_laws(design, 2 * studies, &columns[2], &columns[3]);
    printf("| %s |", designs[design]);
    for (size_t i = 0; i < IFIT_COUNT(columns); i++)
      printf(" %d of %d |", columns[i].poor, columns[i].all);
    printf("\n");
  }
  return 0;
}
