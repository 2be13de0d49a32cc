#include "support/specimens.h"

#include "core/text.h"

#include <csv.h>
#include <string.h>

const char *output_of(const char *pattern, ...) {
  ifit_text text = {0};
  va_list arguments;
  va_start(arguments, pattern);
  ifit_text_vprintf(&text, pattern, arguments);
  va_end(arguments);
  const char *line = format("%s", ifit_text_view(&text));
  ifit_text_free(&text);
  const run_result result = run_shell("%s", line);
  require(result.status == 0, "`%s` gave status %d: %.300s%.600s", line, result.status, result.out,
          result.err);
  return result.out;
}

double specimen_stiffness(int number) {
  return 1e4 + 500.0 * number;
}

void write_specimens(const char *folder, int count) {
  static const double damping_ratio = 0.1, errors[] = {1e-3, -1e-3, -1e-3, 1e-3};
  output_of("mkdir -p '%s'", folder);
  /* The exact impact of a spring and damper: half a damped swing. */
  const double turn = M_PI / sqrt(1 - damping_ratio * damping_ratio);
  for (int number = 1; number <= count; number++) {
    const char *table = "speed,cor,duration\n";
    for (size_t i = 0; i < IFIT_COUNT(errors); i++)
      table = format("%s%zu,%.9g,%.9g\n", table, i + 1, exp(-damping_ratio * turn) + errors[i],
                     turn / sqrt(specimen_stiffness(number)) * (1 + errors[i]));
    scratch_file(format("%s/s%d.csv", folder, number), table);
  }
}

typedef struct {
  const char *column, *found;
  size_t wanted_row, wanted_place, row, place, width;
} field_search;

static void take_field(void *bytes, size_t count, void *context) {
  field_search *s = context;
  const char *text = format("%.*s", (int)count, bytes ? (const char *)bytes : "");
  if (s->row == 0 && strcmp(text, s->column) == 0)
    s->wanted_place = s->place;
  if (s->row == s->wanted_row && s->place == s->wanted_place)
    s->found = text;
  s->place++;
}

static void end_row(int terminator, void *context) {
  (void)terminator;
  field_search *s = context;
  s->width = s->row++ == 0 ? s->place : s->width;
  require(s->place == s->width, "a row has %zu fields, not %zu", s->place, s->width);
  s->place = 0;
}

const char *summary_field(const char *folder, size_t row, const char *column) {
  const char *text = read_file(scratch_path(format("%s/summary.csv", folder)));
  field_search search = {column, .wanted_row = row + 1, .wanted_place = SIZE_MAX};
  struct csv_parser parser;
  csv_init(&parser, CSV_STRICT);
  const size_t used = csv_parse(&parser, text, strlen(text), take_field, end_row, &search);
  csv_free(&parser);
  require(used == strlen(text) && search.found, "no row %zu of %s in:\n%.900s", row, column, text);
  return search.found;
}
