/* How the cost of a fit grows with experiments that each have two unknowns of their own. Residuals
 * here cost next to nothing, so any part of the solver that is not linear shows.
 * Usage: unknowns [MOST_EXPERIMENTS] */
#include "infer/linear.h"
#include "solve/marginal.h"
#include "support/many_unknowns.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { REPEATS = 5 };

/* The search and the linear intervals. Returns the seconds, or NaN. */
static double run(size_t experiments, long *computed) {
  static many_unknowns study;
  many_unknowns_init(&study, experiments, true);
  const clock_t start = clock();
  many_unknowns_map(&study);
  const double *optimum = many_unknowns_fit(&study, IFIT_AUTO).best.point;
  ifit_marginal marginal;
  ifit_linear linear;
  const bool done =
      ifit_marginal_init(&marginal, &study.objective.problem, optimum, &study.arena) &&
      ifit_linear_build(&linear, &marginal.problem, optimum, 1e-13, NULL, &study.arena);
  const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
  *computed = study.computed;
  ifit_arena_free(&study.arena);
  return done ? seconds : NAN;
}

int main(int argc, char **argv) {
  const size_t most = argc > 1 ? strtoul(argv[1], NULL, 10) : 1000;
  puts("experiments  unknowns  residuals computed   seconds  time ratio");
  double before = 0;
  for (size_t experiments = 10; experiments <= most; experiments *= 10) {
    double fastest = INFINITY;
    long computed = 0;
    for (int i = 0; i < REPEATS; i++)
      fastest = fmin(fastest, run(experiments, &computed));
    printf("%11zu  %8zu  %18ld  %8.4f", experiments, 2 * experiments + 1, computed, fastest);
    if (before > 0)
      printf("  %10.1f", fastest / before);
    putchar('\n');
    before = fastest;
  }
  return 0;
}
