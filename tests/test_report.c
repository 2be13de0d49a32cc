/* The report of a fit and of a comparison, and the command `report`. The data are simulated. */
#include "support/fitting.h"
#include "support/svg.h"

#include <string.h>

#define STORED "'" IFIT_SOURCE_DIR "/tests/fixtures/result_v1.json'"

static const char *output(const char *path) {
  return read_file(scratch_path(path));
}

static void succeed(run_result run) {
  require(run.status == 0, "status %d: %s%s", run.status, run.out, run.err);
}

static void check_order(const char *text, const char *const *parts) {
  for (; *parts; parts++) {
    text = strstr(text, *parts);
    require(text, "\"%s\" is missing, or out of order", *parts);
  }
}

#define assert_in_order(text, ...) check_order(text, (const char *const[]){__VA_ARGS__, NULL})

static int fit_once(void **state) {
  (void)state;
  run_shell("cp -r " FITS " " DATASETS " .");
  scratch_file("fits/loops.yaml",
               "mass: 146 g\nbounds: {c: [0, 1e9]}\nuncertainty: linear\nexperiments:\n"
               "  - {file: ../datasets/baseball_15.csv, speed: 15 m/s}\n"
               "  - {file: ../datasets/baseball_35.csv, speed: 35 m/s, role: validate}\n");
  return run_shell("cd fits && impactfit fit damper.yaml --seed 1234567890 --out ../one && "
                   "impactfit compare loops.yaml --models hunt-crossley:p=1.5,thornton --out "
                   "../several > ../table")
      .status;
}

static void a_fit_is_reported_in_the_order_that_a_reader_needs(void **state) {
  (void)state;
  assert_in_order(output("one/report.html"), ">Verdict</h2>", "agrees with the stated errors",
                  "The data determine <i>k</i>, <i>k</i><sub>3</sub>", ">Parameters</h2>",
                  "N/m<sup>3</sup>", "<i>σ</i><sub>b</sub>", "<i>x</i><sup>3</sup>",
                  ">Data and fit</h2>", "95% band", "Bars are the stated",
                  "starts reached this optimum", "Profile of k3", "Correlations",
                  ">Where the energy goes</h2>", "viscous damping", ">How to repeat it</h2>",
                  "1234567890", run_shell("sha256sum < datasets/damper.csv | head -c 64").out);
  assert_contains(svg_contents(output("one/figure-02-duration.svg"), "text"), "\nduration (ms)\n");
  assert_contains(output("one/figure-02-duration.csv"), "\ndata,duration (s),2.0001295,0.07654,");
  assert_contains(output("one/parameters.md"), "\n| *k*<sub>3</sub> | 50100 | N/m<sup>3</sup> | ");
  assert_contains(output("one/parameters.tex"), "\n$\\sigma$\\textsubscript{b} & 0.3358 & ");
  assert_string_equal(
      run_shell("cd one && grep -o 'href=\"[a-z][^:\"]*\"' report.html | cut -d'\"' -f2 | sort")
          .out,
      run_shell("cd one && ls figure-* parameters.* | sort").out);
}

static void a_comparison_opens_with_the_ranking_and_the_laws_together(void **state) {
  (void)state;
  json_t *result = run_json("cat several/result.json");
  const char *first = text_at(result, "ranking/0/label"),
             *second = text_at(result, "ranking/1/label");
  assert_in_order(output("several/report.html"), ">Ranking</h2>", first, second,
                  ">The laws together</h2>", "baseball_35.csv (validation)",
                  format(">1. %s</h2>", first), "It predicts the validation data", ">prediction<",
                  format(">2. %s</h2>", second), "follow a pattern");
  assert_in_order(svg_contents(output("several/figure-01-laws-force.svg"), "text"), "loading",
                  first, second);
  assert_in_order(output("table"), "delta AICc", format("1  %s", first), format("2  %s", second),
                  "95% interval");
  assert_in_order(output("several/curves.csv"), ",line,model\n", ",thornton\n");
  assert_contains(output("several/curves.csv"), ",\"hunt-crossley, p = 1.5\"\n");
}

static void report_writes_the_same_files_from_the_result_alone(void **state) {
  (void)state;
  succeed(run_shell("for run in one several; do impactfit report $run/result.json --out again-$run "
                    "&& diff -r $run again-$run || exit 1; done"));
  assert_string_equal(
      text_at(run_json("impactfit report --json again-one/result.json --threads 1"), "model"),
      "damper");
  succeed(run_shell("impactfit report again-one && diff -r one again-one"));
  assert_refused("impactfit report fits", "fits/result.json");
  assert_refused("impactfit report one/result.json --mass 1", "--mass");
}

/* The command is read off the page, as a user would copy it. */
static void the_command_in_a_report_gives_its_result_again(void **state) {
  (void)state;
  const char *const runs[][2] = {{"one", "damper"}, {"several", "repeat"}};
  for (size_t i = 0; i < IFIT_COUNT(runs); i++) {
    const char *start = strstr(output(format("%s/report.html", runs[i][0])), "<pre>") + 5;
    scratch_bytes("copied", start, (size_t)(strstr(start, "</pre>") - start));
    succeed(run_shell("cd fits && sed \"s/&#39;/'/g; s/&quot;/\\\"/g; s/&lt;/</g; s/&gt;/>/g\" "
                      "../copied | sh && cmp out/%s/curves.csv ../%s/curves.csv",
                      runs[i][1], runs[i][0]));
  }
}

static void in_its_own_folder_the_result_is_left_alone(void **state) {
  (void)state;
  succeed(
      run_shell("mkdir own && cp " STORED
                " own/result.json && echo >> own/result.json && cp own/result.json other.json && "
                "impactfit report own/result.json && cmp own/result.json other.json"));
  assert_in_order(output("own/report.html"), "The data determine <i>k</i>", "It had 14 starts",
                  "There are no profiles");
  /* A result of another name must not replace the result.json beside it. */
  succeed(run_shell("cp one/result.json own/old.json && impactfit report own/old.json && cmp "
                    "own/result.json other.json && test -e out/old/report.html"));
  succeed(run_shell("cp other.json own/parameters.md"));
  assert_refused("impactfit report own/parameters.md --out own",
                 "over the input own/parameters.md");
  succeed(run_shell("cmp own/parameters.md other.json"));
}

static void stale_figures_go_and_the_users_files_stay(void **state) {
  (void)state;
  succeed(run_shell("cp -r several mixed && touch mixed/figure-01-rig.svg && impactfit report "
                    "one/result.json --out mixed"));
  assert_string_equal(run_shell("diff -r one mixed").out, "Only in mixed: figure-01-rig.svg\n");
  succeed(run_shell("cp datasets/damper.csv mixed/figure-02-duration.csv"));
  assert_refused("impactfit fit mixed/figure-02-duration.csv --model damper --out mixed >/dev/null",
                 "over the input");
  succeed(run_shell("impactfit fit mixed/figure-02-duration.csv --model damper --column "
                    "duration=none --uncertainty none --out mixed && "
                    "cmp datasets/damper.csv mixed/figure-02-duration.csv"));
}

static void users_text_stays_text(void **state) {
  (void)state;
  scratch_file("=1+<b>'\"x\".csv",
               "speed,<u>&,=cor\n1,5,0.9\n2,5,0.8\n3,5,0.75\n4,5,0.7\n5,5,0.66\n");
  json_t *result = FIT("=1+*.csv --model hunt-crossley --column 'cor==cor' --rows '<u>&=0:9' "
                       "--title \"$(printf '</title><script>&\\377 \\\\input{x} 5%%%% $_^#~|*')\"");
  assert_contains(text_at(result, "title"), "<script>&\xef\xbf\xbd");
  const char *page = output("fit/report.html"), *script = strstr(page, "<script");
  assert_true(!strstr(script + 1, "<script") && !strstr(page, "<b>'") && !strstr(page, "<u>"));
  assert_contains(page, "<h3>=1+&lt;b&gt;&#39;&quot;x&quot;.csv</h3>");
  assert_contains(page, "impactfit fit &#39;=1+&lt;b&gt;&#39;\\&#39;&#39;&quot;x&quot;.csv&#39;");
  assert_contains(svg_contents(output("fit/figure-01-cor.svg"), "desc"), "from =1+<b>'\"x\".csv.");
  assert_contains(output("fit/curves.csv"), "\n\"'=1+<b>'\"\"x\"\".csv\",fit,");
  assert_contains(output("fit/parameters.md"),
                  "&lt;script&gt;&amp;\xef\xbf\xbd \\\\input{x} 5% \\$\\_^\\#\\~\\|\\*\n");
  assert_contains(output("fit/parameters.tex"),
                  "\\textgreater{}\\&\xef\xbf\xbd \\textbackslash{}input\\{x\\} 5\\% "
                  "\\$\\_\\textasciicircum{}\\#\\textasciitilde{}\\textbar{}{*}}\n");
}

/* A stored result can hold anything, in any string but those that have a fixed set of values. */
static void markup_in_any_string_of_a_result_stays_text(void **state) {
  (void)state;
  for (int i = 0; i < 2; i++) {
    succeed(run_shell("sed -E '/\"(format|status|method|kind|role|loss|uncertainty|auto)\"/!"
                      "s/\": (\\[?)\"/\": \\1\"=<x>\\\\\"/; s/\"(k|T_b|cor|mass)\": "
                      "([{\"])/\"<x>\\1\": \\2/' %s/result.json > marked.json && "
                      "impactfit report marked.json --out marked",
                      i ? "several" : "one"));
    assert_string_equal(
        run_shell("cd marked && grep -l '<x>' *.html *.svg *.md *.tex; grep -lE '(^|,)\"?=' *.csv")
            .out,
        "");
    assert_contains(output("marked/report.html"), "is not built in");
  }
  succeed(run_shell("sed 's/\"status\": \"/&<x>/' one/result.json > status.json"));
  assert_refused("impactfit report status.json --out status", "but must be one of: fixed, ");
}

static void outliers_are_marked_and_warnings_say_what_to_do(void **state) {
  (void)state;
  succeed(run_shell("cp datasets/sphere.csv wild.csv && echo 1.01,0.2 >> wild.csv"));
  FIT("wild.csv --fix n=1,p=1.5 --loss cauchy --uncertainty linear");
  assert_contains(output("fit/figure-01-cor.csv"),
                  "\nset aside,coefficient of restitution,1.01,0.2,");
  assert_in_order(output("fit/report.html"), "fits closely", "This leaves out the outliers",
                  "no clear pattern", "Do not quote", "What to do:", "force / peak");
  const char *cell = strstr(output("fit/report.html"), "class=\"summed\"");
  double shares[4];
  for (size_t i = 0; i < IFIT_COUNT(shares); i++) {
    const char *start = cell = strchr(cell + 1, '%');
    while (start[-1] != '>')
      start--;
    shares[i] = strtod(start, NULL);
  }
  assert_true(shares[0] > 0);
  assert_near(shares[0] + shares[1] + shares[2], shares[3], 1e-9);
}

static void a_law_that_misses_the_trend_is_said_to(void **state) {
  (void)state;
  succeed(run_shell("awk 'BEGIN { print \"speed,cor\"; for (i = 1; i <= 30; i++) print i / 10 "
                    "\",\" 0.95 - i / 1000 }' > trend.csv"));
  FIT("trend.csv --model spring-dashpot --uncertainty none");
  succeed(run_shell("impactfit fit trend.csv --model spring-dashpot --lines 1:11 --out short"));
  assert_contains(output("short/report.html"), "follow a pattern");
  assert_in_order(output("fit/report.html"), "with an rms error of 0.93% in cor",
                  "follow a pattern, so the law leaves most of the variation unexplained");
}

/* A bounded share of the points is drawn, so more rows add nothing; bench/reports.py runs 5
 * million.
 */
static void a_long_table_gives_a_small_page_with_its_peak(void **state) {
  (void)state;
  succeed(run_shell(
      "impactfit simulate --model hunt-crossley --set k=1e6,c=1e5,p=1.5 --speed 0.5:4:12000 | awk "
      "-F, 'BEGIN { srand(1); "
      "print \"speed,cor,duration,max_compression,peak_force\" } function blur(x) { return x * "
      "(0.9 + 0.2 * rand()) } "
      "NR > 1 { print $1 \",\" blur($3) \",\" (NR == 5432 ? 0.0789 : blur($4)) \",\" blur($5) "
      "\",\" blur($6) }' > long.csv && "
      "impactfit fit long.csv --model hunt-crossley --mass 1 --uncertainty none --out long"));
  const char *page = output("long/report.html");
  assert_in_range(strlen(page), 100000, 1500000);
  assert_contains(page, " 78.9 ");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_fit_is_reported_in_the_order_that_a_reader_needs),
      cmocka_unit_test(a_comparison_opens_with_the_ranking_and_the_laws_together),
      cmocka_unit_test(report_writes_the_same_files_from_the_result_alone),
      cmocka_unit_test(the_command_in_a_report_gives_its_result_again),
      cmocka_unit_test(in_its_own_folder_the_result_is_left_alone),
      cmocka_unit_test(stale_figures_go_and_the_users_files_stay),
      cmocka_unit_test(users_text_stays_text),
      cmocka_unit_test(markup_in_any_string_of_a_result_stays_text),
      cmocka_unit_test(outliers_are_marked_and_warnings_say_what_to_do),
      cmocka_unit_test(a_law_that_misses_the_trend_is_said_to),
      cmocka_unit_test(a_long_table_gives_a_small_page_with_its_peak),
  };
  return cmocka_run_group_tests(tests, fit_once, NULL);
}
