/* What columns are taken for, by their headers and by the settings. */
#include "io/table_json.h"
#include "support/table_check.h"

#include <jansson.h>

static void knows_names_and_units(void **state) {
  (void)state;
  static const example examples[] = {
      {"v0,e\n2,0.5\n", NULL, "speed,cor\n2,0.5\n"},
      {"Impact Velocity [km/h],Coefficient of Restitution (%)\n36,50\n", NULL,
       "speed,cor\n10,0.5\n"},
      {"speed / mm/s,COR,contact time in ms\n2,0.5,3\n", NULL,
       "speed,cor,duration\n0.002,0.5,0.003\n"},
      {"speed_km_h,peak_force_kN,max deflection mm\n36,2,3\n", NULL,
       "speed,peak_force,max_compression\n10,2000,0.003\n"},
      {"SPEED (MM/S),DURATION (MS),MASS (G)\n2,3,4\n", NULL,
       "speed,duration,mass\n0.002,0.003,0.004\n"},
      {"speed (in/s),cor,mass (g),g (g)\n10,0.5,146,1\n", NULL,
       "speed,cor,mass,gravity\n0.254,0.5,0.146,9.80665\n"},
      {"Fallhöhe (cm);Rückprallhöhe (cm)\n100;64\n", NULL, "drop_height,rebound_height\n1,0.64\n"},
      {"Temps (ms);Déplacement (mm);Force (daN)\n1;2;3\n", NULL,
       "time,displacement,force\n0.001,0.002,30\n"},
      {"velocity (before),velocity (after)\n2,1\n", NULL, "speed,rebound_speed\n2,1\n"},
      {"displacement (mm),force (lb)\n7.93,0\n", NULL, "displacement,force\n0.00793,0\n"},
      {"time,u1,u2\n0,1,2\n", NULL, "time,u1,u2\n0,1,2\n"},
      {"speed,status,cor,duration\n1,separated,0.5,2\n2,no-separation,,\n", NULL,
       "speed,cor,duration\n1,0.5,2\n2,,\n"},
      {"time,compression,velocity,force,z\n0,1,2,3,4\n", NULL,
       "time,displacement,force,velocity,z\n0,1,3,2,4\n"},
      {"t,F,=cmd\n0,1,2\n", NULL, "time,force,\"'=cmd\"\n0,1,2\n"},
  };
  check_tables(examples, IFIT_COUNT(examples));
}

static void weighs_a_name_against_the_other_columns(void **state) {
  (void)state;
  static const example examples[] = {
      {"t,x\n1,2\n", NULL, "time,position\n1,2\n"},
      {"t,x,F\n1,2,3\n", NULL, "time,displacement,force\n1,2,3\n"},
      {"t,x,F\n1,2,3\n", "--kind track", "time,position,force\n1,2,3\n"},
      {"time,position,force\n1,2,3\n", NULL, "time,position,force\n1,2,3\n"},
      {"time,position,force\n1,2,3\n", "--kind cycle", "time,displacement,force\n1,2,3\n"},
      {"time,height,Velocity\n1,2,3\n", NULL, "time,position,Velocity\n1,2,3\n"},
      {"height,cor\n1,0.5\n", NULL, "drop_height,cor\n1,0.5\n"},
      {"time,speed,cor\n7,1,0.5\n", NULL, "speed,cor,time\n1,0.5,7\n"},
      {"time,g\n1,2\n", NULL, "time,acceleration\n1,19.6133\n"},
      {"t,T,F\n1,20,3\n", NULL, "time,force,T\n1,3,20\n"},
      {"h (%),v,e\n40,1,0.5\n", NULL, "speed,cor,h (%)\n1,0.5,40\n"},
      {"Load (V),Load (N),Depth\n1,2,3\n", NULL, "displacement,force,Load (V)\n3,2,1\n"},
      {"v^2,1-e,force x 1000\n1,2,3\n", NULL, "v^2,1-e,force x 1000\n1,2,3\n"},
      {"h1,h2\n1,2\n", NULL, "h1,h2\n1,2\n"},
      {"speed,cor,mass2\n1,0.5,3\n", NULL, "speed,cor,mass2\n1,0.5,3\n"},
      {"time,a (s),b (mm),c (mm)\n1,2,3,4\n2,3,4,5\n", NULL,
       "time,a (s),b (mm),c (mm)\n1,2,3,4\n2,3,4,5\n"},
  };
  check_tables(examples, IFIT_COUNT(examples));
}

static void pairs_uncertainties_with_their_columns(void **state) {
  (void)state;
  static const char *const spellings[] = {"cor_sd",
                                          "sd cor",
                                          "cor std",
                                          "cor error",
                                          "corSD",
                                          "sigma_cor",
                                          "±",
                                          "+/-",
                                          "cor (sd)",
                                          "e uncertainty",
                                          "COR standard deviation"};
  for (size_t i = 0; i < IFIT_COUNT(spellings); i++)
    assert_csv(read_text(format("speed,cor,%s\n1,0.5,0.01\n", spellings[i]), NULL),
               "speed,cor,cor_sd\n1,0.5,0.01\n");
  static const example examples[] = {
      {"speed (cm/s),speed_sd,cor\n200,5,1\n", NULL, "speed,speed_sd,cor\n2,0.05,1\n"},
      {"speed (cm/s),speed_sd (m/s),cor\n200,5,1\n", NULL, "speed,speed_sd,cor\n2,5,1\n"},
      {"speed,speed_sd (%),cor\n200,5,1\n", NULL, "speed,speed_sd,cor\n200,10,1\n"},
      {"We,We error,cor\n4,1,1\n", "--column speed=sqrt(We)", "speed,speed_sd,cor\n2,0.25,1\n"},
      {"v,Fmax (V),Fmax sd\n1,2,0.5\n", "--scale peak_force=-10",
       "speed,peak_force,peak_force_sd\n1,-20,5\n"},
  };
  check_tables(examples, IFIT_COUNT(examples));
}

static void follows_the_settings(void **state) {
  (void)state;
  static const example examples[] = {
      {"p,q\n1,2\n", "--column force=2 kN --column time=A", "time,force\n1,2000\n"},
      {"t,Cell 2 (N),force\n1,2,3\n", "--column force=cell 2 kN", "time,force,force\n1,2000,3\n"},
      {"t,F,a\n1,2,nan\n", "--column acceleration=none", "time,force\n1,2\n"},
      {"t,F (kN)\n1,2\n", "--scale force=-1", "time,force\n1,-2000\n"},
      {"t,F (mV)\n1,2\n", "--scale force=3 kN/V", "time,force\n1,6\n"},
      {"t,force (counts)\n1,2\n", "--scale force=3", "time,force\n1,6\n"},
      {"t (ms),F\n1,5\n2,6\n3,7\n", "--rows time=2 ms:", "time,force\n0.002,6\n0.003,7\n"},
      {"t,F,size (mm)\n1,5,10\n2,6,20\n3,7,\n", "--rows size=:1 cm",
       "time,force,size (mm)\n1,5,10\n"},
      {"F\n5\n6\n", "--time-step 2 kHz --time-start 1 s", "time,force\n1,5\n1.0005,6\n"},
      {"0.5\t7\n0.6\t8\n", "--column acceleration=2 cm/s2",
       "time,acceleration\n0.5,0.07\n0.6,0.08\n"},
      {"0.5\t7\n0.6\t8\n", "--kind pulse", "time,force\n0.5,7\n0.6,8\n"},
      {"0.5\n0.6\n", "--kind bounce-times", "time\n0.5\n0.6\n"},
      {"0.5\t7\n0.6\t8\n", "--kind loop", "column 1,column 2\n0.5,7\n0.6,8\n"},
  };
  check_tables(examples, IFIT_COUNT(examples));
}

static void picks_one_of_several_runs(void **state) {
  (void)state;
  static const char *const settings[] = {"--run 2", "--run simulated b", "--column position=D"};
  for (size_t i = 0; i < IFIT_COUNT(settings); i++) {
    ifit_table *table = read_table(fixture_path("runs.csv"), settings[i]);
    const double *time = NULL, *position = NULL;
    assert_true(ifit_table_get(table, IFIT_COL_TIME, &time, NULL));
    assert_true(ifit_table_get(table, IFIT_COL_POSITION, &position, NULL));
    assert_int_equal(ifit_table_rows(table), 3);
    assert_near(time[2], 0.2, 0);
    assert_near(position[2], 0.18, 0);
    ifit_table_free(table);
  }
}

static void two_candidates_are_an_error_only_when_used(void **state) {
  (void)state;
  ifit_table *table =
      read_table(scratch_file("two.csv", "time,Force (N),Load (kN)\n0,1,2\n"), NULL);
  const double *values = NULL;
  ifit_error error = {0};
  assert_true(ifit_table_get(table, IFIT_COL_TIME, &values, &error));
  assert_true(ifit_table_has(table, IFIT_COL_FORCE));
  assert_false(ifit_table_get(table, IFIT_COL_FORCE, &values, &error));
  assert_int_equal(error.status, IFIT_BAD_INPUT);
  assert_contains(error.message, "columns 2 (\"Force (N)\") and 3 (\"Load (kN)\")");
  assert_contains(error.message, "--column force=2");
  assert_true(ifit_table_get(table, IFIT_COL_COR, &values, &error));
  assert_null(values);
  ifit_table_free(table);
}

static void takes_columns_from_arrays(void **state) {
  (void)state;
  const double speeds[] = {36, 72, 108}, cors[] = {0.9, NAN, INFINITY};
  const char *const headers[] = {"speed (km/h)", "cor"};
  const double *const columns[] = {speeds, cors}, *values = NULL;
  ifit_error error = {0};
  ifit_table *table =
      ifit_table_from_arrays(&(ifit_arrays){"mine", 2, 2, headers, columns}, NULL, &error);
  assert_true(ifit_table_get(table, IFIT_COL_SPEED, &values, NULL));
  assert_relative(values[1], 20, 1e-15);
  assert_true(ifit_table_get(table, IFIT_COL_COR, &values, NULL) && isnan(values[1]));
  ifit_table_free(table);
  assert_null(ifit_table_from_arrays(&(ifit_arrays){"mine", 2, 3, headers, columns}, NULL, &error));
  assert_contains(error.message, "mine, line 3, column 2 (\"cor\")");
  assert_null(ifit_table_from_arrays(&(ifit_arrays){"mine", 0, 3, headers, columns}, NULL, &error));
}

static void accounts_for_every_line(void **state) {
  (void)state;
  ifit_table *table = read_table(fixture_path("impacts.csv"), "--rows speed=1.5:");
  ifit_text text = {0};
  ifit_table_write_json(table, NULL, &text);
  json_t *json = json_loads(ifit_text_view(&text), 0, NULL), *entry = NULL;
  ifit_text_free(&text);
  size_t i = 0;
  json_int_t skipped = 0;
  json_array_foreach(json_object_get(json, "skipped"), i, entry) skipped +=
      json_integer_value(json_object_get(entry, "count"));
  assert_int_equal(ifit_table_rows(table), 2);
  assert_int_equal(skipped, 5); /* of 9 lines, the header has one and the two rows three */
  entry = json_array_get(json_object_get(json, "columns"), 2);
  assert_string_equal(json_string_value(json_object_get(entry, "name")), "speed");
  assert_string_equal(json_string_value(json_object_get(entry, "unit")), "km/h");
  json_decref(json);

  ifit_error error = {0};
  (void)ifit_reject(&error, "too slow");
  assert_false(ifit_table_blame(table, 1, IFIT_COL_SPEED, &error));
  assert_contains(error.message,
                  "impacts.csv, line 6, column 3 (\"Impact speed (km/h)\"): too slow");
  assert_true(ifit_table_has_header(table));
  assert_int_equal(ifit_table_unknown_columns(table), 0);
  ifit_table_free(table);
  const char *explained = read_path(fixture_path("impacts.csv"), "--rows speed=1.5:").explained;
  assert_contains(explained, "outside --rows: line 3");
  assert_contains(explained, "summary row: line 8");
  assert_contains(explained, "ignored: text");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(knows_names_and_units),
      cmocka_unit_test(weighs_a_name_against_the_other_columns),
      cmocka_unit_test(pairs_uncertainties_with_their_columns),
      cmocka_unit_test(follows_the_settings),
      cmocka_unit_test(picks_one_of_several_runs),
      cmocka_unit_test(two_candidates_are_an_error_only_when_used),
      cmocka_unit_test(takes_columns_from_arrays),
      cmocka_unit_test(accounts_for_every_line),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
