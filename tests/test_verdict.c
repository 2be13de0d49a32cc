/* The verdict of a fit, on results that are put together here. */
#include "result/verdict.h"
#include "support/command.h"

#include <math.h>
#include <string.h>

enum { POINTS = 40 };

/* Restitution that falls from 0.9 to 0.7 with speed, with an alternating noise of 0.001. */
typedef struct {
  double speed[POINTS], measured[POINTS], fitted[POINTS];
  ifit_named_value rmse;
  ifit_data_series series;
  ifit_experiment_result experiment;
  ifit_fit_result fit;
} study;

/* The law has `slope` times the true slope, and is `offset` too low. */
static void make_study(study *s, double slope, double offset) {
  for (int i = 0; i < POINTS; i++) {
    const double trend = 0.2 * (0.5 - i / (POINTS - 1.0));
    s->speed[i] = 1 + i;
    s->measured[i] = 0.8 + trend + (i % 2 ? 1 : -1) * (0.001 + 1e-6 * i);
    s->fitted[i] = 0.8 + slope * trend - offset;
  }
  s->series = (ifit_data_series){"cor",
                                 "",
                                 "speed",
                                 "m/s",
                                 POINTS,
                                 .at = s->speed,
                                 .measured = s->measured,
                                 .fitted = s->fitted};
  s->experiment = (ifit_experiment_result){
      .file = "drops.csv",
      .points = POINTS,
      .description = {.rmse_count = 1, .rmse = &s->rmse, .series_count = 1, .series = &s->series}};
  s->fit =
      (ifit_fit_result){.model = "tsuji", .experiment_count = 1, .experiments = &s->experiment};
}

static ifit_fit_verdict judge(study *s, ifit_arena *arena) {
  double squares = 0;
  for (int i = 0; i < POINTS; i++)
    squares += pow(s->measured[i] - s->fitted[i], 2);
  s->rmse = (ifit_named_value){"cor", sqrt(squares / POINTS)};
  ifit_fit_verdict verdict;
  assert_true(ifit_judge_fit(&s->fit, &verdict, arena));
  s->fit.warnings.arena = arena;
  ifit_add_verdict(&s->fit, arena);
  return verdict;
}

static void the_true_law_fits_closely(void **state) {
  (void)state;
  study s;
  ifit_arena arena = {0};
  make_study(&s, 1, 0);
  const ifit_fit_verdict verdict = judge(&s, &arena);
  assert_int_equal(verdict.fitted.grade, IFIT_FITS_CLOSELY);
  assert_int_equal(verdict.experiments->items->pattern, IFIT_PATTERN_ABSENT);
  const char *const *told = s.fit.verdict.items;
  assert_string_equal(told[0], "The restitution is 0.89 at 2.5 m/s and 0.71 at 38.5 m/s; the law "
                               "gives 0.89 and 0.71.");
  assert_string_equal(told[1], "That is from 40 impacts in drops.csv.");
  assert_string_equal(told[2], "The law tsuji fits closely, with an rms error of 0.13% in cor.");
  assert_string_equal(told[3], "The residuals show no clear pattern.");
  ifit_arena_free(&arena);
}

static void a_missed_trend_is_told_and_is_graded_by_its_size(void **state) {
  (void)state;
  study s;
  ifit_arena arena = {0};
  make_study(&s, 0, 0);
  for (int i = 0; i < POINTS; i++)
    s.measured[i] = 0.8 + (s.measured[i] - 0.8) / 6;
  const ifit_fit_verdict verdict = judge(&s, &arena);
  assert_true(fabs(verdict.fitted.worst.items->relative - 0.012) < 0.001);
  assert_int_equal(verdict.fitted.grade, IFIT_FITS_CLOSELY);
  assert_contains(s.fit.verdict.items[3], "leaves most of the variation unexplained");
  assert_false(ifit_has_warning(&s.fit.warnings, "poor-fit"));
  ifit_arena_free(&arena);
}

static void a_miss_at_one_end_is_poor_however_small_the_rms(void **state) {
  (void)state;
  study s;
  ifit_arena arena = {0};
  make_study(&s, 1, 0);
  for (int i = POINTS - 8; i < POINTS; i++)
    s.fitted[i] -= 0.02 * (i - (POINTS - 9));
  assert_true(judge(&s, &arena).fitted.worst.items->relative < 0.06);
  assert_int_equal(s.fit.quality, IFIT_FITS_POORLY);
  assert_contains(s.fit.verdict.items[2], "misses cor by 18% near 39 m/s");
  ifit_arena_free(&arena);
}

static void scatter_is_poor_only_if_a_column_explains_it(void **state) {
  (void)state;
  study s;
  ifit_arena arena = {0};
  make_study(&s, 1, 0);
  for (int i = 0; i < POINTS; i++)
    s.measured[i] += i % 2 ? 0.2 : -0.2;
  assert_int_equal(judge(&s, &arena).fitted.grade, IFIT_FITS_ROUGHLY);
  assert_contains(s.fit.verdict.items[3], "Most of that error is scatter");
  ifit_warn(&s.fit.warnings, IFIT_UNUSED_COLUMN, "drops.csv: cor goes with Oh. Fit each apart.");
  assert_int_equal(judge(&s, &arena).fitted.grade, IFIT_FITS_POORLY);
  assert_string_equal(s.fit.verdict.items[3], "drops.csv: cor goes with Oh.");
  for (size_t i = 0; i < s.fit.verdict.count; i++)
    assert_null(strstr(s.fit.verdict.items[i], "no clear pattern"));
  ifit_arena_free(&arena);
}

static void only_a_robust_loss_excuses_an_outlier(void **state) {
  (void)state;
  study s;
  ifit_arena arena = {0};
  make_study(&s, 1, 0);
  s.measured[7] = 0.1;
  assert_int_equal(judge(&s, &arena).fitted.grade, IFIT_FITS_ROUGHLY);
  s.fit.search.loss = IFIT_CAUCHY;
  const ifit_fit_verdict verdict = judge(&s, &arena);
  assert_int_equal(verdict.fitted.grade, IFIT_FITS_CLOSELY);
  assert_contains(s.fit.verdict.items[2], "with them the error is 15% in cor");
  ifit_arena_free(&arena);
}

static void validation_is_graded_apart(void **state) {
  (void)state;
  study s;
  ifit_arena arena = {0};
  make_study(&s, 1, 0.3);
  s.experiment.validates = true;
  const ifit_fit_verdict verdict = judge(&s, &arena);
  assert_int_equal(verdict.fitted.experiment_count, 0);
  assert_int_equal(verdict.predicted.points, POINTS);
  assert_int_equal(verdict.predicted.grade, IFIT_FITS_POORLY);
  ifit_arena_free(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_true_law_fits_closely),
      cmocka_unit_test(a_missed_trend_is_told_and_is_graded_by_its_size),
      cmocka_unit_test(a_miss_at_one_end_is_poor_however_small_the_rms),
      cmocka_unit_test(scatter_is_poor_only_if_a_column_explains_it),
      cmocka_unit_test(only_a_robust_loss_excuses_an_outlier),
      cmocka_unit_test(validation_is_graded_apart),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
