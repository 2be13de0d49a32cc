/* The error of the integrator at its default tolerance, on random impacts.
 * Usage: accuracy [IMPACTS [LAW]]. Each is checked against a run at 1e-10, and the first few, but
 * for the extreme family, against the tests' independent integrator too. */
#include "law/catalogue.h"
#include "support/oracle.h"
#include "support/random_impact.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BATCH = 1000, INDEPENDENT = 300 };

static void measure(const ifit_law *law, impact_family family, long batches) {
  static random_impact impacts[BATCH];
  static ifit_job jobs[BATCH];
  static ifit_outcome found[BATCH], tight[BATCH];
  gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
  gsl_rng_set(rng, 100 + family);
  double largest = 0, independent = 0, steps = 0;
  long over = 0, warned = 0;
  for (long batch = 0; batch < batches; batch++) {
    for (int i = 0; i < BATCH; i++) {
      draw_impact(rng, law, family, &impacts[i]);
      jobs[i] = impacts[i].job;
    }
    ifit_integrate(jobs, BATCH, &(ifit_accuracy){1e-6, true}, found);
    ifit_integrate(jobs, BATCH, &(ifit_accuracy){1e-10, true}, tight);
    for (int i = 0; i < BATCH; i++) {
      const double error = found[i].delicate ? 0 : outcome_distance(&found[i], &tight[i]);
      largest = fmax(largest, error);
      over += error > 1e-6;
      warned += found[i].delicate;
      steps += found[i].steps;
      if (batch == 0 && i < INDEPENDENT && family != EXTREME) {
        const ifit_outcome other = oracle_impact(&jobs[i]);
        independent = fmax(independent, outcome_distance(&found[i], &other));
      }
    }
  }
  gsl_rng_free(rng);
  printf("| %s | %s | %ld | %.0f | %.1e | %ld | %ld | ", law->name, family_names[family],
         batches * BATCH, steps / (double)(batches * BATCH), largest, over, warned);
  if (family != EXTREME)
    printf("%.1e ", independent);
  puts("|");
}

int main(int argc, char **argv) {
  const long batches = (argc > 1 ? strtol(argv[1], NULL, 10) : 50000) / BATCH;
  puts("\nErrors on random impacts\n\n| Law | Family | Impacts | Steps | Largest error | Over 1e-6 "
       "| "
       "Warned of | Against GSL |\n|---|---|---|---|---|---|---|---|");
  for (size_t l = 0; ifit_law_at(l, IFIT_PORTABLE); l++)
    for (impact_family family = ORDINARY; family < FAMILY_COUNT; family++)
      if (argc <= 2 || strcmp(argv[2], ifit_law_at(l, IFIT_PORTABLE)->name) == 0)
        measure(ifit_law_at(l, ifit_isa_best()), family,
                family == EXTREME ? (batches + 4) / 5 : batches);
  return 0;
}
