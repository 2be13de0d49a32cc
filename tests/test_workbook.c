#include "support/table_check.h"
#include "support/table_workbook.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define TABLE "speed,cor\n1,0.91\n2,0.88125\n"
#define PLAIN_CELL "<c><v>88.125</v></c>"
#define NOTES "<c t=\"inlineStr\"><is><t>simulated</t></is></c><c t=\"b\"><v>1</v></c>"

/* The fixture's workbook, with one piece of its XML replaced. */
static const char *edited(const char *old, const char *replacement) {
  const char *parts = read_file(fixture_path("workbook.parts")), *at = strstr(parts, old);
  require(at, "%s is not in the fixture", old);
  parts = format("%.*s%s%s", (int)(at - parts), parts, replacement, at + strlen(old));
  const char *path = scratch_path("book.xlsx");
  assert_true(write_workbook(path, parts, strlen(parts)));
  return path;
}

static const char *refusal(const char *old, const char *replacement) {
  return read_path(edited(old, replacement), NULL).message;
}

static void reads_strings_formulas_and_percentages(void **state) {
  (void)state;
  const outcome read = read_path(edited("", ""), NULL);
  assert_csv(read, TABLE);
  assert_contains(read.explained, "sheet      Simulated");
  assert_contains(read.explained, "empty: lines 1, 4");
  assert_csv(read_path(edited("", ""), "--decimal comma"), TABLE);
  assert_csv(
      read_path(edited(PLAIN_CELL, "<x:c t=\"inlineStr\"><x:is><x:t>88,1250</x:t></x:is></x:c>"),
                NULL),
      TABLE);
}

static void chooses_the_sheet(void **state) {
  (void)state;
  const char *two = edited(NOTES, "<c t=\"str\"><v>time</v></c></row><row><c><v>5</v></c>");
  assert_contains(read_path(two, NULL).message, "--sheet NAME from: \"Notes\", \"Simulated\"");
  assert_csv(read_path(two, "--sheet 1"), "time\n5\n");
  assert_csv(read_path(two, "--sheet simulated"), TABLE);
  assert_contains(read_path(two, "--sheet 3").message, "there is no sheet \"3\"");
  assert_contains(read_path(edited(NOTES, "<c><v>5</v></c>"), NULL).warnings,
                  "others hold numbers");
  assert_contains(refusal("name=\"Simulated\"", "name=\"Simulated\" state=\"hidden\""),
                  "no visible sheet");
}

static void refuses_cells_that_are_no_measurements(void **state) {
  (void)state;
  assert_contains(refusal(PLAIN_CELL, "<c s=\"2\"><v>45000</v></c>"),
                  "book.xlsx, sheet \"Simulated\", line 5, column 3 (\"cor (%)\"): \"a date");
  assert_contains(refusal(PLAIN_CELL, "<c t=\"e\"><v>#DIV/0!</v></c>"),
                  "\"#DIV/0!\" is not a number");
  assert_contains(refusal(PLAIN_CELL, "<c><f>C3</f><v/></c>"), "no saved result");
  assert_contains(refusal(PLAIN_CELL, "<c t=\"b\"><v>1</v></c>"), "\"TRUE\"");
}

/* A sheet of speed and cor, whose style 1 has this number format and style 2 the Symbol font. */
static outcome shown_as(const char *code, const char *cells) {
  const char *parts =
      format("<workbook><sheet name='S' id='1'/></workbook>\f"
             "<r><Relationship Id='1' Type='/worksheet' Target='worksheets/sheet1.xml'/>"
             "<Relationship Type='/styles' Target='./styles.xml'/>"
             "<Relationship Type='/sharedStrings' Target='../xl/sharedStrings.xml'/></r>\f"
             "<sst><si><t>speed</t></si><si><t>cor</t></si><si><r><t>m</t></r><r><rPr><rFont "
             "val='Arial'/></rPr><t>m/s</t></r></si></sst>\f"
             "<s><numFmt numFmtId='200' formatCode='%s'/><font/><font><name val='Symbol'/></font>"
             "<cellXfs><xf/><xf numFmtId='200'/><xf fontId='1'/></cellXfs></s>\f"
             "<w><sheetData><row><c t='s'><v>0</v></c><c t='s'><v>1</v></c></row>%s</w>",
             code, cells);
  assert_true(write_workbook(scratch_path("shown.xlsx"), parts, strlen(parts)));
  return read_path(scratch_path("shown.xlsx"), NULL);
}

#define SPEED(style, value) "<row><c s='" style "'><v>" value "</v></c><c><v>0.5</v></c></row>"

static void takes_units_from_number_formats(void **state) {
  (void)state;
  static const char *const cases[][2] = {{"0.0\" mm/s\"", "3.6"},
                                         {"0\\ \\k\\m\\/\\h", "1000"},
                                         {"General\" [cm/s]\"", "36"},
                                         {"[Red]#,##0.0_)\"mm/s\";-0", "3.6"},
                                         {"0.0,\" km/s\"", "3600"},
                                         {"0.0E+00\" mm/s\"", "3.6"},
                                         {"\"v = \"0.0", "3600"},
                                         {"0.0_ ;(0.0)", "3600"},
                                         {"# ?/?", "3600"}};
  for (size_t i = 0; i < IFIT_COUNT(cases); i++) {
    const outcome read = shown_as(cases[i][0], SPEED("1", "3600") "</sheetData>");
    assert_csv(read, format("speed,cor\n%s,0.5\n", cases[i][1]));
    assert_string_equal(read.warnings, "");
  }
  assert_contains(shown_as("0\" blorps\"", SPEED("1", "2") "</sheetData>").warnings,
                  "shows \"blorps\"");
  assert_csv(shown_as("0\" mm/s\"",
                      "<row><c s='1' t='str'><v>2,5</v></c><c><v>0.5</v></c></row></sheetData>"),
             "speed,cor\n0.0025,0.5\n");
  assert_contains(shown_as("0\" kg\"", SPEED("1", "2") "</sheetData>").message, "measures a mass");
  assert_contains(shown_as("0\" km/h\"", SPEED("1", "2") SPEED("0", "3") "</sheetData>").message,
                  "has no unit");
}

static void a_cell_lends_its_font_to_the_first_run(void **state) {
  (void)state;
  assert_csv(shown_as("0", "<row><c t='s' s='2'><v>2</v></c></row>" SPEED("0", "2") "</sheetData>"),
             "speed,cor\n2e-06,0.5\n");
}

static void merged_cells_fill_rows_of_data_alone(void **state) {
  (void)state;
  assert_csv(shown_as("0",
                      "<row><c/><c t='str'><v>%</v></c></row>" SPEED("0", "2") SPEED(
                          "0", "9") "<row/>"
                                    "</sheetData><mergeCell ref='A3:A5'/><mergeCell ref='A1:A2'/>"),
             "speed,cor\n2,0.005\n2,0.005\n");
  assert_contains(
      shown_as("0", SPEED("0", "2") SPEED("0", "3") "</sheetData><mergeCell ref='B2:B3'/>")
          .warnings,
      "is merged across several rows");
}

static void refuses_damage(void **state) {
  (void)state;
  assert_contains(refusal(PLAIN_CELL, "<c t=\"s\"><v>9</v></c>"), "text is missing");
  assert_contains(refusal(PLAIN_CELL, "<c r=\"A5\"><v>9</v></c>"), "out of order");
  assert_contains(refusal(PLAIN_CELL, "<c>"), "damaged in \"xl/worksheets/sheet2.xml\"");
  assert_contains(refusal("<sst>", "<!DOCTYPE sst [<!ENTITY a \"b\">]><sst>"), "document type");
  assert_contains(refusal(PLAIN_CELL, format("<c><v>%02000000d</v></c>", 1)), "more than 1 MiB");
  const char *path = edited("", "");
  assert_int_equal(truncate(path, 300), 0);
  assert_contains(read_path(path, NULL).message, "cut short");
}

/* Overwrites the unpacked size that the archive's directory states for its last part. */
static const char *with_stated_size(const char *path, uint32_t size) {
  unsigned char bytes[1 << 14];
  FILE *file = fopen(path, "rb");
  require(file, "cannot read %s", path);
  const size_t count = fread(bytes, 1, sizeof bytes, file);
  fclose(file);
  size_t at = count - 28;
  while (at > 0 && memcmp(bytes + at, "PK\1\2", 4) != 0)
    at--;
  for (size_t i = 0; i < 4; i++)
    bytes[at + 24 + i] = (unsigned char)(size >> 8 * i);
  return scratch_bytes("stated.xlsx", bytes, count);
}

static void refuses_what_unpacks_past_the_limit(void **state) {
  (void)state;
  const char *path = edited(PLAIN_CELL, format(PLAIN_CELL "%100000s", ""));
  assert_csv(read_path(path, NULL), TABLE);
  assert_contains(read_path(with_stated_size(path, 600 << 20), NULL).message, "more than 512 MiB");
  assert_contains(read_path(with_stated_size(path, 1000), NULL).message, "cannot be unpacked");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(reads_strings_formulas_and_percentages),
      cmocka_unit_test(chooses_the_sheet),
      cmocka_unit_test(refuses_cells_that_are_no_measurements),
      cmocka_unit_test(refuses_damage),
      cmocka_unit_test(takes_units_from_number_formats),
      cmocka_unit_test(a_cell_lends_its_font_to_the_first_run),
      cmocka_unit_test(merged_cells_fill_rows_of_data_alone),
      cmocka_unit_test(refuses_what_unpacks_past_the_limit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
