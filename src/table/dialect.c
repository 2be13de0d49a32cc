#include "table/dialect.h"

#include "core/words.h"

/* In the order in which they win a tie. */
static const char delimiters[] = {'\t', ';', '|', ',', IFIT_SPACES, IFIT_NO_DELIMITER};
static const char *const names[] = {"tab", "semicolon", "bar", "comma", "space", "none", NULL};

enum { MOST_DATA_LINES = 300 };

/* How one delimiter does on the sample. The right one leaves most digits within numbers. */
typedef struct {
  size_t digits;             /* weighted by how much their lines look like rows */
  size_t lines, split_lines; /* with a number; and of those, with several cells */
  size_t header_cells;       /* of the last text above the first line of nothing but numbers */
  size_t first_row;          /* that line, or 0 */
  size_t width, votes;       /* the commonest count of cells, found by majority vote */
  bool ragged;               /* lines of nothing but numbers differ in that count */
  size_t last_count, last_numbers, row_count;
} trial;

typedef struct {
  size_t filled, numbers, digits;
  bool leftovers; /* a cell ends in another delimiter */
} tally;

static tally count_cells(const ifit_record *record) {
  tally t = {0};
  for (const ifit_cell *cell = record->cells; cell < record->cells + record->count; cell++) {
    if (cell->length == 0)
      continue;
    t.filled++;
    t.leftovers |= strchr(",;|", cell->text[cell->length - 1]) != NULL;
    if (ifit_cell_read(cell, 0, NULL).kind != IFIT_CELL_NUMBER)
      continue;
    t.numbers++;
    for (size_t i = 0; i < cell->length; i++)
      t.digits += ifit_is_digit(cell->text[i]);
  }
  return t;
}

static void note_width(trial *t, const ifit_record *record, bool all_numbers) {
  t->votes = t->width == record->count ? t->votes + 1 : t->votes - (t->votes > 0);
  if (t->votes == 0)
    t->width = record->count, t->votes = 1;
  if (!all_numbers)
    return;
  t->ragged |= t->first_row && t->row_count != record->count;
  t->row_count = record->count;
  t->first_row = t->first_row ? t->first_row : record->line;
}

/* `tabbed` says that the line has tabs, and that they are not the delimiter on trial. */
static void weigh_line(trial *t, const ifit_record *record, bool at_spaces, bool tabbed) {
  const tally cells = count_cells(record);
  if (cells.numbers == 0) {
    t->header_cells = t->first_row || cells.filled == 0 ? t->header_cells : record->count;
    t->last_count = 0;
    if (!t->first_row && cells.filled > 1) /* this may be the header */
      t->width = record->count, t->votes = 1;
    return;
  }
  /* Rows repeat their shape. Spaces must not win on prose, or on text between other delimiters. */
  const bool all_numbers = cells.numbers == cells.filled;
  const bool repeats =
      !tabbed && t->last_count == record->count && t->last_numbers == cells.numbers;
  if (all_numbers || !at_spaces || !(tabbed || cells.leftovers))
    t->digits += cells.digits * (all_numbers || repeats ? 8 : at_spaces ? 1 : 2);
  t->last_count = record->count;
  t->last_numbers = cells.numbers;
  t->lines++;
  t->split_lines += record->count > 1;
  note_width(t, record, all_numbers);
}

static const char *after_line(const char *at, size_t length) {
  at += length;
  return at + (*at == '\r' && at[1] == '\n' ? 2 : *at != '\0');
}

/* The first line to weigh: the first one wanted, unless that lies beyond the sample. */
static size_t first_sampled_line(const ifit_reader *reader, const char *at) {
  for (size_t line = 0; *at && line < reader->first_line; line++)
    at = after_line(at, strcspn(at, "\r\n"));
  return *at ? reader->first_line : 1;
}

static trial try_delimiter(const ifit_reader *reader, const char *at, ifit_splitter *splitter) {
  const size_t first = first_sampled_line(reader, at);
  trial t = {0};
  size_t plain_lines = 0;
  for (size_t line = 1; *at && plain_lines < MOST_DATA_LINES && line <= reader->last_line; line++) {
    const size_t length = strcspn(at, "\r\n"), sign = ifit_comment_sign(at, length);
    if (line >= first) {
      ifit_split_line(splitter, at + sign, length - sign);
      ifit_split_close(splitter);
      const ifit_record record = ifit_row_record(&splitter->row, line);
      if (!sign)
        weigh_line(&t, &record, splitter->delimiter == IFIT_SPACES,
                   splitter->delimiter != '\t' && memchr(at, '\t', length));
      else if (!t.first_row && record.count <= 2 && ifit_known_names(&record) == record.count)
        t.header_cells = record.count;
      plain_lines += !ifit_is_letter(at[*at == '"']) && !sign && length > 0;
    }
    at = after_line(at, length);
  }
  return t;
}

static size_t best_of(const trial *trials) {
  const size_t none = IFIT_COUNT(delimiters) - 1;
  size_t best = none;
  for (size_t i = none; i-- > 0;) {
    /* Spaces split all that tabs do, and a little of the preamble besides. */
    const size_t digits = trials[i].digits + (delimiters[i] == '\t' ? trials[i].digits / 4 : 0);
    if (2 * trials[i].split_lines > trials[i].lines
            ? digits >= trials[best].digits
            : delimiters[i] != IFIT_SPACES && trials[i].digits > trials[best].digits)
      best = i;
  }
  /* Someone who lines columns up with tabs types as many as it takes. */
  const trial *spaces = &trials[none - 1];
  const bool padded = delimiters[best] == '\t' && trials[best].ragged && !spaces->ragged &&
                      spaces->digits >= trials[best].digits;
  return padded ? none - 1 : best;
}

/* Lines like 0,61 are two whole numbers or one with a decimal comma. Their header tells which. */
static bool settle_lone_commas(const ifit_reader *reader, const trial *trials, size_t *best,
                               ifit_error *error) {
  const size_t none = IFIT_COUNT(delimiters) - 1;
  const trial *commas = &trials[*best];
  if (delimiters[*best] != ',' || 4 * trials[none].digits < 3 * commas->digits ||
      reader->decimal == '.')
    return true;
  if (reader->decimal == ',' || commas->header_cells == 1)
    *best = none;
  else if (commas->header_cells == 0)
    return ifit_table_reject(reader->table, commas->first_row, NULL, error,
                             "the comma may separate two columns or be a decimal mark; give "
                             "--delimiter comma or --decimal comma");
  return true;
}

char ifit_declared_delimiter(const char *line, size_t length) {
  const char *const end = line + length, *at = line + (length > 0 && *line == '"');
  if (!ifit_begins(at, end, "sep=") && !ifit_begins(at, end, "SEP="))
    return 0;
  return (char)(end - at > 4 && length < 40 && memchr(delimiters, at[4], sizeof delimiters) ? at[4]
                                                                                            : 0);
}

/* Leaves `index` alone if neither the settings nor the file state the delimiter. */
static bool find_stated(const ifit_reader *reader, const char *sample, int *index,
                        ifit_error *error) {
  const ifit_setting *setting = ifit_options_get(reader->options, "delimiter");
  char stated = ifit_declared_delimiter(sample, strcspn(sample, "\r\n"));
  if (setting)
    stated = (char)(strcmp(setting->value, "\\t") == 0 ? '\t'
                    : setting->value[1]                ? 0
                                                       : *setting->value);
  const char *found = memchr(delimiters, stated, sizeof delimiters);
  if (found)
    *index = (int)(found - delimiters);
  return found || ifit_options_choice(reader->options, "delimiter", names, index, error);
}

bool ifit_choose_dialect(ifit_reader *reader, const char *sample, ifit_splitter *splitter,
                         ifit_error *error) {
  int stated = -1;
  if (!find_stated(reader, sample, &stated, error))
    return false;
  trial trials[IFIT_COUNT(delimiters)];
  for (size_t i = 0; i < IFIT_COUNT(delimiters); i++) {
    ifit_splitter_start(splitter, delimiters[i]);
    trials[i] = try_delimiter(reader, sample, splitter);
    ifit_splitter_stop(splitter);
  }
  size_t best = stated < 0 ? best_of(trials) : (size_t)stated;
  if (stated < 0 && !settle_lone_commas(reader, trials, &best, error))
    return false;
  ifit_splitter_start(splitter, delimiters[best]);
  splitter->width = trials[best].width;
  reader->aligned = delimiters[best] == IFIT_SPACES;
  reader->table->delimiter = names[best];
  return true;
}
