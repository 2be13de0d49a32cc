/* `bounce` with every law. */
#include "support/command.h"

static const struct {
  const char *name, *lossless, *lossy;
} laws[] = {
    {"bw-shc", "k=2e6,c=0,alpha=0.3,beta=0,gamma=0,n=1.2,p=1.2",
     "k=2e6,c=3e5,alpha=0.3,beta=300,gamma=-200,n=1.2,p=1.5"},
    {"bw-maxwell", "k=2e6,c=1e15,alpha=1,beta=0,gamma=0,n=1,p=1.5",
     "k=2e6,c=2000,alpha=0.3,beta=300,gamma=-200,n=1.2,p=1.5"},
    {"damper", "k=2000,k3=2,c=0", "k=2e4,c=10"},
    {"spring-dashpot", "k=2e4,c=0", "k=2e4,c=10"},
    {"hunt-crossley", "k=2e6,c=0,p=1.5", "k=2e6,c=3e5,p=1.5"},
    {"kuwabara-kono", "k=2e6,c=0,p=1.5", "k=2e6,c=300,p=1.5"},
    {"tsuji", "k=2e6,c=0,p=1.5", "k=2e6,c=100,p=1.5"},
    {"thornton", "k=2e6,x_yield=1", "k=2e6,x_yield=5e-5"},
};

static void without_loss_every_law_keeps_its_height(void **state) {
  (void)state;
  for (size_t i = 0; i < IFIT_COUNT(laws); i++) {
    json_t *json =
        run_json("impactfit bounce --model %s --set %s --height 20 --contacts 1000 --json",
                 laws[i].name, laws[i].lossless);
    assert_near(number_at(json, "runs/0/bounces"), 1000, 0);
    assert_near(number_at(json, "runs/0/contacts/999/apex"), 20, 1e-5);
    assert_string_equal(text_at(json, "runs/0/ended"), "contact-limit");
  }
}

static double item(const json_t *column, size_t index) {
  return json_number_value(json_array_get(column, index));
}

/* The position must be the integral of the velocity, across every touch and release. */
static void check_continuous(json_t *trace) {
  json_t *time = at_path(trace, "time"), *position = at_path(trace, "position"),
         *velocity = at_path(trace, "velocity");
  assert_true(json_array_size(time) > 1000);
  for (size_t i = 1; i < json_array_size(time); i++) {
    assert_near(item(position, i) - item(position, i - 1),
                (item(time, i) - item(time, i - 1)) * (item(velocity, i) + item(velocity, i - 1)) /
                    2,
                1e-6);
  }
}

static void with_loss_every_law_comes_to_rest(void **state) {
  (void)state;
  for (size_t i = 0; i < IFIT_COUNT(laws); i++) {
    const char *call =
        format("impactfit bounce --model %s --set %s --mass 0.2 --height 10cm --json", laws[i].name,
               laws[i].lossy);
    json_t *run = at_path(run_json("%s", call), "runs/0");
    assert_string_equal(text_at(run, "ended"), "rest");
    const int bounces = (int)number_at(run, "bounces");
    assert_true(bounces >= 2);
    for (int n = 1; n < bounces; n++)
      assert_true(number_at(run, format("contacts/%d/apex", n)) <
                  number_at(run, format("contacts/%d/apex", n - 1)));
    assert_true(json_is_null(at_path(run, format("contacts/%d/lift_off", bounces))));
    check_continuous(
        at_path(run_json("%s --trace --until 0.4 --time-step 20kHz", call), "runs/0/trace"));
  }
}

static void a_body_that_stays_in_its_dent_is_at_rest(void **state) {
  (void)state;
  const char *law = "--model thornton --set k=2e6,x_yield=1e-5 --mass 0.2 --gravity 9.81 --json";
  json_t *impact = run_json("impactfit simulate %s --speed 1.4", law);
  assert_string_equal(text_at(impact, "impacts/0/status"), "separated");
  assert_near(
      number_at(run_json("impactfit bounce %s --height 0 --speed 1.4", law), "runs/0/bounces"), 0,
      0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(without_loss_every_law_keeps_its_height),
      cmocka_unit_test(with_loss_every_law_comes_to_rest),
      cmocka_unit_test(a_body_that_stays_in_its_dent_is_at_rest),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
