/* How often 95% intervals hold the truth, on simulated studies with every parameter free.
 * Usage: coverage [STUDIES [DESIGN|all [UNCERTAINTY [LAW]]]] */
#include "support/coverage.h"
#include "core/parallel.h"
#include "law/catalogue.h"
#include "law/law.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_share(int part, int whole) {
  if (whole > 0)
    printf(" %.1f%% of %d |", 100.0 * part / whole, whole);
  else
    printf(" |");
}

static void print_row(const char *design, const char *model, const coverage *counts) {
  printf("| %s | %s |", design, model);
  print_share(counts->covered, counts->determined);
  print_share(counts->all_covered, counts->all);
  print_share(counts->points_covered, counts->points);
  printf("\n");
}

static void add(coverage *sum, const coverage *more) {
  *sum = (coverage){sum->determined + more->determined,
                    sum->covered + more->covered,
                    sum->all + more->all,
                    sum->all_covered + more->all_covered,
                    sum->points + more->points,
                    sum->points_covered + more->points_covered};
}

typedef struct {
  unsigned first_seed;
  const char *model, *uncertainty;
  coverage_design design;
  coverage *counts; /* of each study */
} trials;

static void run_one(void *context, size_t index) {
  const trials *t = context;
  const unsigned seed = t->first_seed + (unsigned)index;
  ifit_error error;
  if (!cover_random_study(seed, t->model, t->design, t->uncertainty, &t->counts[index], &error))
    printf("seed %u failed: %s\n", seed, error.message);
}

static coverage run(unsigned first, unsigned count, const char *model, coverage_design design,
                    const char *uncertainty) {
  trials t = {first, model, uncertainty, design, calloc(count + 1, sizeof(coverage))};
  if (!t.counts)
    abort();
  ifit_parallel_for(ifit_default_threads(), count, run_one, &t);
  coverage sum = {0};
  for (unsigned i = 0; i < count; i++)
    add(&sum, &t.counts[i]);
  free(t.counts);
  return sum;
}

int main(int argc, char **argv) {
  const unsigned studies = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 400;
  const char *designs = argc > 2 ? argv[2] : "all", *uncertainty = argc > 3 ? argv[3] : "auto";
  unsigned laws = 0;
  while (ifit_law_at(laws, ifit_isa_best()))
    laws++;
  printf(
      "| Design | Law | Determined parameters | All parameters | Bands |\n|---|---|---|---|---|\n");
  for (coverage_design design = 0; design < DESIGN_COUNT; design++) {
    const char *name = coverage_design_names[design];
    coverage total = {0};
    for (unsigned i = 0; i < laws && (strcmp(designs, "all") == 0 || strcmp(designs, name) == 0);
         i++) {
      const char *model = ifit_law_at(i, ifit_isa_best())->name;
      if (argc > 4 && strcmp(argv[4], model) != 0)
        continue;
      const unsigned count = argc > 4 ? studies : studies / laws;
      const coverage counts =
          run(1 + (design * laws + i) * studies, count, model, design, uncertainty);
      print_row(name, model, &counts);
      add(&total, &counts);
    }
    if (total.all > 0)
      print_row(name, "all", &total);
  }
  return 0;
}
