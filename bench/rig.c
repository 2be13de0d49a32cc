/* Intervals and rankings on simulated pulses and loops from faulty rigs.
 * Usage: rig [RECORDS [LAW|compare|time [CONDITION]]], where CONDITION is part of a row's name. */
#include "result/result.h"
#include "support/faulty_rig.h"

#include <impactfit/compare.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct {
  const char *name;
  faulty_design design;
  const char *filter;
} condition;

static const condition conditions[] = {
    {"pulse, ideal", {false, 0, 0.01, 0, NO_FAULT}},
    {"pulse, ideal and --filter 600", {false, 0, 0.01, 0, NO_FAULT}, "600"},
    {"pulse, ringing", {false, 0, 0.01, 0, RINGING}},
    {"pulse, ringing and --filter 600", {false, 0, 0.01, 0, RINGING}, "600"},
    {"pulse, low-pass", {false, 0, 0.01, 0, LOW_PASS}},
    {"pulse, gain", {false, 0, 0.01, 0, WRONG_GAIN}},
    {"pulse, sloping baseline", {false, 0, 0.01, 0, SLOPING}},
    {"loop, ideal", {true, 200, 0.01, 0.005, NO_FAULT}},
    {"loop, gain", {true, 200, 0.01, 0.005, WRONG_GAIN}},
    {"loop, lag", {true, 200, 0.01, 0.005, LAGGING}},
    {"loop, compliance of 10%", {true, 200, 0.01, 0.005, GIVING}},
    {"loop, compliance of 3%, stated", {true, 200, 0.01, 0.005, GIVING_LITTLE}},
    {"loop, ringing", {true, 200, 0.01, 0.005, RINGING}},
    {"loop, low-pass", {true, 200, 0.01, 0.005, LOW_PASS}},
    {"loop, 4,000 rows, exact displacement", {true, 4000, 0.02, 0, NO_FAULT}},
};

typedef struct {
  int records, reported, wrong_leads;
  int determined[IFIT_FORM_COUNT][IFIT_MAX_PARAMETERS], held[IFIT_FORM_COUNT][IFIT_MAX_PARAMETERS];
  double log_width[IFIT_MAX_PARAMETERS]; /* over the bound's */
  double seconds, plain_seconds;
} tally;

static faulty_record record;

static unsigned seed_of(const condition *c, unsigned number) {
  return 10000 * (unsigned)(c - conditions + 1) + number;
}

static ifit_result *run(const condition *c, unsigned seed, const char *model, const char *rig,
                        double *seconds) {
  const char *settings[8] = {0}, **next = settings;
  char stated[80];
  /* The statement errs as much as it says, in a fixed pattern with that deviation. */
  (void)snprintf(stated, sizeof stated, "compliance=%.6g+-10%%",
                 record.size[0] * (1 + 0.1 * M_SQRT2 * sin(seed)));
  rig = c->design.fault == GIVING_LITTLE ? stated : rig;
  if (model)
    *next++ = "model", *next++ = model;
  else
    *next++ = "uncertainty", *next++ = "none";
  if (c->filter)
    *next++ = "filter", *next++ = c->filter;
  if (rig)
    *next++ = "rig", *next = rig;
  ifit_error error;
  const clock_t start = clock();
  ifit_result *result =
      fit_faulty_record(&record, settings, model ? ifit_fit : ifit_compare, &error);
  *seconds += (double)(clock() - start) / CLOCKS_PER_SEC;
  if (!result)
    printf("record %u failed: %s\n", seed, error.message);
  return result;
}

static void count_held(const ifit_fit_result *fit, tally *t) {
  for (ifit_form form = 0; form < IFIT_FORM_COUNT; form++)
    for (int slot = 0; slot < record.truth.law->parameter_count; slot++) {
      const ifit_estimate *e = &fit->parameters[form].items[slot].estimate;
      const double truth = ifit_contact_value(&record.truth, slot, form);
      t->determined[form][slot] += e->standing == IFIT_IS_DETERMINED;
      t->held[form][slot] += e->standing == IFIT_IS_DETERMINED && e->interval.low <= truth &&
                             truth <= e->interval.high;
    }
}

static bool has_bound(const condition *c, const char *model) {
  return strcmp(model, "hunt-crossley") == 0 && (!c->design.is_loop || c->design.depth_noise > 0) &&
         c->design.fault != GIVING_LITTLE;
}

/* Widths are relative to the estimate, since k and c range over decades. */
static void add_widths(const ifit_fit_result *fit, tally *t) {
  double deviations[IFIT_MAX_PARAMETERS];
  bound_faulty_record(&record, deviations);
  for (int slot = 0; slot < record.truth.law->parameter_count; slot++) {
    const ifit_range interval = fit->parameters[IFIT_PHYSICAL].items[slot].estimate.interval;
    const double bound =
        1.96 * deviations[slot] / ifit_contact_value(&record.truth, slot, IFIT_PHYSICAL);
    t->log_width[slot] += log(log(interval.high / interval.low) / 2 / bound);
  }
}

static void print_coverage(const condition *c, const char *model, const tally *t) {
  const ifit_law *law = record.truth.law;
  int determined = 0, held = 0, worst_of = 0;
  double worst = 2, widest = 0;
  const char *name = "";
  for (ifit_form form = 0; form < IFIT_FORM_COUNT; form++)
    for (int slot = 0; slot < law->parameter_count; slot++) {
      const int count = t->determined[form][slot];
      determined += count;
      held += t->held[form][slot];
      widest = fmax(widest, exp(t->log_width[slot] / t->records));
      if (4 * count < t->records || t->held[form][slot] >= worst * count)
        continue;
      worst = (double)t->held[form][slot] / count;
      worst_of = count;
      name = form == IFIT_BASE ? law->parameters[slot].base : law->parameters[slot].physical;
    }
  printf("| %s | %s | %d | %.1f%% of %d | %s, %.0f%% of %d | ", model, c->name, t->reported,
         100.0 * held / determined, determined, name, 100 * worst, worst_of);
  printf(has_bound(c, model) ? "%.2f |\n" : "|\n", widest);
}

static void cover(const condition *c, const char *model, unsigned records) {
  tally t = {0};
  for (unsigned seed = 1; seed <= records; seed++) {
    draw_faulty_record(seed_of(c, seed), model, c->design, &record);
    ifit_result *result = run(c, seed, model, NULL, &t.seconds);
    if (!result)
      continue;
    t.records++;
    t.reported += ifit_has_warning(&result->fits->warnings, "rig-effect");
    count_held(result->fits, &t);
    if (has_bound(c, model))
      add_widths(result->fits, &t);
    ifit_result_free(result);
  }
  print_coverage(c, model, &t);
}

static void rank(const condition *c, unsigned records) {
  tally t = {0};
  for (unsigned seed = 1; seed <= records; seed++) {
    draw_faulty_record(seed_of(c, seed), "hunt-crossley", c->design, &record);
    ifit_result *result = run(c, seed, NULL, NULL, &t.seconds);
    if (!result)
      continue;
    t.records++;
    t.reported += ifit_has_warning(&result->fits->warnings, "rig-effect");
    t.wrong_leads += strcmp(result->fits->model, "hunt-crossley") != 0 &&
                     strstr(result->comparison->verdict[0], "leads clearly");
    ifit_result_free(result);
  }
  printf("| %s | %d | %d of %d |\n", c->name, t.reported, t.wrong_leads, t.records);
}

static void time_search(const condition *c, const char *model, unsigned records) {
  tally t = {0};
  for (unsigned seed = 1; seed <= records; seed++) {
    draw_faulty_record(seed, model, c->design, &record);
    ifit_result_free(run(c, seed, model, NULL, &t.seconds));
    ifit_result_free(run(c, seed, model, "none", &t.plain_seconds));
  }
  printf("| %s | %s | %.0f ms | %.0f ms |\n", model, c->name, 1e3 * t.seconds / records,
         1e3 * t.plain_seconds / records);
}

static void study(const char *what, unsigned records, const char *only) {
  const bool ranks = strcmp(what, "compare") == 0, times = strcmp(what, "time") == 0;
  if (ranks)
    printf("\n| Condition | Effect reported | A wrong law leads clearly |\n|---|---|---|\n");
  else if (times)
    printf("\n| Law | Condition | CPU time | With --rig none |\n|---|---|---|---|\n");
  else
    printf("\n| Law | Condition | Effect reported | Held | Least often | Widest, over the bound "
           "|\n|---|---|---|---|---|---|\n");
  for (const condition *c = conditions; c < conditions + IFIT_COUNT(conditions); c++) {
    if (!strstr(c->name, only) || (times && c->design.fault != NO_FAULT))
      continue;
    if (ranks) {
      rank(c, records);
    } else if (times) {
      time_search(c, "hunt-crossley", records);
      time_search(c, "bw-shc", records);
    } else {
      cover(c, what, records);
    }
    (void)fflush(stdout);
  }
}

int main(int argc, char **argv) {
  static const char *const all[] = {"hunt-crossley", "bw-shc", "bw-maxwell", "compare", "time"};
  const unsigned records = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 100;
  for (size_t i = 0; i < IFIT_COUNT(all); i++)
    if (argc <= 2 || strcmp(argv[2], all[i]) == 0)
      study(all[i], records, argc > 3 ? argv[3] : "");
  return 0;
}
