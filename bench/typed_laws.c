/* The CPU time of an impact under each tuned kernel, and under the same law as a user types it. */
#include "io/law_store.h"
#include "law/catalogue.h"
#include "support/random_impact.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

enum { IMPACTS = 1024, REPEATS = 15 };

static random_impact impacts[IMPACTS];
static ifit_job jobs[IMPACTS];
static ifit_outcome outcomes[IMPACTS];

/* In microseconds an impact. */
static double time_of(const ifit_law *law, const ifit_accuracy *accuracy) {
  for (int i = 0; i < IMPACTS; i++)
    impacts[i].contact.law = law;
  const clock_t start = clock();
  ifit_integrate(jobs, IMPACTS, accuracy, outcomes);
  return 1e6 * (double)(clock() - start) / CLOCKS_PER_SEC / IMPACTS;
}

static void compare(const ifit_law *tuned, const ifit_law *typed, const ifit_accuracy *accuracy) {
  double kernel = INFINITY, equations = INFINITY;
  for (int repeat = 0; repeat < REPEATS; repeat++) {
    kernel = fmin(kernel, time_of(tuned, accuracy));
    equations = fmin(equations, time_of(typed, accuracy));
  }
  printf(" %8.2f %8.2f %6.2f", kernel, equations, equations / kernel);
}

int main(void) {
  printf("%-16s %24s %24s\n%-16s", "us an impact", "as in a search", "as in simulate", "");
  for (int i = 0; i < 2; i++)
    printf(" %8s %8s %6s", "kernel", "typed", "ratio");
  gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
  const ifit_law *law = NULL;
  for (size_t l = 0; (law = ifit_law_at(l, ifit_isa_best())); l++) {
    const ifit_law *typed = ifit_law_as_typed(law, NULL);
    if (!typed)
      return 1;
    if (law->interpreted)
      continue;
    for (int i = 0; i < IMPACTS; i++) {
      draw_impact(rng, law, ORDINARY, &impacts[i]);
      jobs[i] = impacts[i].job;
    }
    printf("\n%-16s", law->name);
    compare(law, typed, &(ifit_accuracy){1e-6, .searching = true});
    compare(law, typed, &(ifit_accuracy){1e-6, .find_peak = true});
  }
  printf("\n");
  gsl_rng_free(rng);
  return 0;
}
