/* Study files. */
#include "support/fitting.h"

static int write_data(void **state) {
  (void)state;
  run_shell("mkdir -p lab && cp " DATASETS
            "/damper.csv lab/drops.csv && printf 'time,u\\n0,0\\n' > lab/push.csv");
  scratch_file("lab/raw.csv", "a,b,c\n3.6,50,1\n7.2,50,1\n9,10,2\n");
  return 0;
}

static void keys_apply_to_the_study_or_one_experiment_and_flags_win(void **state) {
  (void)state;
  scratch_file("lab/study.yaml",
               "title: Drops\nmodel: damper\nmass: 500 g\nincline: 30 deg\nfix: {k3: 0}\n"
               "bounds: {c: [1, ~]}\nout: here\nexperiments:\n  - drops.csv\n"
               "  - {file: drops.csv, mass: 2 kg, gravity: 3}\n");
  json_t *result = run_json("impactfit fit lab/study.yaml --json && test -f lab/here/result.json");
  assert_string_equal(text_at(result, "title"), "Drops");
  assert_near(number_at(result, "experiments/0/gravity"), 4.905, 1e-12);
  assert_near(number_at(result, "experiments/1/gravity"), 3, 0);
  assert_near(number_at(result, "experiments/1/mass"), 2, 0);
  result = FIT("lab/study.yaml --mass 1 --gravity 9.81 --bound k3=1:1e6");
  assert_near(number_at(result, "experiments/1/mass"), 1, 0);
  assert_true(covers(result, "k3", 5e4));
}

static void maps_and_anchors_reach_the_reader(void **state) {
  (void)state;
  scratch_file("lab/picks.yaml",
               "model: damper\nmass: 1\npush_table: push.csv\nexperiments:\n"
               "  - {file: raw.csv, columns: &picks {speed: a km/h, cor: 2}, scale: {cor: 0.01}, "
               "rows: {c: [0, 1]}}\n"
               "  - {file: raw.csv, columns: *picks, scale: cor=0.01, role: validate}\n");
  json_t *result = FIT("lab/picks.yaml");
  assert_near(number_at(result, "experiments/0/points"), 2, 0);
  assert_near(number_at(result, "experiments/1/quantities/0/at/2"), 2.5, 1e-12);
  assert_near(number_at(result, "experiments/1/quantities/0/measured/2"), 0.1, 1e-12);
}

static void mistakes_are_refused_with_their_line(void **state) {
  (void)state;
  const char *cases[][2] = {
      {"", "line 1: the file is empty"},
      {"- a\n- b\n", "not a study"},
      {"model: damper\n", "nothing to fit"},
      {"mass: 1\nmodle: damper\n",
       "line 2: unknown key \"modle\"; the nearest known key is \"model\""},
      {"experiment: []\n", "nearest known key is \"experiments\""},
      {"experiments:\n  - fiel: a.csv\n",
       "line 2: unknown key \"fiel\"; the nearest known key is \"file\""},
      {"mass: 1\nseed: 2\nmass: 3\n", "line 3: the key \"mass\" is repeated from line 1"},
      {"bound: {p: [1, 2]}\nbounds: {n: [1, 2]}\n", "line 2: the key \"bounds\" is repeated"},
      {"fix:\n  n: 1\n  n: 2\n", "line 3, fix: \"n\" is repeated"},
      {"mass: [1, 2]\n", "line 1, mass: expected a single value"},
      {"mass:\n", "needs a value"},
      {"bounds: {p: [1, 2, 3]}\n", "range [LOW, HIGH]"},
      {"experiments: lab/drops.csv\n", "must be a list"},
      {"experiments:\n  - {mass: 1}\n", "line 2: an experiment needs a file"},
      {"experiments:\n  - {file: a.csv, model: damper}\n", "belongs to the whole study"},
      {"\nexperiments: [absent.csv]\n", "bad.yaml, line 2: absent.csv"},
      {"experiments: [lab/drops.csv]\nmass: 3 m\n", "line 2, mass"},
      {"experiments: [lab/drops.csv]\nbounds:\n  p: [2, 1]\n",
       "line 3, bound p: the bounds \"2:1\" are reversed"},
      {"title: \"open\nmass: 1\n", "not valid YAML"},
      {"fix:\n\tn: 1\n", "line 2, column 1: not valid YAML: found a tab"},
      {"title: caf\xe9 au lait\n", "UTF-8"},
      {"mass: 1\n---\nmass: 2\n", "second document"},
      {"fix: &loop {n: *loop}\n", "no anchor"},
      {"title: [[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]]\n",
       "limit of 32 levels"},
  };
  for (size_t i = 0; i < IFIT_COUNT(cases); i++) {
    scratch_file("bad.yaml", cases[i][0]);
    assert_refused("impactfit fit bad.yaml", cases[i][1]);
  }
  assert_refused("truncate -s 50G huge.yaml && impactfit fit huge.yaml", "limit of 1 MiB");
  assert_refused("ln -s /dev/zero endless.yaml && impactfit fit endless.yaml", "limit of 1 MiB");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(keys_apply_to_the_study_or_one_experiment_and_flags_win),
      cmocka_unit_test(maps_and_anchors_reach_the_reader),
      cmocka_unit_test(mistakes_are_refused_with_their_line),
  };
  return cmocka_run_group_tests(tests, write_data, NULL);
}
