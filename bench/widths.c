/* The widths of the intervals in bench/coverage.c's designs, to set two builds side by side.
 * Usage: widths STUDIES > FILE with one build, and then widths STUDIES FILE with the other.
 * STUDIES counts for each design and law. */
#include "support/coverage.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  int count, held[2]; /* of the intervals that are determined in both builds: before, and now */
  double log_ratio;
} pairs;

/* A width is stored with a minus sign if its interval missed the truth, and as 0 if undetermined.
 */
static void pair_with(FILE *before, double now, pairs *sum) {
  char line[64];
  const double earlier = fgets(line, sizeof line, before) ? strtod(line, NULL) : 0;
  if (earlier == 0 || now == 0)
    return;
  sum->count++;
  sum->held[0] += earlier > 0;
  sum->held[1] += now > 0;
  sum->log_ratio += log(fabs(now / earlier));
}

static void run(const char *model, coverage_design design, unsigned seed, FILE *before,
                pairs *sum) {
  coverage one = {0};
  ifit_error error;
  if (!cover_random_study(seed, model, design, "auto", &one, &error))
    (void)fprintf(stderr, "seed %u failed: %s\n", seed, error.message);
  for (int slot = 0; slot < COVERED_PARAMETERS; slot++)
    if (before)
      pair_with(before, one.widths[slot], sum);
    else
      printf("%.9g\n", one.widths[slot]);
}

int main(int argc, char **argv) {
  /* The laws that every build has. */
  static const char *const models[] = {"bw-shc",        "bw-maxwell",    "damper", "spring-dashpot",
                                       "hunt-crossley", "kuwabara-kono", "tsuji",  "thornton"};
  const unsigned laws = sizeof models / sizeof *models;
  const unsigned studies = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 2;
  FILE *before = argc > 2 ? fopen(argv[2], "r") : NULL;
  if (argc > 2 && !before) {
    perror(argv[2]);
    return 2;
  }
  for (coverage_design design = 0; design < DESIGN_COUNT; design++) {
    pairs sum = {0};
    for (unsigned i = 0; i < laws * studies; i++)
      run(models[i % laws], design, 1 + 10000 * design + i, before, &sum);
    if (before)
      printf("%s: %d intervals are %.3f times as wide; %d held the truth, and now %d do\n",
             coverage_design_names[design], sum.count, exp(sum.log_ratio / sum.count), sum.held[0],
             sum.held[1]);
  }
  return before && fclose(before) != 0;
}
