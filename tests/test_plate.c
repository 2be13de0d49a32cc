/* The random plate, the ball on it and the memoryless reference, against exact results and plainer
 * methods. */
#include "sim/plate/memoryless.h"
#include "sim/plate/survey.h"
#include "sim/plate/tally.h"
#include "support/check.h"
#include "support/plain_plate.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <string.h>

static ifit_plate plate;
static ifit_tally tally;

static void normal_numbers_follow_the_bell_into_its_tails(void **state) {
  (void)state;
  enum { DRAWS = 4000000, BINS = 38 };
  ifit_ziggurat ziggurat;
  ifit_ziggurat_build(&ziggurat);
  ifit_stream stream = ifit_stream_from(7);
  double counts[BINS] = {0}, chi_squared = 0;
  for (int i = 0; i < DRAWS; i++)
    counts[(int)fmax(0, fmin(BINS - 1, 4 * ifit_normal(&ziggurat, &stream) + BINS / 2.0))]++;
  for (int bin = 0; bin < BINS; bin++) {
    const double low = bin > 0 ? (bin - BINS / 2.0) / 4 : -40;
    const double high = bin < BINS - 1 ? (bin + 1 - BINS / 2.0) / 4 : 40;
    const double expected = DRAWS * (gsl_cdf_ugaussian_P(high) - gsl_cdf_ugaussian_P(low));
    chi_squared += pow(counts[bin] - expected, 2) / expected;
  }
  assert_true(chi_squared < gsl_cdf_chisq_Qinv(0.001, BINS - 1));
}

static void every_move_keeps_the_stationary_covariance(void **state) {
  (void)state;
  const double times[] = {0.01, 1, 2, 100, 1e6};
  for (size_t t = 0; t < IFIT_COUNT(times); t++) {
    ifit_plate_build(&plate, times[t]);
    const double sigma[] = {1, plate.sigma.speed, plate.sigma.acceleration},
                 w2 = sigma[1] * sigma[1];
    const double stationary[3][3] = {{1, 0, -w2}, {0, w2, 0}, {-w2, 0, sigma[2] * sigma[2]}};
    for (int level = 0; level < IFIT_PLATE_LEVELS; level++)
      for (int entry = 0; entry < 9; entry++) {
        const ifit_plate_move *move = &plate.moves[level];
        const int i = entry / 3, j = entry % 3;
        double after = 0;
        for (int k = 0; k < 3; k++) {
          after += move->spread.at[i][k] * move->spread.at[j][k];
          for (int l = 0; l < 3; l++)
            after += move->carry.at[i][k] * stationary[k][l] * move->carry.at[j][l];
        }
        assert_near(after, stationary[i][j], 1e-6 * sigma[i] * sigma[j]);
      }
  }
}

static void single_steps_give_the_bandwidth_of_the_formula(void **state) {
  (void)state;
  const double times[] = {1, 10, 100};
  for (size_t t = 0; t < IFIT_COUNT(times); t++) {
    const double formula = 1 / sqrt((1 + 20 / times[t]) * (1 + 0.2 / times[t]));
    ifit_plate_build(&plate, times[t]);
    assert_relative(ifit_plate_alpha(plate.sigma), formula, 1e-12);
    assert_relative(ifit_plate_alpha(ifit_measure_sigma(&plate, 1, 0, 12000000)), formula, 0.01);
  }
}

static void the_spectrum_is_that_of_the_two_filters(void **state) {
  (void)state;
  const double zeta = 0.1;
  ifit_spectrum spectrum;
  ifit_plate_build(&plate, 1 / zeta);
  assert_true(ifit_measure_spectrum(&plate, 1, &spectrum));
  const double level = ifit_plate_spectrum(1 / zeta, 0);
  double ratio = 0;
  for (size_t i = 0; i < spectrum.count; i++) {
    const double f = spectrum.frequency[i];
    const double gain = 1 / (pow(1 - f * f, 2) + pow(2 * zeta * f, 2)) / (1 + f * f / 100);
    assert_relative(ifit_plate_spectrum(1 / zeta, f), level * gain, 1e-10);
    assert_relative(spectrum.density[i], level * gain, 0.45);
    ratio += spectrum.density[i] / (level * gain) / (double)spectrum.count;
  }
  assert_true(spectrum.count > 300);
  assert_near(ratio, 1, 0.015);
}

static double memoryless_mean(const ifit_restitution *law) {
  ifit_memoryless reference;
  assert_true(ifit_memoryless_solve(law, &reference, NULL));
  double area = 0;
  for (int i = 0; i < IFIT_DENSITY_POINTS; i++)
    area += reference.density[i] * reference.fastest / IFIT_DENSITY_POINTS;
  assert_near(area, 1, 1e-12);
  return reference.mean;
}

static void the_memoryless_speed_has_its_known_values(void **state) {
  (void)state;
  const double cors[] = {0.5, 0.7, 0.8, 0.9}, means[] = {2.046, 2.906, 3.708, 5.437};
  for (size_t i = 0; i < IFIT_COUNT(cors); i++)
    assert_near(memoryless_mean(&(ifit_restitution){1, &cors[i]}), means[i], 5e-4);
  /* Nearly elastic bounces diffuse to a Rayleigh density. */
  const double nearly = 0.9999, elastic = 1;
  assert_relative(memoryless_mean(&(ifit_restitution){1, &nearly}), sqrt(M_PI / (1 - nearly)),
                  1e-4);
  ifit_memoryless none;
  assert_false(ifit_memoryless_solve(&(ifit_restitution){1, &elastic}, &none, NULL));
}

static void a_cor_that_varies_gives_the_mean_of_a_sampled_chain(void **state) {
  (void)state;
  enum { ENTRIES = 12 * IFIT_CORS_PER_OCTAVE, BOUNCES = 100000 };
  double cors[ENTRIES];
  for (int i = 0; i < ENTRIES; i++)
    cors[i] = 1 / (1 + 0.1 * exp2((double)i / IFIT_CORS_PER_OCTAVE - 6));
  gsl_rng *generator = gsl_rng_alloc(gsl_rng_mt19937);
  double speed = 1, mean = 0;
  for (int n = 0; n < BOUNCES;) {
    const double w = gsl_ran_ugaussian(generator), relative = speed + w;
    const double next = w + relative / (1 + 0.1 * relative);
    if (gsl_rng_uniform(generator) * (speed + 6) < relative && next > 0)
      mean += (speed = next) / BOUNCES, n++;
  }
  gsl_rng_free(generator);
  assert_near(memoryless_mean(&(ifit_restitution){ENTRIES, cors, 1.0 / 64}), mean, 0.025);
}

static void start_tally(void) {
  memset(&tally, 0, sizeof tally);
  tally.first_bin = -24;
  tally.bin_width = 0.5;
}

static void standard_errors_allow_for_correlation(void **state) {
  (void)state;
  enum { FLIGHTS = 20000, SERIES = 20 };
  const double memory = 0.98;
  ifit_ziggurat ziggurat;
  ifit_ziggurat_build(&ziggurat);
  ifit_stream stream = ifit_stream_from(3);
  double ratio = 0;
  for (int series = 0; series < SERIES; series++) {
    start_tally();
    ifit_ball_flight flight = {0};
    for (int i = 0; i < FLIGHTS; i++) {
      flight.speed = memory * flight.speed + ifit_normal(&ziggurat, &stream);
      flight.duration = i < FLIGHTS / 11;
      ifit_tally_add(&tally, &flight);
    }
    ifit_flight_statistics statistics;
    ifit_tally_summarise(&tally, &statistics);
    assert_relative(statistics.flights, 0.9 * FLIGHTS, 0.003);
    assert_near(statistics.mean[IFIT_MEAN_DURATION], 0, 0);
    assert_false(statistics.too_short);
    ratio += statistics.error[IFIT_MEAN_SPEED] * (1 - memory) * sqrt(statistics.flights) / SERIES;
  }
  assert_near(ratio, 1, 0.1);
}

static void the_ball_agrees_with_a_plain_loop_over_every_step(void **state) {
  (void)state;
  const plain_plate cases[] = {{0.5, 2, 0.5621, 20000, gsl_ran_gaussian_ziggurat},
                               {0.8, 1, 0.12, 20000, gsl_ran_gaussian_ziggurat},
                               {0.3, 10, 3, 10000, gsl_ran_gaussian_ziggurat}};
  for (const plain_plate *c = cases; c < cases + IFIT_COUNT(cases); c++) {
    ifit_plate_build(&plate, c->tau_corr);
    const double sigma_w = plate.sigma.speed;
    const ifit_ball_rules rules = {
        &plate, {1, &c->cor}, sigma_w * sigma_w / c->lambda, IFIT_PLATE_LEVELS - 1};
    ifit_ball ball = ifit_ball_start(&plate, 1);
    start_tally();
    for (ifit_ball_flight flight; tally.flights < (uint64_t)c->flights;)
      if (ifit_ball_advance(&ball, &rules, INFINITY, &flight)) {
        assert_true(flight.impact_speed >= 0 && flight.duration >= 0);
        assert_true(!ball.flying || ball.height > ball.plate.height);
        ifit_tally_add(&tally, &flight);
      }
    ifit_flight_statistics ours;
    ifit_tally_summarise(&tally, &ours);
    const plain_means plain = run_plain_plate(c, 1);
    const double expected[] = {plain.speed * sigma_w, plain.flight / sigma_w, plain.lower};
    for (size_t m = 0; m < IFIT_COUNT(expected); m++)
      assert_near(ours.mean[m], expected[m], 3.5 * M_SQRT2 * ours.error[m]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(normal_numbers_follow_the_bell_into_its_tails),
      cmocka_unit_test(every_move_keeps_the_stationary_covariance),
      cmocka_unit_test(single_steps_give_the_bandwidth_of_the_formula),
      cmocka_unit_test(the_spectrum_is_that_of_the_two_filters),
      cmocka_unit_test(the_memoryless_speed_has_its_known_values),
      cmocka_unit_test(a_cor_that_varies_gives_the_mean_of_a_sampled_chain),
      cmocka_unit_test(standard_errors_allow_for_correlation),
      cmocka_unit_test(the_ball_agrees_with_a_plain_loop_over_every_step),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
