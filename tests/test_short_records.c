/* Bands from ten bounces. The data are simulated; bench/short_records.c has the long run. */
#include "law/catalogue.h"
#include "support/fitting.h"
#include "support/short_record.h"

#include <string.h>

static void one_dull_bounce_leaves_the_truth_in_the_band(void **state) {
  (void)state;
  FIT("'" IFIT_SOURCE_DIR "/tests/cases/answers/one_dull_bounce.csv' --mass 100g");
  json_t *predicted = run_json("impactfit simulate --from fit/result.json --speed 2.4 --json");
  const double low = number_at(predicted, "impacts/0/band/cor/0");
  const double high = number_at(predicted, "impacts/0/band/cor/1");
  assert_true(low < 0.897 && 0.897 < high);
  /* No wider than the dull bounce is dull, to either side. */
  assert_true(high - low < 2 * 0.03);
}

static void bands_hold_the_truth_where_bounces_scatter(void **state) {
  (void)state;
  const ifit_law *law = NULL;
  for (size_t i = 0; !law || strcmp(law->name, "hunt-crossley") != 0; i++)
    law = ifit_law_at(i, ifit_isa_best());
  band_count count = {0};
  ifit_error error;
  for (unsigned seed = 1; seed <= 20; seed++)
    assert_true(cover_short_record(seed, law, SCATTERED_BOUNCES, &count, &error));
  assert_true(count.held >= 0.85 * count.points);
  /* Nine cors that scatter by about 0.007 give a mean to within 0.005, and a trend less well. */
  assert_true(exp(count.log_width / count.points) < 0.012);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(one_dull_bounce_leaves_the_truth_in_the_band),
      cmocka_unit_test(bands_hold_the_truth_where_bounces_scatter),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
