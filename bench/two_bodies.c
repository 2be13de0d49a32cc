/* How often the collisions of simulated carts and pendulums are found, and how often the 95%
 * intervals of hunt-crossley, with p known, hold the truth.
 *
 * Usage: two_bodies [RECORDS [FIRST_SEED [DESIGN]]] */
#include "support/colliding.h"
#include "support/fitting.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  int records, found, intervals, held;
  double cor_squares, k_squares, k_count;
} tally;

static void count_interval(json_t *result, const char *name, double truth, tally *t) {
  json_t *ends = at_path(parameter_in(result, name), "interval");
  json_t *low = json_array_get(ends, 0), *high = json_array_get(ends, 1);
  t->intervals++;
  t->held += !(json_is_number(low) && json_number_value(low) > truth) &&
             !(json_is_number(high) && json_number_value(high) < truth);
  if (strcmp(name, "k") == 0 && strcmp(status_of(result, name), "determined") == 0) {
    t->k_squares += pow(log(fitted(result, name) / truth), 2);
    t->k_count++;
  }
}

static void try_record(colliding_design design, unsigned seed, tally *t) {
  const colliding setup = random_colliding(design, seed);
  const collided truth = write_colliding(&setup, "t (s),x1 (m),x2 (m)", "simulated.csv");
  const run_result run = run_shell("impactfit fit simulated.csv --json --out fit --threads 1 "
                                   "--model hunt-crossley --fix p=1.5 --mass %.9g --mass2 %.9g",
                                   setup.masses[0], setup.masses[1]);
  json_t *result = run.status == 0 ? json_loads(run.out, 0, NULL) : NULL;
  t->records++;
  json_t *first = result ? at_path(result, "experiments/0/contacts/0") : NULL;
  if (first && fabs(number_at(first, "time") - truth.time) < truth.duration + 2 / setup.rate) {
    t->found++;
    t->cor_squares +=
        pow(number_at(first, "rebound_speed") / number_at(first, "speed") - truth.cor, 2);
    count_interval(result, "k", setup.k, t);
    count_interval(result, "sigma_b", setup.c / setup.k, t);
  } else {
    fprintf(stderr, "seed %u: %s\n", seed, run.err);
  }
  json_decref(result);
}

int main(int count, char **arguments) {
  static const char *const names[] = {"soft carts", "hard carts", "busy carts", "pendulums"};
  const unsigned records = count > 1 ? (unsigned)strtoul(arguments[1], NULL, 10) : 100;
  const unsigned first = count > 2 ? (unsigned)strtoul(arguments[2], NULL, 10) : 2000;
  printf(
      "| Design | First collision found | RMS error of its cor | Intervals that hold the truth | "
      "k determined | RMS error of that k |\n|---|---|---|---|---|---|\n");
  for (colliding_design design = 0; design < COLLIDING_DESIGNS; design++) {
    if (count > 3 && strtoul(arguments[3], NULL, 10) != design)
      continue;
    tally t = {0};
    for (unsigned seed = first; seed < first + records; seed++)
      try_record(design, seed, &t);
    printf("| %s | %d of %d | %.4f | %.1f%% of %d | %.0f | %.1f%% |\n", names[design], t.found,
           t.records, sqrt(t.cor_squares / t.found), 100.0 * t.held / t.intervals, t.intervals,
           t.k_count, 100 * sqrt(t.k_squares / fmax(1, t.k_count)));
    fflush(stdout);
  }
  return 0;
}
