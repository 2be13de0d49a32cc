/* Five indents of one sample, of which one is twice as stiff as the rest. */
#include "support/fitting.h"

static void names_the_odd_indent(void **state) {
  (void)state;
  /* The second law suits no indent, and that must not hide the difference. */
  for (const char *const *law = (const char *[]){"thornton", "hunt-crossley", NULL}; *law; law++) {
    const run_result run =
        run_shell("impactfit fit '%s'/*.csv --model %s --uncertainty linear --out fit --json",
                  measured_path("indents"), *law);
    assert_int_equal(run.status, 0);
    assert_contains(run.err,
                    format("The odd one is %s: its ", measured_path("indents/test047.csv")));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(names_the_odd_indent)};
  return have_measured_data() ? cmocka_run_group_tests(tests, NULL, NULL) : SKIPPED;
}
