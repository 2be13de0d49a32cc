/* Comparing and suggesting through the C API, on simulated data. */
#include "support/command.h"
#include "support/rig_trials.h"

#include <impactfit/compare.h>
#include <impactfit/law.h>
#include <impactfit/suggest.h>

#include <stdlib.h>

static ifit_result *compare_sphere(ifit_options *options) {
  ifit_study *study = ifit_study_new();
  ifit_error error;
  const bool ready =
      ifit_options_set(options, "threads", "1", &error) &&
      ifit_study_add_file(study, IFIT_SOURCE_DIR "/datasets/sphere.csv", NULL, &error);
  ifit_result *result = ready ? ifit_compare(study, options, &error) : NULL;
  ifit_study_free(study);
  require(result, "%s", error.message);
  return result;
}

static bool stop_midway(void *context, const char *stage, double fraction) {
  (void)stage;
  double *last = context;
  require(fraction >= *last && fraction <= 1, "progress went from %g to %g", *last, fraction);
  *last = fraction;
  return fraction < 0.1;
}

static void an_interrupted_comparison_keeps_what_it_has(void **state) {
  (void)state;
  ifit_options *options = ifit_options_new();
  double last = 0;
  ifit_options_on_progress(options, stop_midway, &last);
  ifit_result *result = compare_sphere(options);
  ifit_ranked ranked = {0};
  ifit_error error;
  assert_false(ifit_result_finished(result));
  assert_true(ifit_result_ranked(result, 1, &ranked) && isnan(ranked.cv_error));
  assert_false(ifit_result_ranked(result, 7, &ranked));
  assert_null(ifit_suggest(result, NULL, IFIT_TEXT, &error));
  assert_contains(error.message, "interrupted");
  ifit_result_free(result);
  ifit_options_free(options);
}

static double linear_force(void *context, const ifit_law_point *at) {
  (void)context;
  return at->parameters[0] * at->compression + at->parameters[1] * at->velocity;
}

/* Its damping is named as a unit is, which must not keep a constraint from the other laws. */
static void a_programs_own_law_is_ranked_with_the_others(void **state) {
  (void)state;
  const ifit_law_variable parameters[] = {{"k", "N/m"}, {"m", "N s/m"}};
  ifit_error error;
  ifit_own_law *law = ifit_own_law_new(&(ifit_law_definition){sizeof(ifit_law_definition), "mine",
                                                              linear_force, NULL, parameters, 2},
                                       &error);
  ifit_options *options = ifit_options_new(), *rig = ifit_options_new();
  require(law && ifit_options_add_law(options, law, &error) &&
              ifit_options_add_law(rig, law, &error) &&
              ifit_options_set(options, "models", "mine,spring-dashpot", &error) &&
              ifit_options_set(options, "constraint", "cor(1 m/s) <= 0.5", &error),
          "%s", error.message);
  ifit_result *result = compare_sphere(options);
  ifit_ranked first = {0}, second = {0};
  assert_true(ifit_result_ranked(result, 0, &first) && ifit_result_ranked(result, 1, &second));
  assert_near(first.aicc, second.aicc, 1e-3);
  assert_true(second.tied && second.free_parameters == 1);
  char *text = ifit_suggest(result, rig, IFIT_TEXT, &error);
  require(text, "%s", error.message);
  assert_contains(text, "mine");
  free(text);
  ifit_result_free(result);
  ifit_options_free(options);
  ifit_options_free(rig);
  ifit_own_law_free(law);
}

static void random_laws_come_first_or_cannot_be_told_from_the_first(void **state) {
  (void)state;
  const char *models = "damper,spring-dashpot,hunt-crossley,kuwabara-kono,tsuji,thornton";
  const rig_case cases[] = {
      {"thornton", 1, 1, models}, {"kuwabara-kono", 2, 2, models}, {"tsuji", 4, 3, models}};
  for (size_t i = 0; i < IFIT_COUNT(cases); i++) {
    ranking_trial trial;
    ifit_error error;
    require(try_ranking(cases[i], &trial, &error), "%s", error.message);
    require(trial.first || trial.tied || trial.alike, "%s beat %s", trial.leader, cases[i].model);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_interrupted_comparison_keeps_what_it_has),
      cmocka_unit_test(a_programs_own_law_is_ranked_with_the_others),
      cmocka_unit_test(random_laws_come_first_or_cannot_be_told_from_the_first),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
