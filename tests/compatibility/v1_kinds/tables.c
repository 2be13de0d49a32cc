/* Holding a CSV to a stored one, by the names of its columns. */
#include "program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_COLUMNS = 200 };

typedef struct {
  size_t count;
  const char *cells[MOST_COLUMNS];
} row;

/* Splits the next line in place, and moves `text` past it. Quotes stay in their cells. */
static row next_row(char **text) {
  row split = {1, {*text}};
  char *c = *text;
  for (bool quoted = false; *c != '\n'; c++) {
    CHECK(*c && split.count < MOST_COLUMNS);
    quoted ^= *c == '"';
    if (*c == ',' && !quoted) {
      *c = '\0';
      split.cells[split.count++] = c + 1;
    }
  }
  *c = '\0';
  *text = c + 1;
  return split;
}

/* Of the column called `name`, or "absent". */
static const char *cell_of(const row *header, const row *line, const char *name) {
  for (size_t i = 0; i < header->count && i < line->count; i++)
    if (strcmp(header->cells[i], name) == 0)
      return line->cells[i];
  return "absent";
}

static bool cells_agree(const char *actual, const char *stored, double relative) {
  char *end = NULL;
  const double number = strtod(stored, &end);
  if (end == stored || *end)
    return strcmp(actual, stored) == 0;
  return near(strtod(actual, &end), number, relative) && end != actual && !*end;
}

static bool tables_agree(char *actual, char *stored, double relative) {
  const row actual_header = next_row(&actual), stored_header = next_row(&stored);
  while (*actual && *stored) {
    const row actual_line = next_row(&actual), stored_line = next_row(&stored);
    for (size_t i = 0; i < stored_header.count; i++) {
      const char *name = stored_header.cells[i];
      const char *now = cell_of(&actual_header, &actual_line, name);
      const char *then = cell_of(&stored_header, &stored_line, name);
      if (!cells_agree(now, then, relative)) {
        fprintf(stderr, "%s is \"%s\", and was \"%s\"\n", name, now, then);
        return false;
      }
    }
  }
  return !*actual && !*stored;
}

bool has_table(char *csv, const char *stored, double relative) {
  char *expected = read_file(stored);
  const bool agree = csv && tables_agree(csv, expected, relative);
  free(expected);
  free(csv);
  return agree;
}
