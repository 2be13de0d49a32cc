/* The level of intervals, and what bands and warnings say of a prediction. The data are simulated.
 */
#include "support/bouncing.h"
#include "support/fitting.h"

#include <string.h>

#define HERTZ "--model hunt-crossley --mass 0.1 "
#define RELEASED "'" IFIT_SOURCE_DIR "/tests/compatibility/v1'"
#define FROM_FIT "impactfit simulate --from fit/result.json "

/* Writes all.csv with speed, cor, duration and peak force, whose noise is 0.4% and 1%. */
static void write_hertz(const char *speeds) {
  json_t *impacts = at_path(
      run_json("impactfit simulate " HERTZ "--set k=1e7,c=2e6,p=1.5 --speed %s --json", speeds),
      "impacts");
  const char *text = "speed,cor,duration,peak_force\n";
  uint64_t seed = 7;
  for (size_t i = 0; i < json_array_size(impacts); i++) {
    json_t *row = json_array_get(impacts, i);
    const double cor = number_at(row, "cor") * (1 + 0.004 * seeded_normal(&seed));
    const double duration = number_at(row, "duration") * (1 + 0.01 * seeded_normal(&seed));
    const double force = number_at(row, "peak_force") * (1 + 0.01 * seeded_normal(&seed));
    text = format("%s%.9g,%.9g,%.9g,%.9g\n", text, number_at(row, "speed"), cor, duration, force);
  }
  scratch_file("all.csv", text);
  run_shell("cut -d, -f1-3 all.csv > timed.csv; cut -d, -f1-2 all.csv > cor.csv");
}

static double width_at(json_t *json, const char *path) {
  return number_at(json, format("%s/1", path)) - number_at(json, format("%s/0", path));
}

/* At one speed a law predicts one cor, so its band is that of a mean: t s / sqrt(n). The values of
 * t are from tables, for 11 degrees of freedom. */
static void every_method_gives_students_interval_at_the_level(void **state) {
  (void)state;
  enum { ROWS = 12 };
  const char *text = "speed,cor\n";
  double sum = 0, squares = 0;
  uint64_t seed = 3;
  for (int i = 0; i < ROWS; i++) {
    const double cor = 0.8 + 0.002 * seeded_normal(&seed);
    text = format("%s2,%.12g\n", text, cor);
    sum += cor;
    squares += cor * cor;
  }
  scratch_file("mean.csv", text);
  const double error = sqrt((squares - sum * sum / ROWS) / (ROWS - 1) / ROWS);
  const double levels[] = {0.5, 0.9, 0.99}, student[] = {0.6974, 1.7959, 3.1058};
  const char *methods[] = {"linear", "profile", "bootstrap --replicates 600"};
  for (size_t i = 0; i < IFIT_COUNT(levels) * IFIT_COUNT(methods); i++) {
    const double expected = 2 * student[i % 3] * error, slack = i / 3 == 2 ? 0.15 : 0.01;
    json_t *fit = FIT("mean.csv " HERTZ "--fix k=1e7,p=1.5 --level %g --uncertainty %s",
                      levels[i % 3], methods[i / 3]);
    double ends[2];
    for (int side = 0; side < 2; side++)
      ends[side] = number_at(
          run_json(FROM_FIT "--speed 2 --json --set c=%.17g",
                   number_at(fit, side ? "parameters/c/interval/1" : "parameters/c/interval/0")),
          "impacts/0/cor");
    assert_relative(ends[0] - ends[1], expected, slack);
    json_t *predicted = run_json(FROM_FIT "--speed 2 --json");
    assert_near(number_at(predicted, "bands/level"), levels[i % 3], 0);
    /* The bootstrap's band also holds 39 refits, whose range scatters by a sixth. */
    const double ratio = width_at(predicted, "impacts/0/band/cor") / expected;
    assert_true(ratio > 0.99 && ratio < (i / 3 == 2 ? 1.35 : 1.01));
  }
  assert_true(
      has_warning(FIT("mean.csv " HERTZ "--fix k=1e7,p=1.5 --level 0.999 --uncertainty bootstrap"),
                  "few-replicates"));
}

static void a_comparisons_band_spans_the_laws_that_stand(void **state) {
  (void)state;
  write_hertz("1.95:2.05:15");
  json_t *comparison =
      run_json("impactfit compare cor.csv --mass 0.1 --json --out fit --models "
               "hunt-crossley,kuwabara-kono,spring-dashpot,bw-shc --uncertainty linear");
  json_t *all = run_json(FROM_FIT "--speed 2,6 --json");
  json_t *laws = at_path(all, "bands/laws");
  assert_true(json_array_size(laws) >= 2);
  double low = INFINITY, high = 0;
  for (size_t i = 0; i < json_array_size(laws); i++) {
    const char *law = json_string_value(json_array_get(laws, i));
    assert_null(strstr(law, "bw-shc"));
    json_t *one = run_json(FROM_FIT "--speed 2,6 --json --model '%s'", law);
    assert_int_equal(json_array_size(at_path(one, "bands/laws")), 1);
    low = fmin(low, number_at(one, "impacts/1/band/cor/0"));
    high = fmax(high, number_at(one, "impacts/1/band/cor/1"));
  }
  assert_relative(number_at(all, "impacts/1/band/cor/0"), low, 1e-5);
  assert_relative(number_at(all, "impacts/1/band/cor/1"), high, 1e-5);

  /* The leader's stored curve holds the runner-up's band. */
  const char *curve = "experiments/0/quantities/0/curve";
  json_t *leader = at_path(comparison, format("ranking/0/%s", curve));
  json_t *second = at_path(comparison, format("ranking/1/%s", curve));
  assert_true(number_at(leader, "low/0") <= number_at(second, "low/0") + 1e-9);
  assert_true(number_at(leader, "high/0") >= number_at(second, "high/0") - 1e-9);
}

static void what_was_never_measured_is_named(void **state) {
  (void)state;
  write_hertz("1:3:15");
  QUICK_FIT("timed.csv " HERTZ);
  assert_contains(run_shell(FROM_FIT "--speed 2").err, "measured: max_compression, peak_force.");
  QUICK_FIT("all.csv " HERTZ);
  assert_contains(run_shell(FROM_FIT "--speed 2 --trace").err, "measured: max_compression.");
  assert_null(strstr(run_shell(FROM_FIT "--speed 1,3").err, "extrapolation"));
  assert_contains(run_shell(FROM_FIT "--speed 2 --mass 1").err, "measurements had 0.1 kg");
}

static void a_record_vouches_for_its_own_speed_alone(void **state) {
  (void)state;
  run_shell("impactfit simulate " HERTZ "--set k=1e7,c=2e6,p=1.5 --speed 2 --trace | "
            "awk -F, 'NR == 1 {for (i = 1; i <= NF; i++) if ($i == \"force\") f = i} "
            "{print $1 \",\" $f}' > pulse.csv");
  QUICK_FIT("pulse.csv " HERTZ "--speed 2");
  assert_string_equal(run_shell(FROM_FIT "--speed 2").err, "");
  assert_contains(run_shell(FROM_FIT "--speed 4").err, "outside the measured speeds, 2 m/s");
}

static void a_slow_indent_does_not_vouch_for_an_impact(void **state) {
  (void)state;
  const char *text = "time,displacement,force\n";
  uint64_t seed = 5;
  for (int i = 0; i <= 100; i++) {
    const double depth = 4e-9 * (50 - fabs(i - 50.0));
    text =
        format("%s%d,%g,%g\n", text, i, depth, 1e8 * pow(depth, 1.5) + 2e-5 * seeded_normal(&seed));
  }
  scratch_file("indent.csv", text);
  QUICK_FIT("indent.csv " HERTZ "--contact-point 0 --fix p=1.5,c=0");
  const char *said = run_shell(FROM_FIT "--speed 5").err;
  assert_contains(said, "the machine moved at 4e-09 m/s");
  assert_contains(said, "measured up to 2e-07 m");
  assert_contains(said, "Never measured: cor, duration.");
  assert_true(has_warning(run_json("impactfit suggest fit/result.json --speed 1e-6,2e-6 --json"),
                          "extrapolation"));

  /* Without times nothing shows the damping, so nothing bounds the restitution. */
  run_shell("cut -d, -f2,3 indent.csv > untimed.csv");
  QUICK_FIT("untimed.csv " HERTZ "--kind cycle --contact-point 0 --fix p=1.5");
  assert_contains(run_shell(FROM_FIT "--speed 5").err, "nor the speed of the loading");
  json_t *band = at_path(run_json(FROM_FIT "--speed 5 --json"), "impacts/0/band");
  assert_true(json_is_null(at_path(band, "cor/1")) || width_at(band, "cor") > 0.5);
}

static void restitution_alone_leaves_the_other_bands_open(void **state) {
  (void)state;
  write_hertz("1:3:15");
  const char *laws[] = {"hunt-crossley", "spring-dashpot", "thornton"};
  for (size_t i = 0; i < IFIT_COUNT(laws); i++) {
    FIT("cor.csv --mass 0.1 --model %s", laws[i]);
    json_t *band = at_path(run_json(FROM_FIT "--speed 2 --json"), "impacts/0/band");
    assert_true(width_at(band, "cor") > 1e-3 && width_at(band, "cor") < 0.1);
    assert_true(json_is_null(at_path(band, "duration/0")));
    assert_true(json_is_null(at_path(band, "duration/1")));
    assert_true(json_is_null(at_path(band, "peak_force/1")));
  }
}

/* Multiplies up to two numbers of a result, and says whether it then still gives a band. */
static bool has_band_after(const char *result, const char *first, const char *second,
                           double factor) {
  json_t *json = run_json("cat %s", result);
  const char *paths[] = {first, second};
  for (size_t i = 0; i < 2 && paths[i]; i++)
    json_real_set(at_path(json, paths[i]), factor * number_at(json, paths[i]));
  json_dump_file(json, scratch_path("edited.json"), 0);
  const run_result run = run_shell("impactfit simulate --from edited.json --speed 2");
  assert_int_equal(run.status, 0);
  const bool banded = strstr(run.out, "cor_low") != NULL;
  assert_true(banded == (strstr(run.err, "was edited") == NULL));
  return banded;
}

static void an_edited_result_gets_no_band(void **state) {
  (void)state;
  write_hertz("1:3:15");
  QUICK_FIT("timed.csv " HERTZ);
  const char *results[] = {"fit/result.json", RELEASED "/result.json"};
  for (size_t i = 0; i < IFIT_COUNT(results); i++) {
    assert_true(has_band_after(results[i], "mass", NULL, 1));
    assert_false(has_band_after(results[i], "mass", NULL, 2));
    assert_false(has_band_after(results[i], "parameters/k/value", NULL, 1.001));
    assert_false(has_band_after(results[i], "parameters/c/value", "base/sigma_b/value",
                                i == 0 ? 1.001 : 1.1));
    assert_refused("impactfit simulate --from edited.json --speed 2 --bands yes", "was edited");
    assert_refused("impactfit suggest edited.json", "was edited");
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_method_gives_students_interval_at_the_level),
      cmocka_unit_test(a_comparisons_band_spans_the_laws_that_stand),
      cmocka_unit_test(what_was_never_measured_is_named),
      cmocka_unit_test(a_record_vouches_for_its_own_speed_alone),
      cmocka_unit_test(a_slow_indent_does_not_vouch_for_an_impact),
      cmocka_unit_test(restitution_alone_leaves_the_other_bands_open),
      cmocka_unit_test(an_edited_result_gets_no_band),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
