/* How often each solver finds the law behind random simulated studies.
 * Usage: recovery [STUDIES [FIRST_SEED [SOLVER]]] */
#include "support/random_study.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void run(const char *solver, unsigned first, unsigned count) {
  unsigned at_cost = 0, near = 0;

  const clock_t start = clock();
  for (unsigned seed = first; seed < first + count; seed++) {
    recovery found;
    ifit_error error;
    if (!recover_random_study(seed, solver, &found, &error)) {
      printf("  seed %u failed: %s\n", seed, error.message);
      continue;
    }
    at_cost += found.cost_excess <= 0;
    near += found.worst_ratio <= 1.25;

    if (!(found.cost_excess <= 0 && found.worst_ratio <= 1.25))
      printf("  seed %u (%s, %s): cost %+.3g, error ratio %.3g\n", seed, found.model, found.design,
             found.cost_excess, found.worst_ratio);
  }
  printf(
      "%-6s of %u studies: %u at or below the true cost, %u within 1.25 times the true rms error; "
      " %.2f s each\n",
      solver, count, at_cost, near, (double)(clock() - start) / CLOCKS_PER_SEC / count);
}

int main(int argc, char **argv) {
  static const char *const solvers[] = {"auto", "bobyqa", "cobyla"};
  const unsigned count = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 50;
  const unsigned first = argc > 2 ? (unsigned)strtoul(argv[2], NULL, 10) : 1;
  for (size_t i = 0; i < sizeof solvers / sizeof *solvers; i++)
    if (argc <= 3 || strcmp(argv[3], solvers[i]) == 0)
      run(solvers[i], first, count);
  return 0;
}
