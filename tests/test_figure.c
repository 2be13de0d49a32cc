/* Axes, thinning and the forms of a figure. */
#include "core/escape.h"
#include "report/figure/render.h"
#include "report/figure/ruler.h"
#include "report/figure/thin.h"
#include "report/page.h"
#include "report/rounding.h"
#include "support/check.h"
#include "support/random_impact.h"
#include "support/svg.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const char *html, *svg, *csv;
} written;

static const char *kept(ifit_text *text) {
  assert_false(text->failed);
  const char *copy = format("%s", ifit_text_view(text));
  ifit_text_free(text);
  return copy;
}

static written write_figure(const ifit_figure *figure) {
  ifit_text html = {0}, svg = {0}, csv = {0};
  ifit_figure_write(figure, 1, (ifit_figure_forms){&html, &svg, &csv});
  return (written){kept(&html), kept(&svg), kept(&csv)};
}

/* The labels and the title of an x axis over this range. */
static const char *axis_text(ifit_axis axis, double low, double high) {
  const ifit_series line = {IFIT_LINE, .count = 2, .x = (double[]){low, high},
                            .y = (double[]){0, 1}};
  const char *all = svg_contents(
      write_figure(&(ifit_figure){.x = axis, .y = {{"y"}}, .series = &line, .count = 1}).svg,
      "text");
  return strstr(all, "\ny\n") + 3;
}

static void axes_have_round_ticks_and_prefixes(void **state) {
  (void)state;
  assert_string_equal(axis_text((ifit_axis){"time", "s"}, 0, 4e-5),
                      "0\n10\n20\n30\n40\ntime (µs)\n");
  assert_string_equal(axis_text((ifit_axis){"force", "N"}, -9e3, 21e3),
                      "−10\n−5\n0\n5\n10\n15\n20\nforce (kN)\n");
  assert_string_equal(axis_text((ifit_axis){"speed", "m/s", IFIT_LOG_IF_WIDE}, 0.05, 2),
                      "0.05\n0.1\n0.2\n0.5\n1\n2\nspeed (m/s)\n");
  assert_string_equal(axis_text((ifit_axis){"n", .whole = true}, 1, 3), "1\n2\n3\nn\n");
  /* A prefix would be squared with the metre, and a kilogram has one already. */
  assert_contains(axis_text((ifit_axis){"area", "m^2"}, 0, 4e-6), "area (10−6\u200b m2\u200b)");
  assert_contains(axis_text((ifit_axis){"mass", "kg"}, 0, 4e6), "mass (106\u200b kg)");
  assert_contains(axis_text((ifit_axis){"time", "s"}, 1.7e9, 1.7e9 + 3),
                  "\n3.0\ntime − 1700000000 s (s)");
}

static void any_range_gets_distinct_labels_that_have_room(void **state) {
  (void)state;
  gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
  for (int trial = 0; trial < 3000; trial++) {
    const ifit_axis axis = {"x", trial % 3 ? "m" : "", (ifit_axis_scale)(trial / 3 % 3)};
    const double low = random_scale(rng, 1e-20, 1e20) * (trial % 5 == 0 ? -1 : 1);
    const double high = low + fabs(low) * random_scale(rng, 1e-11, trial % 2 ? 1e3 : 1e40),
                 length = trial % 4 ? 360 : 220;
    ifit_ruler r = ifit_ruler_new(&axis);
    ifit_ruler_include(&r, low);
    ifit_ruler_include(&r, high);
    ifit_ruler_settle(&r);
    ifit_ruler_place(&r, 0, length);
    ifit_text labels[2] = {{0}};
    int count = 0;
    double last = -INFINITY;
    for (const ifit_tick *tick = r.ticks; tick < r.ticks + r.tick_count; tick++) {
      const double at = ifit_ruler_pixel(&r, tick->value);
      if (!tick->major)
        continue;
      ifit_text_free(&labels[count % 2]);
      ifit_ruler_label(&r, tick->value, &labels[count++ % 2]);
      require(at > -0.1 && at < length + 0.1 && at - last > 0.92 * ifit_ruler_label_width(&r) &&
                  strcmp(ifit_text_view(&labels[0]), ifit_text_view(&labels[1])) != 0,
              "trial %d, %.15g to %.15g: labels %s and %s collide", trial, low, high,
              ifit_text_view(&labels[0]), ifit_text_view(&labels[1]));
      last = at;
    }
    ifit_text_free(&labels[0]);
    ifit_text_free(&labels[1]);
    require(count >= 2, "trial %d, %.15g to %.15g: %d labels", trial, low, high, count);
  }
  gsl_rng_free(rng);
}

static void thinning_keeps_lone_peaks_within_its_budget(void **state) {
  (void)state;
  enum { COUNT = 200000, MOST = 1500, SPACING = 20011 };
  ifit_arena arena = {0};
  gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
  ifit_thinned t = {COUNT, IFIT_NEW(&arena, float, COUNT), IFIT_NEW(&arena, float, COUNT),
                    IFIT_NEW(&arena, bool, COUNT)};
  for (int shape = 0; shape < 4; shape++) {
    const bool to_and_fro = shape % 2;
    for (size_t i = 0; i < COUNT; i++) {
      t.x[i] = (float)(to_and_fro ? 200 + 190 * sin((double)i / 50) : 400.0 * (double)i / COUNT);
      t.y[i] = (float)(i % SPACING ? random_between(rng, 80, 160) : i / SPACING % 2 ? 3 : 230);
    }
    if (shape < 2)
      ifit_thin_line(&t, MOST);
    else
      ifit_thin_points(&t, MOST, &arena);
    size_t count = 0;
    for (size_t i = 0; i < COUNT; i++) {
      count += t.kept[i];
      require(t.kept[i] || i % SPACING, "shape %d loses the peak at %zu", shape, i);
    }
    assert_in_range(count, MOST / 3, MOST + 6);
  }
  gsl_rng_free(rng);
  ifit_arena_free(&arena);
}

static void any_numbers_give_sound_svg(void **state) {
  (void)state;
  const double pool[] = {0,        -0.0,  1,      -1,  1 + DBL_EPSILON, 1e-300, DBL_MIN, DBL_MAX,
                         -DBL_MAX, 9e119, 2e-120, NAN, INFINITY,        3};
  gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
  for (int trial = 0; trial < 600; trial++) {
    double values[5][5];
    for (int i = 0; i < 25; i++)
      values[i / 5][i % 5] = pool[gsl_rng_uniform_int(rng, IFIT_COUNT(pool))];
    const ifit_series series = {(ifit_mark)(trial % 7),
                                "series",
                                trial % 12 - 1,
                                .count = gsl_rng_uniform_int(rng, 5),
                                .x = values[0],
                                .y = values[1],
                                .low = values[2],
                                .high = values[3],
                                .x_spread = values[4],
                                .arrows = true,
                                .secondary = trial % 5 == 0};
    const ifit_axis axis = {"x",
                            "m",
                            (ifit_axis_scale)(trial % 3),
                            .centred = trial % 11 == 0,
                            .low = trial % 4 ? 0 : values[0][4],
                            .high = trial % 4 ? 0 : values[1][4]};
    const written w = write_figure(&(ifit_figure){.width = (ifit_figure_width)(trial % 3),
                                                  .x = axis,
                                                  .y = {axis},
                                                  .series = &series,
                                                  .count = 1});
    svg_contents(w.svg, "text");
    require(!strstr(w.html, "nan") && !strstr(w.html, "inf") && !strstr(w.csv, "nan") &&
                strlen(w.html) < 20000,
            "trial %d: %s", trial, w.html);
  }
  gsl_rng_free(rng);
}

static void the_csv_holds_the_numbers_and_a_title_shows_them(void **state) {
  (void)state;
  const double x[] = {1, 2}, y[] = {0.004, 0.003}, sd[] = {1e-4, 2e-4}, lines[] = {7, 1234567};
  const ifit_series series[] = {
      {IFIT_POINTS, "=data", .count = 2, .x = x, .y = y, .spread = sd,
       .details = {{"line", "", lines}}},
      {IFIT_BAND, "band", .panel = 1, .count = 1, .x = x, .low = sd, .high = y}};
  const written w = write_figure(&(ifit_figure){
      .x = {"speed", "m/s"}, .y = {{"duration", "s"}, {"a, b"}}, .series = series, .count = 2});
  assert_string_equal(w.csv, "series,quantity,speed (m/s),value,spread,line,low,high\n"
                             "\"'=data\",duration (s),1,0.004,0.0001,7,,\n"
                             "\"'=data\",duration (s),2,0.003,0.0002,1234567,,\n"
                             "band,\"a, b\",1,,,,0.0001,0.004\n");
  assert_contains(svg_contents(w.svg, "title"),
                  "speed 2 m/s, duration 3 ms, ± 0.2 ms, line 1234567\n");
}

static const char *rounded(double value, double low, double high, ifit_standing standing) {
  const ifit_rounded_estimate shown =
      ifit_round_estimate(&(ifit_estimate){value, {low, high}, standing, IFIT_BY_PROFILE});
  return format("%s (%s)", shown.value, shown.interval);
}

static void numbers_are_rounded_to_their_uncertainty(void **state) {
  (void)state;
  assert_string_equal(rounded(2004.6078, 1990.82, 2018.49, IFIT_IS_DETERMINED),
                      "2005 (1991 to 2018)");
  assert_string_equal(rounded(1.50004, 1.49873, 1.50131, IFIT_IS_DETERMINED),
                      "1.5000 (1.4987 to 1.5013)");
  assert_string_equal(rounded(1.0234e8, 9.712e7, 1.0801e8, IFIT_IS_DETERMINED),
                      "1.023e+08 (0.971e+08 to 1.080e+08)");
  assert_string_equal(rounded(0, 0, 0.03456, IFIT_IS_AT_BOUND), "0 (0 to 0.035)");
  assert_string_equal(rounded(1, 1, 1.0456, IFIT_IS_AT_BOUND), "1.000 (1.000 to 1.046)");
  assert_string_equal(rounded(-17.712, -23.44, -14.03, IFIT_IS_DETERMINED),
                      "-17.7 (-23.4 to -14.0)");
  assert_string_equal(rounded(1.4321, 0.2345, INFINITY, IFIT_IS_UNDETERMINED),
                      "1.43 (at least 0.23)");
  assert_string_equal(rounded(9341.2, -INFINITY, INFINITY, IFIT_IS_UNDETERMINED), "9340 (open)");
  assert_string_equal(rounded(1.5, 1.5, 1.5, IFIT_IS_FIXED), "1.5 ()");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(axes_have_round_ticks_and_prefixes),
      cmocka_unit_test(any_range_gets_distinct_labels_that_have_room),
      cmocka_unit_test(thinning_keeps_lone_peaks_within_its_budget),
      cmocka_unit_test(any_numbers_give_sound_svg),
      cmocka_unit_test(the_csv_holds_the_numbers_and_a_title_shows_them),
      cmocka_unit_test(numbers_are_rounded_to_their_uncertainty),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
