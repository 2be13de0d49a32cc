/* How far the sampler's figures are from known answers, in their own Monte Carlo errors.
 * Usage: known_posteriors [SEEDS [FIRST]] */
#include "support/known_targets.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  const unsigned long seeds = argc > 1 ? strtoul(argv[1], NULL, 10) : 200;
  const unsigned long first = argc > 2 ? strtoul(argv[2], NULL, 10) : 1000;
  printf(
      "| Density | Figure | Mean error | Rms error | Within 2 errors |\n|---|---|---|---|---|\n");
  for (const known_target *known = known_targets; known < known_targets + 2; known++) {
    double sums[KNOWN_FIGURES] = {0}, squares[KNOWN_FIGURES] = {0}, within[KNOWN_FIGURES] = {0};
    for (unsigned long seed = first; seed < first + seeds; seed++) {
      double errors[KNOWN_FIGURES];
      if (!known_errors(known, seed, errors))
        return 1;
      for (size_t f = 0; f < KNOWN_FIGURES; f++) {
        sums[f] += errors[f] / (double)seeds;
        squares[f] += errors[f] * errors[f] / (double)seeds;
        within[f] += (fabs(errors[f]) < 2) / (double)seeds;
      }
    }
    for (size_t f = 0; f < KNOWN_FIGURES; f++)
      printf("| %s | %s | %+.2f | %.2f | %.1f%% |\n", known->name, known->figures[f].name, sums[f],
             sqrt(squares[f]), 100 * within[f]);
  }
  return 0;
}
