/* Two carts or pendulums, from their two positions. All records are simulated. */
#include "support/colliding.h"
#include "support/fitting.h"

#define CASES "'" IFIT_SOURCE_DIR "/tests/cases/files'"
#define HERTZ "--model hunt-crossley --fix p=1.5 "
#define METRES "t (s),x1 (m),x2 (m)"

static const colliding carts = {
    1500,           900,          1.5, {0.25, 0.5}, {0.8, 0}, 0.5, .friction = 0.03, .rate = 200,
    .seconds = 1.6, .noise = 1e-4};

static double cor_of(json_t *result, int contact) {
  json_t *entry = at_path(result, format("experiments/0/contacts/%d", contact));
  return number_at(entry, "rebound_speed") / number_at(entry, "speed");
}

static void equal_carts_that_stick(void **state) {
  (void)state;
  json_t *result = QUICK_FIT(CASES "/two_carts.csv --model hunt-crossley --mass 250g");
  assert_string_equal(text_at(result, "experiments/0/kind"), "two-bodies");
  assert_near(cor_of(result, 0), 0, 1e-6);
  assert_near(number_at(result, "experiments/0/contacts/0/speed"), 0.8, 1e-6);
  assert_near(number_at(result, "experiments/0/contacts/0/fitted_rebound_speed"), 0, 0.01);
  assert_relative(number_at(result, "mass2"), 0.25, 1e-4);
  assert_true(has_warning(result, "mass2-inferred") && has_warning(result, "few-samples"));
  assert_string_not_equal(status_of(result, "k"), "determined");
  assert_string_not_equal(text_at(result, "quality"), "poor");
}

/* The light cart turns round in the contact, and its friction with it. */
static void soft_bumpers_give_the_law(void **state) {
  (void)state;
  colliding setup = carts;
  setup.noise = 1e-6;
  const collided truth = write_colliding(&setup, METRES, "carts.csv");
  json_t *result = QUICK_FIT("carts.csv --model hunt-crossley --mass 250g --mass2 500g");
  assert_relative(fitted(result, "p"), 1.5, 0.01);
  assert_relative(fitted(result, "sigma_b"), setup.c / setup.k, 0.005);
  assert_near(cor_of(result, 0), truth.cor, 1e-3);
  assert_near(number_at(result, "experiments/0/contacts/0/time"), truth.time, 1e-3);
  assert_relative(number_at(result, "experiments/0/mass_ratio"), 2, 0.01);
  assert_int_equal(json_array_size(at_path(result, "warnings")), 0);
  assert_relative(fitted(QUICK_FIT("carts.csv " HERTZ "--mass 250g"), "k"), setup.k, 0.01);
  json_t *again =
      run_json("impactfit simulate --from fit/result.json --speed %.9g --json", truth.speed);
  assert_relative(number_at(again, "impacts/0/duration"), truth.duration, 0.01);
}

static void any_axes_and_order_give_the_same(void **state) {
  (void)state;
  write_colliding(&carts, METRES, "carts.csv");
  const double k = fitted(QUICK_FIT("carts.csv " HERTZ "--mass 250g --mass2 500g"), "k");
  for (int signs = 1; signs < 4; signs++) {
    colliding setup = carts;
    setup.axes[0] = signs & 1 ? -100 : 100;
    setup.axes[1] = signs & 2 ? -100 : 100;
    write_colliding(&setup, "Time (s),Cart A (cm),Cart B (cm)", "turned.csv");
    json_t *result = QUICK_FIT("turned.csv " HERTZ "--mass 250g --mass2 500g");
    assert_relative(fitted(result, "k"), k, 1e-3);
    assert_int_equal(has_warning(result, "sign-flipped"), signs != 3);
  }
  json_t *swapped = QUICK_FIT("carts.csv --column position=3 --column position2=2 " HERTZ
                              "--mass 250g --mass2 500g");
  assert_relative(fitted(swapped, "k"), k, 1e-3);
  assert_true(has_warning(swapped, "momentum-mismatch"));
}

static void pendulums_collide_again_and_again(void **state) {
  (void)state;
  const colliding setup = {2e7,         4e6,        1.5,          {0.3, 0.6},   .gap = 0.2,
                           .length = 1, .rate = 60, .seconds = 4, .noise = 1e-4};
  const collided truth = write_colliding(&setup, METRES, "balls.csv");
  json_t *result = QUICK_FIT("balls.csv " HERTZ);
  assert_int_equal(number_at(result, "experiments/0/contact_count"), truth.collisions);
  assert_relative(number_at(result, "experiments/0/pendulum_period"), 2 * M_PI / sqrt(9.81), 0.01);
  assert_relative(fitted(result, "sigma_b"), setup.c / setup.k, 0.03);
  const double third = number_at(result, "experiments/0/contacts/2/time");
  for (int i = 0; i < 2; i++) {
    json_t *one =
        QUICK_FIT("balls.csv " HERTZ "%s", i ? "--impact 3" : format("--onset %.2f", third));
    assert_int_equal(number_at(one, "experiments/0/contact_count"), 1);
    assert_near(number_at(one, "experiments/0/contacts/0/time"), third, 0.01);
  }
  assert_refused("impactfit fit balls.csv --impact 9", "holds 4 impacts");
  assert_refused("impactfit fit balls.csv --onset 1", "no collision begins near");
}

static void pixels_need_a_known_length(void **state) {
  (void)state;
  colliding setup = carts;
  setup.axes[0] = setup.axes[1] = 2000;
  write_colliding(&setup, "t (s),x1 (px),x2 (px)", "video.csv");
  assert_refused("impactfit fit video.csv", "--pixel");
  json_t *exact = QUICK_FIT("video.csv " HERTZ "--mass 250g --mass2 500g --pixel 30cm/600px");
  assert_true(covers(exact, "k", setup.k));
  /* At one duration, k goes as the length to the power 1 - p. */
  json_t *rough = QUICK_FIT("video.csv " HERTZ "--mass 250g --mass2 500g --pixel 30cm+-10%%/600px");
  assert_relative(number_at(rough, "parameters/k/interval/1") / fitted(rough, "k"),
                  exp(1.96 * 0.05), 0.04);
}

static void a_hand_or_a_bumper_is_no_collision(void **state) {
  (void)state;
  for (unsigned seed = 0; seed < 6; seed++) {
    const colliding setup = random_colliding(BUSY_CARTS, seed);
    const collided truth = write_colliding(&setup, METRES, "busy.csv");
    json_t *found = at_path(run_json("impactfit inspect busy.csv --json"), "impacts");
    assert_int_equal(json_array_size(found), truth.collisions);
    assert_near(number_at(found, "0/time"), truth.time, truth.duration / 4);
    assert_relative(number_at(found, "0/duration"), truth.duration, 0.35);
    assert_relative(number_at(found, "0/speed_change"), -(1 + truth.cor) * truth.speed, 0.03);
  }
  colliding apart = carts;
  apart.gap = 3;
  write_colliding(&apart, METRES, "apart.csv");
  assert_refused("impactfit fit apart.csv", "no collision was found");
}

/* Each position is a running mean of five, as a motion sensor's program may give it. */
static void a_smoothing_sensor_keeps_its_coasts(void **state) {
  (void)state;
  colliding setup = carts;
  setup.noise = 1e-3;
  const collided truth = write_colliding(&setup, METRES, "raw.csv");
  run_shell(
      "awk -F, -v OFS=, 'NR == 1 { print; next } { a[NR %% 5] = $2; b[NR %% 5] = $3; x = y = 0; "
      "for (i in a) { x += a[i] / 5; y += b[i] / 5 } if (NR > 5) print $1, x, y }' raw.csv "
      ">smooth.csv");
  json_t *result = QUICK_FIT("smooth.csv " HERTZ);
  assert_true(number_at(result, "experiments/0/points") > 0.7 * setup.rate * setup.seconds);
  assert_near(cor_of(result, 0), truth.cor, 0.01);
}

static void the_kind_names_bare_columns(void **state) {
  (void)state;
  const collided truth = write_colliding(&carts, "", "bare.csv");
  assert_near(cor_of(QUICK_FIT("bare.csv --kind two-bodies " HERTZ), 0), truth.cor, 0.005);
  colliding setup = carts;
  setup.axes[0] = setup.axes[1] = 100;
  write_colliding(&setup, "t,x1,x2", "cm.csv");
  assert_true(has_warning(QUICK_FIT("cm.csv " HERTZ), "assumed-units"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(equal_carts_that_stick),
      cmocka_unit_test(soft_bumpers_give_the_law),
      cmocka_unit_test(any_axes_and_order_give_the_same),
      cmocka_unit_test(pendulums_collide_again_and_again),
      cmocka_unit_test(pixels_need_a_known_length),
      cmocka_unit_test(a_hand_or_a_bumper_is_no_collision),
      cmocka_unit_test(a_smoothing_sensor_keeps_its_coasts),
      cmocka_unit_test(the_kind_names_bare_columns),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
