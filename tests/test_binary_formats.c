/* .xls workbooks, MATLAB files, and damage to these and to sound. fixtures/binary/regenerate.py
 * shows what each fixture holds. */
#include "core/apart.h"
#include "support/command.h"
#include "support/table_check.h"
#include "support/table_fuzz.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define FIXTURES IFIT_SOURCE_DIR "/tests/fixtures/binary/"
#define QUICKLY " --uncertainty none --rig none --threads 1 --json"

static outcome sheet(const char *name) {
  return read_path(FIXTURES "shown.xls", format("--sheet %s", name));
}

static void an_xls_is_read_as_shown(void **state) {
  (void)state;
  assert_csv(sheet("numbers"),
             "time,force\n0,-3\n0.01,-0.25\n1,1e-07\n2,-123456789\n3,0.30000000000000004\n");
  assert_csv(sheet("units"), "speed,cor,duration\n10,0.5,0.002\n5,0.75,0.004\n");
  assert_csv(sheet("symbol"), "speed,cor,duration\n1,0.5,2e-05\n2,0.25,1e-05\n");
  assert_csv(sheet("merged"), "speed,cor\n2,0.5\n2,0.75\n3,0.25\n");
  assert_contains(sheet("hidden").warnings, "row 3 is hidden");
  assert_contains(sheet("unsaved").message, "no saved result");
  assert_contains(sheet("dates").message, "a date");
  const char *choice = read_path(FIXTURES "shown.xls", NULL).message;
  assert_contains(choice, "--sheet NAME from: \"numbers\", \"units\"");
  assert_null(strstr(choice, "concealed"));
}

static void formulas_give_their_results(void **state) {
  (void)state;
  const char *expected = "speed,cor,Kraft µ\n1,0.125,-2\n2,,-0.5\n3,0.375,7\n";
  assert_csv(read_path(FIXTURES "calculated.xls", NULL), expected);
  assert_csv(read_path(FIXTURES "calculated_95.xls", NULL), expected);
}

static void a_bare_sheet_of_excel_2_is_read(void **state) {
  (void)state;
  static const char bytes[] = "\x09\0\4\0\2\0\x10\0"
                              "\4\0\x0c\0\0\0\0\0\0\0\0\4time"
                              "\2\0\x09\0\1\0\0\0\0\0\0\7\0"
                              "\3\0\x0f\0\2\0\0\0\0\0\0\0\0\0\0\0\0\x21\x40"
                              "\x0a\0\0\0";
  assert_csv(read_path(scratch_bytes("old.xls", bytes, sizeof bytes - 1), NULL), "time\n7\n8.5\n");
}

static void the_measured_workbook_fits(void **state) {
  (void)state;
  if (!have_measured_data())
    skip();
  json_t *result = run_json("impactfit fit '%s' --model spring-dashpot" QUICKLY,
                            measured_path("pingpong/blue_ball_35cm.xls"));
  assert_string_equal(text_at(result, "experiments/0/kind"), "bounce-times");
  assert_near(number_at(result, "experiments/0/rmse/cor"), 0, 0.02);
}

enum { ROOM = 1 << 14 };

static size_t load(const char *path, char *bytes) {
  FILE *file = fopen(path, "rbe");
  require(file, "cannot read %s", path);
  const size_t size = fread(bytes, 1, ROOM, file);
  (void)fclose(file);
  return size;
}

/* A changed digit cannot be noticed, so a damaged file may be read; it must break no promise. */
static void cut_and_damage(const char *path, int cuts, int trials) {
  static char bytes[ROOM], changed[ROOM];
  const size_t size = load(path, bytes);
  uint64_t seed = size;
  for (int i = 0; i < cuts; i++) {
    const size_t kept = i == 0 ? size - 1 : 29 + (size - 30) * (size_t)i / (size_t)cuts;
    assert_contains(read_path(scratch_bytes("cut", bytes, kept), NULL).message,
                    "damaged or cut short");
  }
  for (int trial = 0; trial < trials; trial++) {
    memcpy(changed, bytes, size);
    for (uint32_t count = 1 + draw(&seed, 8); count > 0; count--)
      changed[draw(&seed, (uint32_t)size)] = (char)(draw(&seed, 3) ? draw(&seed, 256) : 255);
    const char *broken = try_table(scratch_path("damaged"), changed, size);
    require(!broken, "%s, trial %d: %s", path, trial, broken);
  }
}

static void damaged_workbooks_are_refused(void **state) {
  (void)state;
  cut_and_damage(FIXTURES "shown.xls", 20, 100);
  cut_and_damage(FIXTURES "calculated.xls", 20, 200);
  cut_and_damage(FIXTURES "calculated_95.xls", 20, 100);
}

#ifdef IFIT_HAVE_SNDFILE
#include <sndfile.h>

static void every_coding_of_sound_is_refused_when_cut(void **state) {
  (void)state;
  static const int types[] = {SF_FORMAT_WAV | SF_FORMAT_PCM_16,  SF_FORMAT_RF64 | SF_FORMAT_PCM_16,
                              SF_FORMAT_AIFF | SF_FORMAT_PCM_16, SF_FORMAT_CAF | SF_FORMAT_PCM_16,
                              SF_FORMAT_AU | SF_FORMAT_PCM_16,   SF_FORMAT_OGG | SF_FORMAT_VORBIS};
  static const short samples[2000] = {[500] = 9000};
  const char *path = scratch_path("sound");
  for (size_t i = 0; i < IFIT_COUNT(types); i++) {
    SNDFILE *file =
        sf_open(path, SFM_WRITE, &(SF_INFO){.samplerate = 8000, .channels = 1, .format = types[i]});
    require(file, "libsndfile cannot write the format %x", (unsigned)types[i]);
    sf_write_short(file, samples, IFIT_COUNT(samples));
    sf_close(file);
    assert_contains(read_path(path, NULL).message, "no bouncing was heard");
    cut_and_damage(path, 6, 10);
  }
}
#endif

static bool misbehave(const void *context, ifit_text *output, ifit_error *error) {
  const char *how = context;
  ifit_text_add(output, how);
  if (*how == 'c')
    (void)raise(SIGSEGV);
  if (*how == 'e')
    _Exit(0);
  return *how != 'r' || ifit_reject(error, "no");
}

static void work_apart_cannot_harm_its_caller(void **state) {
  (void)state;
  static const char *const cases[][2] = {
      {"crash", "broken"}, {"exit", "broken"}, {"refuse", "no"}, {"work", ""}};
  for (size_t i = 0; i < IFIT_COUNT(cases); i++) {
    ifit_text output = {0};
    ifit_error error = {0};
    const bool done = ifit_run_apart(misbehave, cases[i][0],
                                     (ifit_apart_limits){1 << 28, 5, "broken"}, &output, &error);
    assert_string_equal(error.message, cases[i][1]);
    assert_int_equal(done, !*cases[i][1]);
    assert_true(!done || strcmp(output.data, "work") == 0);
    ifit_text_free(&output);
  }
}

#ifdef IFIT_HAVE_MATIO
#include <matio.h>
#include <zlib.h>

#define IN_KN "time,force\n0,0\n0.125,3000\n0.25,-2000\n0.375,1000\n"
#define IN_N "time,force\n0,0\n0.125,3\n0.25,-2\n0.375,1\n"

static outcome variable(const char *settings) {
  return read_path(FIXTURES "mixed.mat", format("--variable %s", settings));
}

static void vectors_matrices_and_structs_are_columns(void **state) {
  (void)state;
  assert_csv(read_path(FIXTURES "vectors.mat", NULL), IN_KN);
  assert_csv(read_path(FIXTURES "version_4.mat", NULL),
             "time,force\n-0.25,0\n-0.125,3\n0,-2\n0.125,1\n");
  assert_csv(variable("matrix --column time=1 --column force=2"), IN_N);
  assert_csv(variable("wide --kind pulse"), IN_N);
  assert_contains(variable("wide").warnings, "--variable \"wide'\"");
  assert_contains(variable("wide'").csv, "\n0,0.125,0.25,0.375\n0,3,-2,1\n");
  assert_csv(variable("trials"), "speed,cor\n1,0.5\n2,\n3,0.25\n");
  assert_csv(variable("rig"), IN_KN);
  assert_contains(variable("imported").csv, "time,force\n0,0\n0.000125,3\n");
  assert_csv(variable("runs{1}.t, runs{1}.F"), IN_N);
}

static void what_makes_no_table_is_explained(void **state) {
  (void)state;
  assert_contains(variable("runs").message, "differ in length");
  assert_contains(variable("spectrum").message, "spectrum (complex), cube (of more than two");
  assert_contains(variable("mat").message,
                  "no real numbers named \"mat\". It holds matrix (4 by 2)");
  assert_contains(read_text("time\n1\n", "--variable t").message, "this is no .mat file");
}

static const char *save(enum mat_ft version, size_t rows) {
  const char *path = scratch_path("saved.mat");
  double *values = calloc(rows, sizeof *values);
  mat_t *file = Mat_CreateVer(path, NULL, version);
  if (!file || !values) {
    free(values);
    return NULL;
  }
  const char *const names[] = {"speed", "cor", "mass", "notes"};
  const size_t lengths[] = {rows, rows, 1, 2};
  values[0] = values[1] = 0.5;
  for (size_t i = 0; i < IFIT_COUNT(names); i++) {
    matvar_t *v = Mat_VarCreate(names[i], MAT_C_DOUBLE, MAT_T_DOUBLE, 2, (size_t[]){lengths[i], 1},
                                values, 0);
    Mat_VarWrite(file, v, MAT_COMPRESSION_NONE);
    Mat_VarFree(v);
  }
  Mat_Close(file);
  free(values);
  return path;
}

static void version_7_3_is_read_and_what_is_left_is_named(void **state) {
  (void)state;
  const char *path = save(MAT_FT_MAT73, 3);
  if (!path)
    skip(); /* this matio has no HDF5 */
  const outcome read = read_path(path, NULL);
  assert_csv(read, "speed,cor\n0.5,0.5\n0.5,0.5\n0,0\n");
  assert_contains(read.warnings, "not read: mass, notes;");
  cut_and_damage(path, 4, 15);
}

static void damaged_matlab_files_are_refused(void **state) {
  (void)state;
  static char bytes[ROOM];
  const size_t size = load(FIXTURES "vectors.mat", bytes);
  bytes[164] = 3; /* the first vector's length, which is 4 */
  assert_contains(read_path(scratch_bytes("short.mat", bytes, size), NULL).message, "damaged");
  cut_and_damage(FIXTURES "vectors.mat", 5, 30);
  cut_and_damage(FIXTURES "mixed.mat", 10, 30);
  cut_and_damage(FIXTURES "version_4.mat", 4, 20);
}

/* Only the first bytes of this variable are there, so its size alone can have refused it. */
static void a_variable_past_the_limit_is_refused_at_once(void **state) {
  (void)state;
  static char bytes[ROOM];
  const unsigned char tag[] = {14, 0, 0, 0, 0, 0, 0, 0x30};
  uLongf packed = 100;
  load(FIXTURES "mixed.mat", bytes);
  assert_int_equal(compress((Bytef *)bytes + 136, &packed, tag, sizeof tag), Z_OK);
  bytes[132] = (char)packed;
  assert_contains(read_path(scratch_bytes("large.mat", bytes, 136 + packed), NULL).message,
                  "more than 512 MiB");
}

static void the_measured_column_fits(void **state) {
  (void)state;
  if (!have_measured_data())
    skip();
  json_t *result =
      run_json("impactfit fit '%s' --column displacement=1 --column force=2 --attached" QUICKLY,
               measured_path("column/experimental_data.mat"));
  assert_string_equal(text_at(result, "experiments/0/kind"), "cycle");
  const double peak = 0.424;
  assert_near(number_at(result, "experiments/0/rmse/force") / peak, 0, 0.13);
}
#else
static void matlab_files_are_refused_by_name(void **state) {
  (void)state;
  assert_contains(read_path(FIXTURES "vectors.mat", NULL).message, "built without matio");
}
#endif

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_xls_is_read_as_shown),
      cmocka_unit_test(formulas_give_their_results),
      cmocka_unit_test(a_bare_sheet_of_excel_2_is_read),
      cmocka_unit_test(the_measured_workbook_fits),
      cmocka_unit_test(damaged_workbooks_are_refused),
#ifdef IFIT_HAVE_SNDFILE
      cmocka_unit_test(every_coding_of_sound_is_refused_when_cut),
#endif
      cmocka_unit_test(work_apart_cannot_harm_its_caller),
#ifdef IFIT_HAVE_MATIO
      cmocka_unit_test(vectors_matrices_and_structs_are_columns),
      cmocka_unit_test(what_makes_no_table_is_explained),
      cmocka_unit_test(version_7_3_is_read_and_what_is_left_is_named),
      cmocka_unit_test(damaged_matlab_files_are_refused),
      cmocka_unit_test(a_variable_past_the_limit_is_refused_at_once),
      cmocka_unit_test(the_measured_column_fits),
#else
      cmocka_unit_test(matlab_files_are_refused_by_name),
#endif
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
