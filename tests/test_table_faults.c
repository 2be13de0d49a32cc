/* Bad input is refused with its place and cause, and doubtful input is never read in silence. */
#include "support/table_check.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static void names_the_cell(void **state) {
  (void)state;
  static const example examples[] = {
      {"speed,cor\n1,0.9\n2,high\n3,0.7\n", NULL,
       "data.csv, line 3, column 2 (\"cor\"): \"high\" is not a number"},
      {"speed,cor\nslow,0.9\n2,0.8\n3,0.7\n", NULL, "line 2, column 1 (\"speed\"): \"slow\""},
      {"speed,cor\n1,0.9\n2,0.8\nfast,0.7\n", NULL, "line 4, column 1 (\"speed\"): \"fast\""},
      {"speed,cor\n1,0.9\n2,0.8\n3,low\n", NULL, "line 4, column 2 (\"cor\"): \"low\""},
      {"speed,cor\n1,high\n2,0.8\n", NULL, "line 2, column 2 (\"cor\"): \"high\""},
      {"speed,cor\n1,high\n", NULL, "line 2, column 2 (\"cor\"): \"high\""},
      {"speed,cor\nfast,0.9\nslow,0.8\n3,0.7\n", NULL, "line 2, column 1 (\"speed\"): \"fast\""},
      {"v,e\n1,high\n2,low\n3,0.7\n", NULL, "line 2, column 2 (\"e\"): \"high\""},
      {"time\n0.6x\n0.9\n", NULL, "line 2, column 1 (\"time\"): \"0.6x\""},
      {"time\n0.6\n0.9O\n", NULL, "line 3, column 1 (\"time\"): \"0.9O\""},
      {"speed,cor\n1,0.9\n#REF!,0.8\n", NULL, "\"#REF!\" is not a number"},
      {"speed,cor\n1,0.9\nNaN,-inf\n", NULL, "\"-inf\" is not a finite number"},
      {"speed,cor\n1e999,0.9\n", NULL, "\"1e999\" is not a finite number"},
      {"t,F (MN)\n1,1e305\n", NULL, "too large"},
      {"t;F\n1;1,234\n2;980\n", NULL, "line 2, column 2 (\"F\"): \"1,234\" has a decimal mark or"},
      {"t;F\n1;1.234\n2;980,5\n", NULL, "--decimal"},
      {"t\tF\n0.5\t1,234\n", NULL, "--decimal"},
      {"0,61\n0,97\n", NULL, "--delimiter comma or --decimal comma"},
  };
  check_refusals(examples, IFIT_COUNT(examples));
}

static void names_the_row(void **state) {
  (void)state;
  static const example examples[] = {
      {"speed,cor\n1,0.9\n2\n3,0.7\n", NULL,
       "line 3, column 2 (\"cor\"): the row ends after \"2\""},
      {"speed cor\n1 0.9\n2 0.8\n3\n", NULL, "line 4, column 2"},
      {"speed,cor\n1,0.9\n2,0,8\n", NULL, "line 3: \"8\" is in column 3"},
      {"speed,cor\n1,5,0,9\n2,5,0,8\n", NULL, "line 2: \"0\" is in column 3"},
      {"speed,cor\n1,0.9\n2,0.8\n3;0.7\n", NULL, "line 4, column 2"},
      {"speed,cor\n1;0.9\n2,0.8\n3,0.7\n", NULL, "line 2, column 2"},
      {"speed,cor,duration\nslow,0.9\n2,0.8,1\n", NULL, "line 2: \"slow\" is not a number"},
      {"my speed cor\n1 0.9\n2 0.8\n", NULL, "3 words for 2 columns"},
      {"speed,cor\n1,0.9\noops,oops\n2,0.8\n3,0.7\n", NULL, "line 3: \"oops\" is not a number"},
      {"1,0.9\n2,0.8\n3,0.7\noops,oops\n4,0.9\n5,0.8\n6,0.7\n7,0.6\n", NULL, "--lines :3"},
      {"speed,cor,ball\n1,0.9,a\n2,0.8,\"steel\n3,0.7,b\n", NULL,
       "line 3: the quote before \"steel\""},
      {"speed,cor,ball\n1,0.9,\"steel\n2,0.8,1/2\"\n3,0.7,b\n", NULL, "line 2: the quote before"},
      {"speed,\"cor\n1,0.9\n", NULL, "line 1: the quote"},
      {"speed,cor\n", NULL, "no row of numbers"},
      {"\n \n", NULL, "empty"},
      {"", NULL, "data.csv: the file is empty"},
      {"\xd0\xcf\x11\xe0 old", NULL, "damaged or cut short"},
  };
  check_refusals(examples, IFIT_COUNT(examples));
}

static void names_the_unit(void **state) {
  (void)state;
  static const example examples[] = {
      {"speed (kg),cor\n1,0.9\n", NULL,
       "line 1, column 1 (\"speed (kg)\"): the unit \"kg\" measures a mass"},
      {"speed (furlong/s),cor\n1,0.9\n", NULL, "unknown unit \"furlong/s\""},
      {"speed in knots,cor\n1,0.9\n", NULL, "unknown unit \"knots\""},
      {"speed,cor\nknots,\n1,0.9\n", NULL, "line 2, column 1"},
      {"time,force (V)\n1,2\n", NULL, "--scale force="},
      {"time (s),force\nms,N\n1,2\n", NULL, "\"ms\" is not the unit in the header"},
      {"time,force\n1 ms,2\n2 mm,3\n", NULL, "\"2 mm\" has a unit that does not fit"},
      {"time,force\n1 ms,2\n2,3\n", NULL, "line 3, column 1 (\"time\"): \"2\" has no unit"},
  };
  check_refusals(examples, IFIT_COUNT(examples));
}

static void names_the_flag(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"--column forse=2", "nearest known one is \"force\""},
      {"--column force=9", "there is no column \"9\""},
      {"--column force=2 kg", "measures a mass"},
      {"--column force=2 --column time=B", "cannot be both"},
      {"--column force=sqrt(2)", "-2 has no square root"},
      {"--scale cor=2", "no column has the meaning \"cor\""},
      {"--scale force=0", "other than 0"},
      {"--scale force=2 m/V", "does not turn"},
      {"--rows time=2:1", "reversed"},
      {"--rows time=5", "no row is left"},
      {"--rows time=5:6", "runs from 0 to 1 s"},
      {"--rows time=1 kg:", "measures a mass"},
      {"--rows Oh=1:2", "no column \"Oh\""},
      {"--run 2", "no run \"2\""},
      {"--lines 3:2", "not a range of lines"},
      {"--lines 50:", "nothing in the lines"},
      {"--header top", "neither a line number"},
      {"--delimiter colon", "comma"},
      {"--decimal dot", "point, comma"},
      {"--encoding Klingon", "cannot read the encoding"},
      {"--time-step 0", "above 0"},
      {"--time-start 1", "needs --time-step"},
  };
  for (size_t i = 0; i < IFIT_COUNT(cases); i++)
    assert_contains(read_text("time,force\n0,1\n1,-2\n", cases[i][0]).message, cases[i][1]);
}

static void warns_of_what_may_be_data(void **state) {
  (void)state;
  static const example examples[] = {
      {"speed,cor\n1,0.9\n#2,0.8\n", NULL, "line 3: \"2 0.8\" is left out (comment)"},
      {"speed,cor\n1,0.9\nTotal,0.9\n", NULL, "line 3: \"Total 0.9\" is left out (summary row)"},
      {"speed,cor\n1,0.9\nfast,high\n", NULL, "line 3: \"fast high\" is left out (footer)"},
      {"a,b\n7,8\n\nspeed,cor\n1,0.9\n2,0.8\n", NULL, "line 2: \"7 8\" is left out (preamble)"},
      {"speed,cor\n1,0.9\nspeed,cor\n2,0.8\n", NULL, "repeated header"},
      {"speed,cor\n1,0.9\n2,n/a\n", NULL, "\"n/a\" and any cell like it"},
      {"speed,cor,spin\n1,0.9,5\n", NULL, "column 3 (\"spin\") is of unknown meaning"},
      {"speed,cor,time (ms)\n1,0.9,5\n", NULL, "--column duration=3"},
      {"speed,cor\n1,high\n2,low\n3,low\n", NULL, "holds only words"},
      {"speed (km/h),speed_sd,cor\n1,0.1,0.9\n", NULL, "taken to be in km/h"},
      {"t\tF\n1\t980\n2\t1.500\n", NULL, "--decimal comma"},
      {"# units: mm, kN\nx,F\n1,2\n", NULL, "line 1: this remark on units"},
      {"0.5 1\n0.6 2\n", "--kind pulse", "--column \"acceleration=2 g\""},
      {"speed,cor\n1,0.9\nfast,\n", NULL, "line 3: \"fast\" is left out"},
      {"Time,Force\n00:00:00.1,1\n", NULL, "--time-step"},
      {"u,v,e\n2,1,0.5\n", NULL, "column 1 (\"u\") is of unknown meaning"},
      {"t,F (mV)\n1,2\n", "--scale force=3", "per volt"},
  };
  check_warnings(examples, IFIT_COUNT(examples));
  assert_string_equal(read_text("# simulated\nn,speed,cor\n1,1,0.9\n\n2,2,0.8\n", NULL).warnings,
                      "");
}

static void refuses_what_is_no_text_file(void **state) {
  (void)state;
  assert_contains(read_path(scratch_path("absent.csv"), NULL).message, "absent.csv: No such file");
  assert_contains(read_path(scratch_path("."), NULL).message, "folder");
  assert_int_equal(mkfifo(scratch_path("pipe"), 0600), 0);
  assert_contains(read_path(scratch_path("pipe"), NULL).message, "pipe or a device");
  assert_contains(read_path(scratch_bytes("junk", "a,b\n1,\0\x7f\n", 9), NULL).message,
                  "line 2: a zero byte");
}

static const char *repeated(const char *start, const char *piece, size_t count) {
  char block[1 << 14];
  const size_t length = strlen(piece), pieces = sizeof block / length;
  for (size_t i = 0; i < pieces * length; i++)
    block[i] = piece[i % length];
  const char *path = scratch_file("long.csv", start);
  FILE *file = fopen(path, "ab");
  require(file, "cannot write %s", path);
  for (size_t done = 0; done < count; done += pieces)
    fwrite(block, length, pieces, file);
  assert_int_equal(fclose(file), 0);
  return path;
}

static void refuses_what_is_past_the_limits(void **state) {
  (void)state;
  assert_contains(read_path(repeated("t,F\n", "7", 1200000), NULL).message,
                  "line 2: the line is longer than 1 MiB");
  assert_contains(read_path(repeated("t,F\n1,\"", "1,2\n", 400000), NULL).message,
                  "line 2: the quote");
  assert_contains(read_path(repeated("", "1.5,", 2000), NULL).message, "more than 1024 columns");
  assert_contains(read_path(repeated("time\n", "1\n", 20010000), NULL).message,
                  "long.csv: more than 20 million rows");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(names_the_cell),
      cmocka_unit_test(names_the_row),
      cmocka_unit_test(names_the_unit),
      cmocka_unit_test(names_the_flag),
      cmocka_unit_test(warns_of_what_may_be_data),
      cmocka_unit_test(refuses_what_is_no_text_file),
      cmocka_unit_test(refuses_what_is_past_the_limits),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
