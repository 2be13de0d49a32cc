/* Files as real instruments wrote them, checked on their first and last rows. */
#include "support/table_check.h"

#include <string.h>

/* Each line is how that line of the CSV begins. */
typedef struct {
  const char *file, *settings;
  size_t rows;
  const char *header, *first, *last;
} measured;

static void check_start(const char *file, const char *line, const char *expected) {
  const size_t length = strlen(expected);
  require(strncmp(line, expected, length) == 0 && strchr(",\n", line[length]),
          "%s: \"%.150s\" does not begin with \"%s\"", file, line, expected);
}

static void check_files(const measured *files, size_t count) {
  for (const measured *m = files; m < files + count; m++) {
    const outcome read = read_path(measured_path(m->file), m->settings);
    require(!*read.message, "%s", read.message);
    const char *first = strchr(read.csv, '\n') + 1, *last = first;
    size_t rows = 0;
    for (const char *at = first; *at; at = strchr(at, '\n') + 1, rows++)
      last = at;
    require(rows == m->rows, "%s has %zu rows, not %zu", m->file, rows, m->rows);
    check_start(m->file, read.csv, m->header);
    check_start(m->file, first, m->first);
    check_start(m->file, last, m->last);
  }
}

static void reads_the_exports(void **state) {
  (void)state;
  static const measured files[] = {
      {"exports/bluehill_long_preamble.csv", NULL, 202, "time,displacement,force,Strain 1 (mm/mm)",
       "0,0,-43.43,-1e-05", "100,0.00667,22370,0.09501"},
      {"exports/capstone_multirun_quoted.csv", "--run 2", 104, "time,position,acceleration",
       "-0.3,,0", "10,0.501,"},
      {"exports/comma.csv", "--column acceleration=D", 424,
       "time,acceleration,Acceleration x (m/s^2)", "0,-1.656271935,0.3413188457",
       "10.4434988,1.468878746,-0.2228496075"},
      {"exports/graphical_analysis_motion.csv", NULL, 304, "time,position", "0,0.243599995970726",
       "9.999,0.3849000036716461"},
      {"exports/picoscope_tab.txt", NULL, 50, "time,Kanal A (V),Kanal B (V)",
       "-0.05295434967,2.986236,0.4915921", "0.07549620955,-2.670217,-0.4220099"},
      {"exports/rigol_DS1074Z-A.csv", NULL, 1200,
       "time,X (Sequence),CH1 (Volt),CH2 (Volt),CH3 (Volt)", "-0.002,0,0,-1,0",
       "0.02198,1199,0.058,-0.06,-0.048"},
      {"exports/semicolon_decimal_comma_force.csv", NULL, 51, "time,force", "0,-7.1e-15",
       "2.5,-7.1e-15"},
      {"exports/short.lvm", NULL, 10, "time,force,acceleration", "0,0.914018,1.204792",
       "0.0003515625,0.680572,1.212775"},
      {"exports/tab.csv", "--column acceleration=Absolute acceleration", 65, "time,acceleration",
       "2.006803912,0.067049029,0.060351789", "2.647915182,8.985005198,0.5077236891"},
      {"exports/tektronix_TBS1022_TEK0000.CSV", NULL, 2500, "time,column 5 (V)", "-0.00048,-0.86",
       "0.004518,-0.6"},
      {"exports/white_ball.txt", "--column position=y", 15, "time,position,x",
       "0,1.0371757296603217", "0.4683333333333334,0.030426527718428353"},
      {"exports/with_comments.lvm", NULL, 9, "time,Pressão ABS. (MPa),Temperatura (°C),Volume (ml)",
       "0,1.833787,5.479238,0", "9.723275,1.717152,5.407475,89.8217"},
      {"exports/wpd_datasets.csv", NULL, 35, "CNRM: X,CNRM: Y,IPSL: X",
       "1931.819692745066,6.534233024438208", ",,,,,,,,,,2013.9743589743591,172.81894934333945"},
  };
  check_files(files, IFIT_COUNT(files));
}

static void reads_the_experiments(void **state) {
  (void)state;
  static const measured files[] = {
      {"cart/spring_run08.csv", NULL, 254, "time,position,force", "0,-0.08306464460784313",
       "12.65,0.21548302696078453"},
      {"crash/loop.csv", NULL, 227, "displacement,force", "0,-520", "0.66301,4830"},
      {"crash/v10146.093", "--column acceleration=2 g", 3500, "time,acceleration",
       "-0.05,1.12463642865", "0.2999,-2.00515591885"},
      {"cycles/RobinSteel0000LC.txt", NULL, 5304, "time,displacement,force",
       "0,8.14723e-10,1.836146e-06", "27.059622,1.35028188e-07,2.138711e-06"},
      {"cycles/Specimen_RawData_1.csv", NULL, 24679, "time,displacement,force", "0,0,-0.00562",
       "2457.916,0,-1.33495"},
      {"pingpong/Lancio1,30cm.xlsx", NULL, 17, "time", "0.8428125", "5.4999375"},
      {"pingpong/Lancio2,18cm.xlsx", "--sheet All", 18, "time", "0.6121458333333333",
       "4.617229166666666"},
  };
  check_files(files, IFIT_COUNT(files));
}

static double total(const ifit_table *table, ifit_column column) {
  const double *values = NULL;
  require(ifit_table_get(table, column, &values, NULL) && values, "no %s",
          ifit_column_name(column));
  double sum = 0;
  for (size_t row = 0; row < ifit_table_rows(table); row++)
    sum += values[row];
  return sum;
}

static void the_drops_workbook_agrees_with_its_extract(void **state) {
  (void)state;
  /* One drop of the first sheet did not rebound, and the extract leaves it out. */
  static const char *const sheets[] = {"5(a) --rows cor=0.1:", "5(b) --column duration=D"};
  ifit_table *extract = read_table(measured_path("drops/cor_and_duration.csv"), NULL);
  for (size_t i = 0; i < IFIT_COUNT(sheets); i++) {
    ifit_table *table = read_table(
        measured_path("drops/LowWeberDropRebound - Data.xlsx"),
        format("--sheet Figure %s --column speed=sqrt(B) --column gravity=Bo --rows Oh=0.026:0.036",
               sheets[i]));
    const ifit_column columns[] = {IFIT_COL_SPEED, IFIT_COL_GRAVITY,
                                   i ? IFIT_COL_DURATION : IFIT_COL_COR};
    assert_int_equal(ifit_table_rows(table), ifit_table_rows(extract));
    for (size_t j = 0; j < IFIT_COUNT(columns); j++)
      assert_relative(total(table, columns[j]), total(extract, columns[j]), 1e-5);
    ifit_table_free(table);
  }
  ifit_table_free(extract);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(reads_the_exports),
      cmocka_unit_test(reads_the_experiments),
      cmocka_unit_test(the_drops_workbook_agrees_with_its_extract),
  };
  return have_measured_data() ? cmocka_run_group_tests(tests, NULL, NULL) : SKIPPED;
}
