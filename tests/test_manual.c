/* The README and the tutorial, followed as a reader would. Their data are simulated. */
#include "support/fitting.h"

#include <string.h>

/* The lines of a page's fenced blocks in one language. */
static const char *blocks_of(const char *page, const char *language) {
  return run_shell("sed -n '/^```%s$/,/^```$/p' '" IFIT_SOURCE_DIR "/%s' | grep -v '^```'",
                   language, page)
      .out;
}

/* Runs a page's commands in order, with the built command as ./run. Returns all that they print. */
static const char *follow(const char *page) {
  const char *commands = blocks_of(page, "sh");
  assert_contains(commands, "./run fit");
  const run_result ran =
      run_shell("ln -sfn \"$(command -v impactfit)\" run && ln -sfn " DATASETS " datasets && "
                "ln -sfn " FITS " fits && set -e\n%s",
                commands);
  require(ran.status == 0, "%s: status %d: %s", page, ran.status, ran.err);
  return ran.out;
}

static void the_readme_works(void **state) {
  (void)state;
  run_shell("cat > ball.csv <<'END'\n%sEND", blocks_of("README.md", "csv"));
  assert_contains(follow("README.md"), "\n8,separated,0.5");
  assert_int_equal(run_shell("ls out/baseball/report.html out/cart/report.html").status, 0);
}

static void the_tutorial_reaches_its_conclusion(void **state) {
  (void)state;
  const char *printed = follow("docs/tutorial.md");
  /* The last digit of a parameter may depend on the processor. */
  for (const char *line = blocks_of("docs/tutorial.md", "text"); *line;
       line = strchr(line, '\n') + 1)
    if (strncmp(line, "...", 3) != 0 && line[1] != ' ')
      assert_contains(printed, format("%.*s", (int)strcspn(line, "\n"), line));
  json_t *best = at_path(run_json("cat out/laws/result.json"), "ranking/0");
  assert_true(covers(best, "k", 1.2e5) && covers(best, "c", 60) && covers(best, "p", 1.4));
}

static void every_link_in_the_manual_leads_somewhere(void **state) {
  (void)state;
  const run_result links = run_shell(
      "cd '" IFIT_SOURCE_DIR "' && for page in README.md docs/*.md datasets/README.md; do "
      "grep -oE '(\\]\\(|src=\")[^)\"#:]+[)\"#]' $page | sed -E 's/^(.\\(|src=\")//; s/.$//' | "
      "while read -r to; do [ -e \"$(dirname $page)/$to\" ] && echo found || echo \"$page: $to\"; "
      "done; done | sort -u");
  assert_string_equal(links.out, "found\n");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_readme_works),
      cmocka_unit_test(the_tutorial_reaches_its_conclusion),
      cmocka_unit_test(every_link_in_the_manual_leads_somewhere),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
