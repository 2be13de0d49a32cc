#include "program.h"

#include <impactfit/batch.h>
#include <impactfit/compare.h>

#include <string.h>

/* By experiment of study.yaml: far less than the error if one of its keys were ignored. */
static const struct {
  const char *quantity;
  double most;
} errors[] = {{"cor", 1e-3}, {"cor", 1e-3}, {"cor", 3e-4},  {"cor", 3e-4},
              {"cor", 3e-4}, {"cor", 3e-4}, {"cor", 3e-4},  {"cor", 1e-3},
              {"cor", 3e-4}, {"cor", 3e-4}, {"force", 0.1}, {"force", 0.1}};

static void check_stiffness(const ifit_result *result) {
  ifit_fitted k;
  CHECK(result && ifit_result_finished(result) && ifit_result_parameter(result, "k", &k));
  CHECK(near(k.value, 1e4, 1e-3) && k.low < 1e4 && k.high > 1e4);
  CHECK(strcmp(k.unit, "N/m") == 0 && strcmp(k.status, "determined") == 0);
}

void use_study_file(void) {
  ifit_study *study = ifit_study_new();
  CHECK(ifit_study_add_file(study, kept("study.yaml"), NULL, &error));
  ifit_result *result = ifit_fit(study, OPTIONS("out", "fitted"), &error);
  check_stiffness(result);
  for (size_t i = 0; i < sizeof errors / sizeof *errors; i++)
    CHECK(ifit_result_rmse(result, i, errors[i].quantity) < errors[i].most);
  CHECK(ifit_result_write(result, ifit_result_folder(result), &error));
  CHECK(exists("fitted/result.json") && exists("fitted/curves.csv") &&
        exists("fitted/report.html"));
  ifit_result_free(result);

  result = ifit_compare(study, OPTIONS("out", "compared", "uncertainty", "linear"), &error);
  ifit_ranked first;
  check_stiffness(result);
  CHECK(ifit_result_ranked(result, 0, &first) && strcmp(first.model, "damper") == 0);
  CHECK(ifit_result_ranked(result, 1, &first) && !ifit_result_ranked(result, 2, &first));
  ifit_result_free(result);
  ifit_study_free(study);
}

static bool count_progress(void *calls, const char *stage, double fraction) {
  *(int *)calls += stage && fraction >= 0 && fraction <= 1;
  return true;
}

static void note_warning(void *heard, const char *code, const char *message) {
  *(bool *)heard |= strcmp(code, "undetermined") == 0 && *message;
}

/* Restitution alone gives the damping, and no stiffness. */
void use_columns(void) {
  const double speed[] = {3.6, 7.2, 10.8, 14.4};
  const double cor[] = {DAMPER_COR + 1e-3, DAMPER_COR - 1e-3, DAMPER_COR - 1e-3, DAMPER_COR + 1e-3};
  ifit_study *study = ifit_study_new();
  CHECK(ifit_study_add_columns(study, "simulated", 2, (const char *const[]){"speed (km/h)", "cor"},
                               (const double *const[]){speed, cor}, 4, NULL, &error));
  ifit_options *options = OPTIONS("model", "damper", "fix", "k3=0");
  int calls = 0;
  bool warned = false;
  ifit_options_on_progress(options, count_progress, &calls);
  ifit_options_on_warning(options, note_warning, &warned);
  ifit_result *result = ifit_fit(study, options, &error);
  ifit_fitted damping;
  CHECK(result && calls > 0 && warned && ifit_result_parameter(result, "sigma_b", &damping));
  CHECK(near(damping.value, 0.2, 1e-3));
  CHECK(holds(ifit_inspect(kept("impacts.csv"), NULL, IFIT_CSV, &error), "speed,cor,duration"));
  ifit_result_free(result);
  ifit_study_free(study);
}

static size_t deal(void *batch) {
  return ifit_batch_next(batch);
}

static bool count_lines(void *lines, const char *bytes, size_t count, ifit_error *problem) {
  (void)problem;
  for (size_t i = 0; i < count; i++)
    *(int *)lines += bytes[i] == '\n';
  return true;
}

void use_batch(void) {
  const char *const inputs[] = {kept("impacts.csv"), "missing.csv"};
  ifit_batch *batch = ifit_batch_new(inputs, 2, OPTIONS("model", "damper", "fix", "k3=0"), &error);
  int lines = 0;
  CHECK(batch && ifit_batch_size(batch) == 2 && strcmp(ifit_batch_folder(batch), "out/batch") == 0);
  CHECK(ifit_batch_begin(batch, &error) && ifit_batch_work(batch, deal, batch, &error));
  CHECK(ifit_batch_finish(batch, &error) && exists("out/batch/summary.csv"));
  CHECK(ifit_batch_count(batch, IFIT_BATCH_FITTED) == 1);
  CHECK(ifit_batch_count(batch, IFIT_BATCH_BAD_INPUT) == 1);
  CHECK(ifit_batch_format(batch, IFIT_CSV, count_lines, &lines, &error) && lines == 3);
  ifit_batch_free(batch);
}
