/* Files that were once misread or refused, each with its right value; and other ways to give data.
 */
#include "support/command.h"
#include "support/table_check.h"

#include <string.h>

#define CASES IFIT_SOURCE_DIR "/tests/cases/files/"
#define QUICKLY " --model hunt-crossley --uncertainty none --rig none --threads 1 --json"
#define IN_MS "speed,cor,duration\n2,0.71,0.00121\n3,0.67,0.00113\n"

static double value_at(const char *name, const char *settings, ifit_column column, size_t row) {
  ifit_table *table = read_table(format(CASES "%s", name), settings);
  const double *values = NULL;
  require(ifit_table_get(table, column, &values, NULL) && values && row < ifit_table_rows(table),
          "%s has no %s", name, ifit_column_name(column));
  const double value = values[row];
  ifit_table_free(table);
  return value;
}

static void a_channel_has_its_unit_and_its_first_time(void **state) {
  (void)state;
  assert_near(value_at("isomme.001", NULL, IFIT_COL_TIME, 0), -0.004, 1e-15);
  assert_near(value_at("isomme.001", "--lines 18:", IFIT_COL_TIME, 0), -0.003, 1e-15);
  assert_near(value_at("isomme.001", NULL, IFIT_COL_ACCELERATION, 0), -6.7321, 0);
  json_t *result = run_json("impactfit fit " CASES
                            "isomme.001 --speed 3 --onset 0 --uncertainty none --rig none --json");
  assert_near(number_at(result, "experiments/0/impacts/0/fitted/max_compression"), 5.7e-3, 1e-4);
}

#define CHANNEL(unit, count)                                                                       \
  "Name of the channel :Barrier\r\nChannel code :B0FBAR0000000FOX\r\nUnit :" unit                  \
  "\r\nTime of first sample :-1.0E-02\r\nSampling interval :1.0E-02\r\nNumber of samples :" count  \
  "\r\nComments :NOVALUE\r\n"

static void channels_are_checked(void **state) {
  (void)state;
  const char *force =
      "Test object number :1\nName of the channel :Barrier\nChannel code :K0FBAR000000FOXP\nUnit "
      ":kN\nTime of first sample :-0.5\nSampling interval :0.5\nNumber of samples :3\n1\n2\n3\n";
  assert_csv(read_text(force, NULL), "time,force\n-0.5,1000\n0,2000\n0.5,3000\n");
  assert_contains(read_text(CHANNEL("N", "3") "1\r\n2\r\n", NULL).message,
                  "states 3 samples and holds 2");
  assert_contains(read_text(CHANNEL("N", "many") "1\r\n2\r\n", NULL).message, "line 6: \"many\"");
  assert_contains(read_text("Data format edition number :1.6\n", NULL).message, "folder Channel");
}

static void loggers_give_their_units(void **state) {
  (void)state;
  const double first = -0.686483 * 9.80665;
  assert_relative(value_at("unit_row.csv", NULL, IFIT_COL_ACCELERATION, 0), first, 1e-12);
  assert_null(strstr(read_path(CASES "unit_row.csv", NULL).warnings, "NAME=2"));
  assert_relative(value_at("gs_unit.csv", NULL, IFIT_COL_ACCELERATION, 0), first, 1e-12);
  const char *const spellings[] = {"G's", "G'S", "Gs", "g’s"};
  for (size_t i = 0; i < IFIT_COUNT(spellings); i++)
    assert_csv(read_text(format("time,acc (%s)\n0,1\n", spellings[i]), NULL),
               "time,acceleration\n0,9.80665\n");
  const outcome cassy = read_path(CASES "cassy.txt", NULL);
  assert_contains(cassy.csv, "time,position\n0,0\n0.1,0.01\n");
  assert_contains(cassy.explained, "8, in lines 4 to 11");
}

static void nan_is_not_measured(void **state) {
  (void)state;
  const outcome read = read_path(CASES "nan_row.csv", NULL);
  assert_contains(read.csv, "0.5,0.57,0.01\n1,,\n2,0.575,0.01\n");
  assert_contains(read.warnings, "\"NaN\" and any cell like it is taken as not measured");
  assert_csv(read_text("speed,cor\n1,0.5\n2,#N/A\n#N/A,0.3\n", NULL),
             "speed,cor\n1,0.5\n2,\n,0.3\n");
}

static void workbooks_are_read_as_shown(void **state) {
  (void)state;
  assert_relative(value_at("unit_in_format.xlsx", NULL, IFIT_COL_SPEED, 0), 2 / 3.6, 1e-12);
  assert_relative(value_at("unit_in_format.xlsx", NULL, IFIT_COL_DURATION, 0), 1.21e-3, 1e-12);
  assert_relative(value_at("symbol_font.xlsx", NULL, IFIT_COL_DURATION, 0), 1.21e-6, 1e-12);
  assert_relative(value_at("x000d.xlsx", NULL, IFIT_COL_SPEED, 0), 2 / 3.6, 1e-12);
  assert_relative(value_at("x000d.xlsx", NULL, IFIT_COL_DURATION, 0), 1.21e-3, 1e-12);
  assert_contains(read_path(CASES "workbook2.xlsx", NULL).csv, IN_MS);
  assert_contains(
      read_path(CASES "merged_heights.xlsx", NULL).csv,
      "0.5,0.3\n0.5,0.31\n0.5,0.29\n1,0.56\n1,0.57\n1,0.55\n1.5,0.79\n1.5,0.8\n1.5,0.78\n");
  assert_refused("impactfit fit " CASES "xlsxwriter_formula.xlsx", "no saved result");
}

static void a_hidden_row_is_named(void **state) {
  (void)state;
  const outcome read = read_path(CASES "hidden_row.xlsx", NULL);
  assert_contains(read.warnings, "row 5 is hidden");
  assert_contains(read.csv, "5,0.15,");
  assert_string_equal(read_path(CASES "hidden_row.xlsx", "--hidden-rows read").warnings, "");
  assert_contains(read_path(CASES "hidden_row.xlsx", "--hidden-rows skip").csv,
                  IN_MS "4,0.64,0.00108\n6,");
}

#define CELLS "time,Load 1 (N),Load 2 (kN),a+b,x (mm)\n0,1,2,7,1\n1,3,,8,1\n"

static void load_cells_are_added(void **state) {
  (void)state;
  assert_contains(read_text(CELLS, "--column force=2+3").csv, "\n0,0.001,2001,2,7\n1,0.001,,,8\n");
  assert_contains(read_text(CELLS, "--column force=Load 2 + Load 1").csv, "\n0,0.001,2001,");
  assert_contains(read_text(CELLS, "--column force=B+D kN").csv, "\n0,0.001,8000,");
  assert_contains(read_text(CELLS, "--column force=a+b").csv, "\n0,0.001,7,");
  assert_contains(read_text(CELLS, "--column force=2+5").message, "cannot be added");
  assert_contains(read_text(CELLS, "--column force=2+2").message, "cannot be both");
  assert_contains(read_text(CELLS, "--column force=2+").message, "there is no column");
}

#define MATERIALS "material,speed,cor\nsteel,1,0.9\nSteel ball,2,0.8\n304,3,0.7\nsteel,4,0.6\n"

static void rows_are_chosen_by_text(void **state) {
  (void)state;
  assert_contains(
      read_text(format("a,cor\n%39sé,1\n", "name of thirty-nine letters and then an"), "--rows a=b")
          .message,
      "an.\"");
  assert_csv(read_text(MATERIALS, "--rows material=steel"), "speed,cor\n1,0.9\n4,0.6\n");
  assert_csv(read_text(MATERIALS, "--rows material=304,STEEL BALL"), "speed,cor\n2,0.8\n3,0.7\n");
  assert_csv(read_text(MATERIALS, "--rows material=steel --rows speed=2:"), "speed,cor\n4,0.6\n");
  assert_contains(read_text(MATERIALS, "--rows material=wood").message,
                  "it holds \"steel\", \"Steel ball\", \"304\"");
}

static void standard_input_is_a_file(void **state) {
  (void)state;
  assert_contains(run_shell("cat " CASES "workbook2.xlsx | impactfit inspect - --csv").out, IN_MS);
  run_json("cat " CASES "nan_row.csv | impactfit fit - --out piped" QUICKLY);
  assert_contains(read_file(scratch_path("piped/report.html")), "needs the same input");
  assert_refused(": | impactfit fit -", "standard input: the file is empty");
}

static void other_formats_are_refused_by_name(void **state) {
  (void)state;
  assert_refused("echo 1,2 | gzip | impactfit inspect -", "(gzip); unpack it first");
  assert_contains(read_text("%PDF-1.7\n1 0 obj\n", NULL).message, "a PDF document; export");
  assert_contains(read_text("\x89HDF\r\n", NULL).message, "an HDF5");
  assert_contains(read_path(scratch_bytes("a.m4a", "\0\0\0 ftypM4A ", 12), NULL).message, "ffmpeg");
}

static void study_files_take_merges(void **state) {
  (void)state;
  scratch_file("a.csv", "speed,cor\n1,0.9\n2,0.8\n3,0.75\n4,0.7\n");
  scratch_file("study.yaml", "shared: &slow {file: a.csv, rows: {speed: ':2'}}\n"
                             "other: &fast {file: missing.csv, rows: {speed: '2:'}}\n"
                             "experiments:\n- <<: [*slow, *fast]\n- {file: a.csv, <<: *fast}\n");
  json_t *result = run_json("impactfit fit study.yaml --fix p=1.5" QUICKLY);
  assert_near(number_at(result, "experiments/0/points"), 2, 0);
  assert_near(number_at(result, "experiments/1/points"), 3, 0);
  scratch_file("wrong.yaml", "experiments:\n- {file: a.csv, <<: 3}\n");
  assert_refused("impactfit fit wrong.yaml", "line 2: << merges a map");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_channel_has_its_unit_and_its_first_time),
      cmocka_unit_test(channels_are_checked),
      cmocka_unit_test(loggers_give_their_units),
      cmocka_unit_test(nan_is_not_measured),
      cmocka_unit_test(workbooks_are_read_as_shown),
      cmocka_unit_test(a_hidden_row_is_named),
      cmocka_unit_test(load_cells_are_added),
      cmocka_unit_test(rows_are_chosen_by_text),
      cmocka_unit_test(standard_input_is_a_file),
      cmocka_unit_test(other_formats_are_refused_by_name),
      cmocka_unit_test(study_files_take_merges),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
