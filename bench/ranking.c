/* How often `compare` puts first the law behind simulated data, or one that they cannot tell from
 * it. Usage: ranking [TRIALS_A_LAW [FIRST_SEED [LAW]]] */
#include "io/law_settings.h"
#include "law/law.h"
#include "support/rig_trials.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  unsigned trials, first, tied, alike;
} tally;

static void count_trial(tally *sum, const ranking_trial *trial) {
  sum->trials++;
  sum->first += trial->first;
  sum->tied += trial->first || trial->tied;
  sum->alike += trial->first || trial->tied || trial->alike;
}

static void print_tally(const char *name, const tally *sum) {
  const double percent = 100.0 / sum->trials;
  printf("| %s | %u | %.0f%% | %.0f%% | %.0f%% |\n", name, sum->trials, percent * sum->first,
         percent * sum->tied, percent * sum->alike);
  fflush(stdout);
}

int main(int argc, char **argv) {
  static const int quantities[] = {1, 2, 4};
  const unsigned count = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 60;
  const unsigned first = argc > 2 ? (unsigned)strtoul(argv[2], NULL, 10) : 1;
  tally all = {0};
  puts("| True law | Trials | First | Or tied with the first | Or the first is alike |\n"
       "|---|---|---|---|---|");
  for (size_t i = 0; ifit_law_offered(NULL, i); i++) {
    const char *model = ifit_law_offered(NULL, i)->name;
    if (argc > 3 && strcmp(argv[3], model) != 0)
      continue;
    /* Such a law is seldom among those that a table is given by default. */
    const bool is_special =
        ifit_law_offered(NULL, i)->suits & (IFIT_SUITS_PULL | IFIT_SUITS_RELAXATION);
    tally own = {0};
    for (unsigned n = 0; n < count; n++) {
      const rig_case which = {model, quantities[n % 3], first + (unsigned)i * count + n,
                              is_special ? "all" : NULL};
      ranking_trial trial;
      ifit_error error;
      if (!try_ranking(which, &trial, &error))
        fprintf(stderr, "seed %u failed: %s\n", which.seed, error.message);
      else if (!trial.first && !trial.tied && !trial.alike)
        fprintf(stderr, "seed %u, %d quantities: %s beat %s\n", which.seed, which.quantities,
                trial.leader, model);
      count_trial(&own, &trial);
      count_trial(&all, &trial);
    }
    print_tally(model, &own);
  }
  print_tally("**all**", &all);
  return 0;
}
