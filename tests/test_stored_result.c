/* A damaged or newer result gets a clear error, and never a crash. */
#include "io/result_json.h"
#include "io/result_text.h"
#include "report/curves.h"
#include "report/fit/document.h"
#include "report/summary.h"
#include "support/fitting.h"

#include <gsl/gsl_rng.h>
#include <impactfit/impactfit.h>
#include <stdlib.h>
#include <string.h>

#define STORED "'" IFIT_SOURCE_DIR "/tests/fixtures/result_v1.json'"

static void each_damage_is_named_by_its_place(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"head -c 900", "bad.json, line 35, column 59: not valid JSON"},
      {"head -c 0", "not valid JSON"},
      {"sed 's/\"version\": 1/\"version\": 2/'",
       "format version 2, and this impactfit reads up to 1; use a newer one"},
      {"sed 's/impactfit-result/other/'", "not a result of impactfit"},
      {"sed 's/\"value\": 2004[.0-9]*/\"value\": \"2004\"/'",
       "parameters.k.value is \"2004\", but must be a number"},
      {"sed 's/\"value\": 2004/\"value\": -2004/'", "bad.json"},
      {"sed 's/\\[1990.82/[2990.82/'", "parameters.k.interval is [2990.8"},
      {"sed 's/^  \"mass\": 1/\"mass\": -1/'", "mass is -1.0, but must be a number above 0"},
      {"sed 's/\"solver\"/\"other\"/'", "solver is missing"},
      {"sed 's/\\[0.07654000000000001, /[/'",
       "experiments[0].quantities[1].measured has 15 items, but \"at\" beside it has 16"},
      {"sed 's/\\[0.0003, 0.0003/[0.0003, {}/'", "experiments[0].quantities[1].sd[1] is {}"},
      {"sed 's/0.07603,/1e300,/'", "quantities[1].measured[1] is 1e300"},
      {"sed 's/\"points\": 16/\"points\": 1e300/'",
       "experiments[0].points is 1e300, but must be a whole number"},
      {"sed 's/\"seed\": 1/\"ranking\": []/'", "ranking is empty"},
  };
  for (size_t i = 0; i < IFIT_COUNT(cases); i++)
    assert_refused(
        format("%s " STORED " > bad.json; impactfit report bad.json --out bad", cases[i][0]),
        cases[i][1]);
  assert_int_equal(run_shell("test -e bad").status, 1);
}

static void a_trimmed_result_simulates_but_cannot_be_reported(void **state) {
  (void)state;
  scratch_file("law.json", "{\"format\": \"impactfit-result\", \"version\": 1, \"model\": "
                           "\"spring-dashpot\", \"mass\": 1,"
                           " \"parameters\": {\"k\": {\"value\": 100}, \"c\": {\"value\": 0}}, "
                           "\"note\": [\"by hand\"]}");
  assert_near(number_at(run_json("impactfit simulate --json --from law.json --speed 1"),
                        "impacts/0/duration"),
              M_PI / 10, 1e-6);
  assert_refused("impactfit report law.json", "parameters.k.unit is missing");
}

/* Walks down at random, then removes what it finds or puts something else there. */
static void mutate(json_t *json, gsl_rng *rng) {
  static const char *const others[] = {"null",   "true",  "0",      "-1",   "0.5",       "3",
                                       "1e-300", "1e308", "-1e308", "1e14", "\"\"",      "\"x\"",
                                       "[]",     "{}",    "[1, 2]", "[[]]", "{\"a\": 1}"};
  for (;;) {
    const size_t index = gsl_rng_uniform_int(rng, json_array_size(json) + json_object_size(json));
    void *entry = json_object_iter(json);
    for (size_t i = 0; entry && i < index; i++)
      entry = json_object_iter_next(json, entry);
    json_t *child = entry ? json_object_iter_value(entry) : json_array_get(json, index);
    const size_t size = json_array_size(child) + json_object_size(child);
    if (size > 0 && gsl_rng_uniform(rng) < 0.9) {
      json = child;
    } else if (entry && size == 0 && gsl_rng_uniform(rng) < 0.6) {
      continue; /* most of what can go wrong lies deeper */
    } else {
      const size_t pick = gsl_rng_uniform_int(rng, IFIT_COUNT(others) + 3);
      json_t *other =
          pick < IFIT_COUNT(others) ? json_loads(others[pick], JSON_DECODE_ANY, NULL) : NULL;
      if (entry)
        other ? json_object_iter_set_new(json, entry, other)
              : json_object_del(json, json_object_iter_key(entry));
      else
        other ? json_array_set_new(json, index, other) : json_array_remove(json, index);
      return;
    }
  }
}

/* False if the result is refused. Nothing is written, as the disk would take most of the time. */
static bool is_reported(json_t *json) {
  ifit_error error;
  ifit_result result = {.origin = "mutant"};
  ifit_text text = {0};
  const bool read = ifit_result_from_json(&result, json, result.origin, &error);
  /* These two must also cope with a result that is not whole. */
  if (read) {
    ifit_write_summary(&text, &result);
    ifit_write_curves(&text, &result);
  }
  const bool whole = read && ifit_result_check_whole(&result, &error);
  if (whole) {
    ifit_page *page = ifit_report_begin(&result);
    ifit_report_fill(page, &result);
    ifit_page_html(page, &text);
    ifit_page_free(page);
  } else {
    assert_int_equal(error.status, IFIT_BAD_INPUT);
    assert_contains(error.message, "mutant: the result is damaged: ");
  }
  assert_false(text.failed);
  ifit_text_free(&text);
  ifit_arena_free(&result.arena);
  return whole;
}

static void mutated_results_are_refused_or_reported(void **state) {
  (void)state;
  const char *asked = getenv("IMPACTFIT_MUTANTS");
  const long trials = asked ? strtol(asked, NULL, 10) : 200;
  json_t *const originals[] = {
      FIT(FITS "/damper.yaml"),
      run_json(
          "impactfit compare --json " DATASETS
          "/baseball_15.csv --speed 15 --mass 146g --models tsuji,thornton --uncertainty linear")};
  gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
  long reported = 0;
  for (long trial = 0; trial < trials; trial++) {
    json_t *mutant = json_deep_copy(originals[trial % 2]);
    mutate(mutant, rng);
    reported += is_reported(mutant);
    json_decref(mutant);
  }
  gsl_rng_free(rng);
  assert_in_range(reported, trials / 10, trials * 9 / 10);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_damage_is_named_by_its_place),
      cmocka_unit_test(a_trimmed_result_simulates_but_cannot_be_reported),
      cmocka_unit_test(mutated_results_are_refused_or_reported),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
