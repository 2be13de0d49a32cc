/* However a file is written, it gives the table of a clean one. */
#include "support/table_check.h"

#include <string.h>

#define CLEAN "speed,cor\n1.5,0.9\n2.25,0.85\n"

static void reads_every_delimiter_and_line_end(void **state) {
  (void)state;
  static const example examples[] = {
      {CLEAN, NULL, CLEAN},
      {"speed;cor\r\n1,5;0,9\r\n2,25;0,85\r\n", NULL, CLEAN},
      {"speed\tcor\r1,5\t0,9\r2,25\t0,85", NULL, CLEAN},
      {"speed | cor\n1.5 | 0.9\n2.25 | 0.85\n", NULL, CLEAN},
      {"  speed    cor\n    1.5    0.9\n   2.25   0.85\n", NULL, CLEAN},
      {"speed (m/s) cor\n1,5 0,9\n2,25 0,85\n", NULL, CLEAN},
      {"\"speed\", \"cor\"\n\"1,5\", \"0,9\"\n\"2,25\", \"0,85\"\n", NULL, CLEAN},
      {"sep=;\nspeed;cor;\n1.5;0.9;\n2.25;0.85;\n;;\n", NULL, CLEAN},
      {"\xef\xbb\xbf" CLEAN "\x1a", NULL, CLEAN},
      {"speed;cor\n1,5;0,9\n2,25;0,85\n", "--delimiter ; --decimal comma", CLEAN},
      {"ball\tspeed\tcor\nball 12 mm\t1.5\t0.9\nball 14 mm\t2.25\t0.85\n", NULL, CLEAN},
      {"ball        speed  cor\nhard steel  1.5    0.9\nglass       2.25   0.85\n", NULL, CLEAN},
      {"ball,speed,cor\n1/2\" ball,1.5,0.9\n\"a \"\"b\"\",\nc\",2.25,0.85\n", NULL, CLEAN},
      {"impact speed (m/s) cor\n1.5 0.9\n2.25 0.85\n", NULL, CLEAN},
      {"speed\t\tcor\n1.5\t\t0.9\n2.2500000\t0.85\n", NULL, CLEAN},
      {"Run 1\ntime,force\n0,1\n1,2\n", NULL, "time,force\n0,1\n1,2\n"},
      {"Test 12\ntime, force\n579.114, 481.85\n598.704, 0.8\n", NULL,
       "time,force\n579.114,481.85\n598.704,0.8\n"},
      {"ball  speed  cor\nsteel  1,5  0,9\nglass  2,25  0,85\nPoints:  2\n", NULL, CLEAN},
      {"Drops, series 3\ntime\n0,61\n0,97\n", NULL, "time\n0.61\n0.97\n"},
      {"ball time\n- ms\nsteel 1\nglass 2\nPoints: 2\n", NULL, "time\n0.001\n0.002\n"},
      {"time\n0,61\n0,97\n", NULL, "time\n0.61\n0.97\n"},
      {"time,force\n0,61\n1,97\n", NULL, "time,force\n0,61\n1,97\n"},
      {"time\n1.5 ms\n2.5 ms\n", NULL, "time\n0.0015\n0.0025\n"},
  };
  check_tables(examples, IFIT_COUNT(examples));
}

static void finds_the_table_among_other_lines(void **state) {
  (void)state;
  static const example examples[] = {
      {"Drop test of 12 May 2024\n\n" CLEAN, NULL, CLEAN},
      {"Operator,Ann\nMass,0.146\nTime,10:54\n" CLEAN, NULL, CLEAN},
      {"Mass,0.146\n# speed,cor\n1.5,0.9\n2.25,0.85\n", NULL, CLEAN},
      {"Mass,0.146\n# time\n1.5\n2.5\n", NULL, "time\n1.5\n2.5\n"},
      {"mass,diameter\n0.1,0.02\n\n" CLEAN, NULL, CLEAN},
      {"# made with \"a quote, left open\n# speed,cor\n1.5,0.9\n2.25,0.85\n", NULL, CLEAN},
      {"#\tspeed\tcor\n1.5\t0.9\n2.25\t0.85\n", NULL, CLEAN},
      {"% speed cor\n% a remark\n1.5 0.9 # first\n2.25 0.85\n", NULL, CLEAN},
      {"speed,cor\nm/s,-\n1.5,0.9\n\n# a remark\n2.25,0.85\n", NULL, CLEAN},
      {"speed,cor\ncm/s,1\n150,0.9\n225,0.85\n", NULL, CLEAN},
      {"speed  cor\n-----  ----\n1.5    0.9\n2.25   0.85\n-----------\n", NULL, CLEAN},
      {"speed,cor\nfirst series\n1.5,0.9\n2.25,0.85\n", NULL, CLEAN},
      {CLEAN "Mean,0.875\n\nExported by a logger\nPoints:,2\n", NULL, CLEAN},
      {"speed,cor\n1.5,0.9\nspeed,cor\n2.25,0.85\n", NULL, CLEAN},
      {"speed,cor\n9,9\n1.5,0.9\n2.25,0.85\nx,y\n1,2\n", "--header 1 --lines 3:4", CLEAN},
      {"Peak,Impact\nforce,speed\n20,1.5\n", NULL, "speed,peak_force\n1.5,20\n"},
      {"#,speed,cor\n1,1.5,0.9\n2,2.25,0.85\n", NULL,
       "speed,cor,column 1\n1.5,0.9,1\n2.25,0.85,2\n"},
      {"x-axis,1,2\nsecond,Volt,Volt\n0.5,7,8\n0.75,9,6\n", NULL,
       "time,1 (Volt),2 (Volt)\n0.5,7,8\n0.75,9,6\n"},
      {"Mass,0.1\n\n1.5,0.9\n2.25,0.85\n", "--column speed=1 --column cor=B", CLEAN},
  };
  check_tables(examples, IFIT_COUNT(examples));
}

static void reads_numbers_as_they_are_spelled(void **state) {
  (void)state;
  static const example examples[] = {
      {"t;F\n0,5;1.234,5\n1;−2 000,25\n", NULL, "time,force\n0.5,1234.5\n1,-2000.25\n"},
      {"t,F\n+.5,\"1,234.5\"\n1D0,1'000\n", NULL, "time,force\n0.5,1234.5\n1,1000\n"},
      {"t;F\n0,5;1,234\n1;2,500\n", NULL, "time,force\n0.5,1.234\n1,2.5\n"},
      {"t;F\n1;1,234\n2;980\n", "--decimal point", "time,force\n1,1234\n2,980\n"},
      {"t;F\n1;1.234\n2;980\n", "--decimal comma", "time,force\n1,1234\n2,980\n"},
      {"t,F\n0,１.５\n1,n/a\n2,\n", NULL, "time,force\n0,1.5\n1,\n2,\n"},
      {"v,e\n150 cm/s,90%\n2.25 m/s,85 %\n", NULL, CLEAN},
      {"v (cm/s),e\n150,0.9\n2.25 m/s,0.85\n", NULL, CLEAN},
  };
  check_tables(examples, IFIT_COUNT(examples));
}

static outcome read_wide(const char *latin, size_t width, bool big_endian, bool marked) {
  char bytes[512] = {0};
  size_t size = 0;
  for (size_t i = !marked; i <= strlen(latin); i++, size += width) {
    bytes[size + (big_endian ? width - 1 : 0)] = (char)(i ? latin[i - 1] : '\xff');
    bytes[size + (big_endian ? width - 2 : 1)] = (char)(i ? 0 : '\xfe');
  }
  return read_path(scratch_bytes("wide.txt", bytes, size), NULL);
}

static void reads_every_encoding(void **state) {
  (void)state;
  const char *latin = "depth (\xb5m)\tload\r\n2\t5\r\n",
             *expected = "displacement,force\n2e-06,5\n";
  assert_csv(read_text(latin, NULL), expected);
  assert_contains(read_text(latin, NULL).explained, "Windows-1252");
  for (int form = 0; form < 4; form++)
    assert_csv(read_wide(latin, 2, form % 2, form / 2), expected);
  assert_csv(read_wide(latin, 4, false, true), expected);

  const char *gbk = "\xce\xbb\xd2\xc6,\xd4\xd8\xba\xc9\n(mm),(N)\n1,5\n2,6\n";
  assert_csv(read_text(gbk, NULL), "displacement,force\n0.001,5\n0.002,6\n");
  assert_contains(read_text(gbk, NULL).warnings, "units alone");
  assert_string_equal(read_text(gbk, "--encoding GBK").warnings, "");
}

static void obeys_the_given_encoding(void **state) {
  (void)state;
  const char *expected = "displacement,force\n2e-06,5\n";
  const char *latin = "depth (\xb5m),load\n2,5\n",
             *marked = "\xef\xbb\xbf# by hand\ndepth (µm),load\n2,5\n";
  assert_csv(read_text(latin, "--encoding ISO-8859-1"), expected);
  assert_contains(read_text(latin, "--encoding UTF-8").message, "\xef\xbf\xbdm");
  assert_csv(read_text(marked, "--encoding UTF-8"), expected);
  assert_contains(read_text(marked, "--encoding UTF-8").explained, "comment: line 1");
  assert_contains(read_text(marked, "--encoding ISO-8859-1").message, "Âµm");
  assert_contains(read_text("depth,load\n2,5\n", "--encoding UTF-16LE").message,
                  "no row of numbers");
}

static void keeps_a_character_that_a_block_cuts(void **state) {
  (void)state;
  enum { BLOCK = 1 << 16 };
  static char content[BLOCK + 100];
  const char *rest = "\ndepth (µm),load\n2,5\n";
  const size_t padding = BLOCK - strlen("\ndepth (") - 1;
  memset(content, '#', padding);
  memcpy(content + padding, rest, strlen(rest) + 1);
  assert_csv(read_text(content, NULL), "displacement,force\n2e-06,5\n");
  assert_contains(read_text(content, NULL).explained, "UTF-8");
}

static void reads_the_styles_of_instruments(void **state) {
  (void)state;
  assert_csv(read_path(fixture_path("press_windows.csv"), NULL),
             "time,displacement,force\n0,0,0\n0.5,0.0012505,1500\n1,0.0025,3250\n");
  assert_csv(read_path(fixture_path("logger.lvm"), "--scale force=10"),
             "time,force\n-0.001,2.5\n-0.0005,15\n0,5\n");
  assert_csv(read_path(fixture_path("scope_sequence.csv"), "--column force=CH1 --scale force=10"),
             "time,force,X (Sequence)\n-0.002,1,0\n-0.001,4,1\n0,2,2\n");
  assert_contains(read_path(fixture_path("scope_side.csv"), NULL).csv,
                  "time,column 5 (V)\n0,0.5\n0.001,0.7\n");
  assert_csv(read_path(fixture_path("aligned.txt"), NULL),
             "speed,cor,duration\n3.048,0.9,0.002\n6.096,0.85,0.0015\n");
  assert_csv(read_text("# Sample rate: 2 kHz\nforce\n1\n2\n", NULL), "time,force\n0,1\n0.0005,2\n");
  assert_csv(read_text("dt,2,ms\nt0 = 1 s\n\nforce,a\n1,3\n2,4\n", NULL),
             "time,force,acceleration\n1,1,3\n1.002,2,4\n");
}

/* A record long enough to cross many blocks, in a random dialect. */
static void write_random_record(uint64_t *seed, ifit_text *file, ifit_text *clean) {
  static const char *const delimiters[] = {",", ";", "\t", "   "}, *const ends[] = {"\n", "\r\n",
                                                                                    "\r"};
  const uint32_t choice = draw(seed, 4), rows = draw(seed, 5) ? 2 + draw(seed, 40) : 20000;
  const char *delimiter = delimiters[choice], *end = ends[draw(seed, 3)];
  const char *quote = draw(seed, 3) ? "" : "\"";
  const char mark = (choice || *quote) && draw(seed, 2) ? ',' : '.';
  for (uint32_t i = draw(seed, 4); i > 0; i--)
    ifit_text_printf(file, "Setting µ%u%s%u%s", i, delimiter, draw(seed, 100), end);
  ifit_text_printf(file, "%stime%sforce%s", draw(seed, 2) ? "" : end, delimiter, end);
  ifit_text_add(clean, "time,force\n");
  for (uint32_t row = 0; row < rows; row++) {
    const int whole = (int)draw(seed, 4000) - 2000, fraction = 1 + 2 * (int)draw(seed, 2);
    ifit_text_printf(file, "%u%s%s%d%c%d%s%s%s", row, delimiter, quote, whole, mark, fraction,
                     quote, end, draw(seed, 50) ? "" : end);
    ifit_text_printf(clean, "%u,%d.%d\n", row, whole, fraction);
  }
}

static void random_dialects_give_the_clean_table(void **state) {
  (void)state;
  for (uint64_t trial = 0; trial < 100; trial++) {
    uint64_t seed = trial * 7919;
    ifit_text file = {0}, clean = {0};
    write_random_record(&seed, &file, &clean);
    assert_csv(read_text(ifit_text_view(&file), NULL), ifit_text_view(&clean));
    ifit_text_free(&file);
    ifit_text_free(&clean);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(reads_every_delimiter_and_line_end),
      cmocka_unit_test(finds_the_table_among_other_lines),
      cmocka_unit_test(reads_numbers_as_they_are_spelled),
      cmocka_unit_test(reads_every_encoding),
      cmocka_unit_test(obeys_the_given_encoding),
      cmocka_unit_test(keeps_a_character_that_a_block_cuts),
      cmocka_unit_test(reads_the_styles_of_instruments),
      cmocka_unit_test(random_dialects_give_the_clean_table),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
