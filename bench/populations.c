/* Fits of simulated specimens: how often intervals hold the truth, and what groups cost.
 * Usage: populations [STUDIES [LAYOUT|all [SPECIMENS [SCATTER [FIRST_SEED [KEY=VALUE...]]]]]]
 * With model=LAW as the first key, that law is fitted to specimens of hunt-crossley.
 *        populations cost | ranking [STUDIES] */
#include "core/statistics.h"
#include "law/values.h"
#include "support/population_study.h"

#include <impactfit/impactfit.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NAMES = 5, MOST_STUDIES = 2000 };

/* The damping's base parameter is named by the law. */
static const ifit_form forms[NAMES] = {IFIT_PHYSICAL, IFIT_PHYSICAL, IFIT_PHYSICAL, IFIT_BASE,
                                       IFIT_BASE};
static const char *const names[NAMES] = {"k", "c", "p", "k", "c"};

typedef struct {
  int held, count;
} share;

typedef struct {
  share typical[NAMES], spread, own, warned;
  double widths[NAMES][MOST_STUDIES]; /* over those of one contact */
  size_t width_count[NAMES];
} tally;

static void count(share *s, bool held) {
  s->held += held;
  s->count++;
}

static bool holds(ifit_range interval, double truth) {
  return interval.low <= truth && truth <= interval.high;
}

static ifit_parameter_id id_of(const ifit_law *law, int i) {
  ifit_parameter_id id;
  ifit_parameter_find(law, names[i], &id, NULL);
  return (ifit_parameter_id){id.slot, forms[i]};
}

/* By name, since a richer law than the true one may have been fitted. */
static const ifit_parameter_result *parameter_of(const ifit_parameter_list *lists,
                                                 const ifit_law *law, ifit_parameter_id id) {
  static const ifit_parameter_result none = {.estimate.standing = IFIT_IS_UNDETERMINED};
  const ifit_parameter_result *found =
      ifit_parameter_in(&lists[id.form], ifit_parameter_name(law, id));
  return found ? found : &none;
}

static void count_estimate(share *s, const ifit_parameter_list *lists, ifit_parameter_id id,
                           const ifit_contact *truth) {
  const ifit_estimate *estimate = &parameter_of(lists, truth->law, id)->estimate;
  if (estimate->standing == IFIT_IS_DETERMINED)
    count(s, holds(estimate->interval, ifit_contact_value(truth, id.slot, id.form)));
}

static void count_fit(tally *t, const ifit_fit_result *fit, const population_truth *truth,
                      double scatter) {
  count(&t->warned, ifit_has_warning(&fit->warnings, "specimens-differ"));
  for (int i = 0; i < NAMES; i++) {
    const ifit_parameter_id id = id_of(truth->typical.law, i);
    count_estimate(&t->typical[i], fit->parameters, id, &truth->typical);
    const ifit_parameter_result *parameter = parameter_of(fit->parameters, truth->typical.law, id);
    if (id.form != IFIT_PHYSICAL || !parameter->spread ||
        parameter->estimate.standing != IFIT_IS_DETERMINED)
      continue;
    count(&t->spread, holds(parameter->spread->interval, scatter));
    for (size_t g = 0; g < fit->specimens.count; g++)
      count_estimate(&t->own, fit->specimens.items[g].parameters, id, &truth->own[g]);
  }
}

static ifit_result *must_fit(const population_design *design, population_truth *truth) {
  ifit_error error;
  ifit_result *result = fit_population(design, truth, &error);
  if (!result) {
    printf("seed %u failed: %s\n", design->seed, error.message);
    exit(1);
  }
  return result;
}

static void count_widths(tally *t, const ifit_fit_result *fit, population_design design) {
  static population_truth truth;
  size_t free = 0;
  while (design.options[free][0] && strcmp(design.options[free][0], "vary") != 0)
    free++;
  design.options[free][0] = "group";
  design.options[free][1] = "none";
  ifit_result *one = must_fit(&design, &truth);
  for (int i = 0; i < NAMES; i++) {
    const ifit_parameter_id id = id_of(truth.typical.law, i);
    const ifit_estimate *a = &parameter_of(fit->parameters, truth.typical.law, id)->estimate;
    const ifit_estimate *b = &parameter_of(one->fits->parameters, truth.typical.law, id)->estimate;
    if (b->standing == IFIT_IS_DETERMINED)
      t->widths[i][t->width_count[i]++] =
          (a->interval.high - a->interval.low) / (b->interval.high - b->interval.low);
  }
  ifit_result_free(one);
}

static void print_share(share s) {
  if (s.count > 0)
    printf(" %.1f%% of %d |", 100.0 * s.held / s.count, s.count);
  else
    printf(" |");
}

/* Of the parameter for which each is largest. */
static void print_widths(tally *t) {
  double median = 0, mean = 0;
  for (int i = 0; i < NAMES; i++) {
    double sum = 0;
    for (size_t k = 0; k < t->width_count[i]; k++)
      sum += t->widths[i][k];
    if (t->width_count[i] == 0)
      continue;
    mean = fmax(mean, sum / (double)t->width_count[i]);
    median = fmax(median, ifit_median(t->widths[i], t->width_count[i]));
  }
  if (mean > 0)
    printf(" %.2f, %.2f", median, mean);
  printf(" |\n");
}

/* The laws take turns: one whose cor falls fast with speed, and one in which it falls slowly. */
static const char *model_for(unsigned seed) {
  return seed % 2 ? "hunt-crossley" : "kuwabara-kono";
}

static void run(population_design design, unsigned studies) {
  static population_truth truth;
  static tally t;
  memset(&t, 0, sizeof t);
  for (const unsigned end = design.seed + studies; design.seed < end; design.seed++) {
    const bool richer = design.options[0][0] && strcmp(design.options[0][0], "model") == 0;
    design.model = model_for(richer ? 1 : design.seed);
    ifit_result *result = must_fit(&design, &truth);
    count_fit(&t, result->fits, &truth, design.scatter);
    if (design.scatter == 0)
      count_widths(&t, result->fits, design);
    ifit_result_free(result);
  }
  printf("| %s | %zu | %g%% |", specimen_layout_names[design.layout], design.count,
         100 * design.scatter);
  for (int i = 0; i < NAMES; i++)
    print_share(t.typical[i]);
  print_share(t.spread);
  print_share(t.own);
  print_share(t.warned);
  print_widths(&t);
  (void)fflush(stdout);
}

/* A process of its own gives each its peak memory. */
static struct rusage usage_of(specimen_layout layout, size_t specimens) {
  enum { STUDIES = 4 };
  static population_truth truth;
  struct rusage usage = {0};
  const pid_t child = fork();
  for (unsigned seed = 1; child == 0 && seed <= STUDIES; seed++)
    ifit_result_free(
        must_fit(&(population_design){model_for(seed), layout, specimens, 0.05, seed}, &truth));
  if (child == 0)
    _exit(0);
  wait4(child, NULL, 0, &usage);
  return usage;
}

static double seconds_of(const struct rusage *usage) {
  return (double)(usage->ru_utime.tv_sec + usage->ru_stime.tv_sec) +
         1e-6 * (double)(usage->ru_utime.tv_usec + usage->ru_stime.tv_usec);
}

static void measure_cost(void) {
  static const specimen_layout layouts[] = {ONE_TABLE, UNGROUPED_FILES, OWN_SPEEDS, PULSE_FILES};
  printf("| Layout | CPU time, 100 over 10 specimens | Peak memory |\n|---|---|---|\n");
  for (size_t i = 0; i < IFIT_COUNT(layouts); i++) {
    (void)fflush(stdout);
    const struct rusage few = usage_of(layouts[i], 10), many = usage_of(layouts[i], 100);
    printf("| %s | %.1f (%.2f s) | %.1f |\n", specimen_layout_names[layouts[i]],
           seconds_of(&many) / seconds_of(&few), seconds_of(&many),
           (double)many.ru_maxrss / (double)few.ru_maxrss);
  }
}

static void measure_ranking(unsigned studies) {
  static population_truth truth;
  printf("| Layout | The true law leads |\n|---|---|\n");
  for (specimen_layout layout = ONE_TABLE; layout <= OWN_SPEEDS; layout += OWN_SPEEDS) {
    share led = {0};
    for (unsigned seed = 1; seed <= studies; seed++) {
      const population_design design = {
          model_for(seed),
          layout,
          5,
          0.05,
          seed,
          {{"models", "hunt-crossley,kuwabara-kono,tsuji,thornton"}, {"uncertainty", "none"}}};
      ifit_result *result = must_fit(&design, &truth);
      count(&led, strcmp(result->fits->model, design.model) == 0);
      ifit_result_free(result);
    }
    printf("| %s |", specimen_layout_names[layout]);
    print_share(led);
    printf("\n");
  }
}

static void measure_coverage(int argc, char **argv) {
  static const size_t usual_counts[] = {5, 20};
  const unsigned studies = (unsigned)fmin(MOST_STUDIES, argc > 1 ? strtod(argv[1], NULL) : 200);
  population_design design = {.seed = argc > 5 ? (unsigned)strtoul(argv[5], NULL, 10) : 20001};
  for (int i = 6; i < argc && i < 9 && strchr(argv[i], '='); i++) {
    design.options[i - 6][0] = strsep(&argv[i], "=");
    design.options[i - 6][1] = argv[i];
  }
  printf(
      "| Layout | Specimens | Scatter | k | c | p | T_b | Base damping | Spreads | Each specimen "
      "| Warned | Width: median, mean |\n|---|---|---|---|---|---|---|---|---|---|---|---|\n");
  for (design.layout = 0; design.layout < LAYOUT_COUNT; design.layout++)
    for (int i = 0; i < 4; i++) {
      const bool chosen = argc <= 2 || strcmp(argv[2], "all") == 0 ||
                          strcmp(argv[2], specimen_layout_names[design.layout]) == 0;
      const bool many = i % 2, equal = i / 2;
      design.count =
          argc > 3 ? (size_t)fmin(MOST_DRAWN, strtod(argv[3], NULL)) : usual_counts[many];
      design.scatter = argc > 4 ? strtod(argv[4], NULL) : 0.05 * !equal;
      if (chosen && !(argc > 3 && many) && !(argc > 4 && equal))
        run(design, studies);
    }
}

int main(int argc, char **argv) {
  if (argc > 1 && strcmp(argv[1], "cost") == 0)
    measure_cost();
  else if (argc > 1 && strcmp(argv[1], "ranking") == 0)
    measure_ranking(argc > 2 ? (unsigned)strtoul(argv[2], NULL, 10) : 40);
  else
    measure_coverage(argc, argv);
  return 0;
}
