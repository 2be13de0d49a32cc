/* Each stored result, in every call that takes one. */
#include "program.h"

#include <impactfit/bounce.h>
#include <impactfit/compare.h>
#include <impactfit/export.h>
#include <impactfit/shake.h>
#include <impactfit/suggest.h>

#include <stdio.h>
#include <string.h>

typedef struct {
  const char *name;
  const char *data;      /* that are fitted again; or NULL */
  const char *speed;     /* that they need; or NULL */
  double damping;        /* sigma_b */
  bool only_restitution; /* so it has no stiffness */
} stored_result;

static const stored_result stored[] = {
    {"impacts", "data/impacts.csv", NULL, 0.199482187},
    {"bootstrap", NULL, NULL, 0.199482187},
    {"loop", "data/loop.csv", "1", 0.200021639},
    {"pulse", "data/pulse.csv", "1", 0.205264313},
    {"cycle", "data/cycle.csv", NULL, 0.195057753},
    {"track", "data/track.csv", NULL, 0.200068278},
    {"bounce-times", "data/bounce-times.csv", NULL, 0.199422548, true},
    {"comparison", NULL, NULL, 0.205264313},
};

/* A file beside the result. It lasts until the next such call. */
static const char *file_of(const stored_result *s, const char *file) {
  static char path[100];
  snprintf(path, sizeof path, "results/%s/%s", s->name, file);
  return path;
}

static ifit_fitted damping_of(const ifit_result *result) {
  ifit_fitted damping;
  CHECK(result && ifit_result_finished(result));
  CHECK(ifit_result_parameter(result, "sigma_b", &damping));
  CHECK(strcmp(damping.status, "determined") == 0);
  CHECK(damping.low < damping.value && damping.value < damping.high);
  return damping;
}

/* Only a whole result can be reported. */
static void check_report(const stored_result *s) {
  ifit_result *result = ifit_report(file_of(s, "result.json"), OPTIONS("out", "report"), &error);
  CHECK(near(damping_of(result).value, s->damping, 1e-8));
  CHECK(holds(read_file("report/report.html"), "simulated data"));
  CHECK(has_table(read_file("report/curves.csv"), file_of(s, "curves.csv"), 1e-8));
  CHECK(holds(ifit_result_format(result, IFIT_TEXT, &error), "determined"));
  ifit_result_free(result);
  result = ifit_result_read("report/result.json", &error);
  CHECK(near(damping_of(result).value, s->damping, 1e-8));
  ifit_result_free(result);
}

/* The stored table has the 95% bands too. */
static void check_simulations(const stored_result *s) {
  char *impacts =
      ifit_simulate(OPTIONS("from", file_of(s, "result.json"), "speed", "1,2"), IFIT_CSV, &error);
  CHECK(has_table(impacts, file_of(s, "simulate.csv"), 1e-4));

  ifit_options *options =
      OPTIONS("from", file_of(s, "result.json"), "height", "1 m", "contacts", "2");
  CHECK(!s->only_restitution || ifit_options_set(options, "set", "k=1e4", &error));
  ifit_bouncing *drop = ifit_bounce(options, &error);
  ifit_bounce_contact first;
  CHECK(drop && ifit_bouncing_contact(drop, 0, 0, &first));
  CHECK(near(first.apex, 0.52, 0.05) && near(first.lift_off - first.touch_down, 0.032, 0.05));
  ifit_bouncing_free(drop);

  ifit_shaking *plate =
      ifit_shake(OPTIONS("from", file_of(s, "result.json"), "frequency", "40 Hz", "bandwidth",
                         "20 Hz", "rms-height", "1 mm", "flights", "100"),
                 &error);
  CHECK(plate && ifit_shaking_value(plate, 0, "flights") == 100);
  ifit_shaking_free(plate);
}

static void check_exports(const stored_result *s, const ifit_result *result) {
  static const char *const targets[] = {"c",      "python",  "modelica", "lammps",
                                        "mujoco", "simbody", "drake"};
  for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
    ifit_options *options = OPTIONS("to", targets[i], "radius", "5 cm", "speed-range", "0.5:2");
    CHECK(!s->only_restitution || ifit_options_set(options, "set", "k=1e4", &error));
    CHECK(holds(ifit_export(result, options, IFIT_JSON, &error), targets[i]));
  }
}

static void check_suggestion(const ifit_result *result) {
  const ifit_options *rig = OPTIONS("count", "2", "speed", "0.5:3:6", "measure", "cor,duration",
                                    "noise", "cor=0.01,duration=1%");
  CHECK(holds(ifit_suggest(result, rig, IFIT_JSON, &error), "\"speed\""));
}

/* The same data must still be taken for the same kind, and give a law within the stored interval.
 */
static void check_refit(const stored_result *s, const ifit_result *before) {
  ifit_study *study = ifit_study_new();
  CHECK(study && ifit_study_add_file(study, s->data, NULL, &error));
  ifit_options *options = OPTIONS("model", "damper", "fix", "k3=0", "mass", "1");
  CHECK(!s->speed || ifit_options_set(options, "speed", s->speed, &error));
  ifit_result *result = ifit_fit(study, options, &error);
  const double damping = damping_of(result).value;
  CHECK(damping > damping_of(before).low && damping < damping_of(before).high);
  char kind[40];
  snprintf(kind, sizeof kind, "\"kind\": \"%s\"", s->name);
  CHECK(holds(ifit_result_format(result, IFIT_JSON, &error), kind));
  ifit_result_free(result);
  ifit_study_free(study);
}

static void check_ranking(void) {
  ifit_result *result = ifit_result_read("results/comparison/result.json", &error);
  ifit_ranked first, second;
  CHECK(result && ifit_result_ranked(result, 0, &first) && ifit_result_ranked(result, 1, &second));
  CHECK(strcmp(first.model, "damper") == 0 && first.free_parameters == 2);
  CHECK(strcmp(second.label, "tsuji") == 0 && first.aicc < second.aicc);
  CHECK(
      holds(ifit_export(result, OPTIONS("to", "c", "model", "tsuji"), IFIT_TEXT, &error), "tsuji"));
  ifit_result_free(result);
}

void use_stored_results(void) {
  for (const stored_result *s = stored; s < stored + sizeof stored / sizeof *stored; s++) {
    subject = s->name;
    check_report(s);
    check_simulations(s);
    ifit_result *result = ifit_result_read(file_of(s, "result.json"), &error);
    CHECK(result);
    check_exports(s, result);
    check_suggestion(result);
    if (s->data)
      check_refit(s, result);
    ifit_result_free(result);
  }
  check_ranking();
}
