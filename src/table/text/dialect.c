#include "table/text/dialect.h"

#include "core/words.h"
#include "table/cell.h"
#include "table/layout/header.h"
#include "table/messages.h"
#include "table/row.h"
#include "table/text/delimiters.h"

#include <string.h>

enum {
  SPACES = IFIT_DELIMITER_COUNT - 2,
  NONE = IFIT_DELIMITER_COUNT - 1
}; /* in ifit_delimiters */

enum { MOST_DATA_LINES = 300 }; /* that are weighed */

/* What a digit counts for: most in a line that looks like a row of data, and least in one that
 * spaces cut up, since they find numbers in any prose. */
enum { ROW_WEIGHT = 8, LINE_WEIGHT = 2, PROSE_WEIGHT = 1 };

/* How one delimiter does on the sample. The right one leaves most digits within numbers. */
typedef struct {
  size_t digits;             /* weighted by how much their lines look like rows */
  size_t lines, split_lines; /* with a number; and of those, with several cells */
  size_t header_cells;       /* of the last text above the first line of nothing but numbers */
  size_t first_row;          /* that line, or 0 */
  size_t width, votes;       /* the commonest count of cells, found by majority vote */
  bool ragged;               /* lines of nothing but numbers differ in that count */
  size_t last_count, last_numbers; /* the cells and the numbers of the line before */
  size_t row_count;                /* the cells of the last line of nothing but numbers */
} trial;

typedef struct {
  size_t filled, numbers, digits;
  bool leftovers; /* a cell ends in another delimiter */
} cell_counts;

static cell_counts count_cells(const ifit_record *record) {
  cell_counts t = {0};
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

static void restart_vote(trial *t, const ifit_record *record) {
  t->width = record->count;
  t->votes = 1;
}

static void note_width(trial *t, const ifit_record *record, bool all_numbers) {
  t->votes = t->width == record->count ? t->votes + 1 : t->votes - (t->votes > 0);
  if (t->votes == 0)
    restart_vote(t, record);
  if (!all_numbers)
    return;
  t->ragged |= t->first_row && t->row_count != record->count;
  t->row_count = record->count;
  t->first_row = t->first_row ? t->first_row : record->line;
}

/* `tabbed` says that the line has tabs, and that they are not the delimiter on trial. */
static void weigh_line(trial *t, const ifit_record *record, bool at_spaces, bool tabbed) {
  const cell_counts cells = count_cells(record);
  if (cells.numbers == 0) {
    t->header_cells = t->first_row || cells.filled == 0 ? t->header_cells : record->count;
    t->last_count = 0;
    if (!t->first_row && cells.filled > 1) /* this may be the header */
      restart_vote(t, record);
    return;
  }
  /* Rows repeat their shape. Spaces must not win on prose, or on text between other delimiters. */
  const bool all_numbers = cells.numbers == cells.filled;
  const bool repeats =
      !tabbed && t->last_count == record->count && t->last_numbers == cells.numbers;
  const size_t other_weight = at_spaces ? PROSE_WEIGHT : LINE_WEIGHT;
  if (all_numbers || !at_spaces || !(tabbed || cells.leftovers))
    t->digits += cells.digits * (all_numbers || repeats ? ROW_WEIGHT : other_weight);
  t->last_count = record->count;
  t->last_numbers = cells.numbers;
  t->lines++;
  t->split_lines += record->count > 1;
  note_width(t, record, all_numbers);
}

/* The first line to weigh: the first one wanted, unless that lies beyond the sample. */
static size_t first_sampled_line(const ifit_reader *reader, const char *at) {
  for (size_t line = 0; *at && line < reader->first_line; line++)
    at = ifit_next_line(at + strcspn(at, "\r\n"));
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
    at = ifit_next_line(at + length);
  }
  return t;
}

/* A delimiter that splits most lines wins a tie. One that splits few must do better, and spaces
 * must split most. */
static bool beats(const trial *t, char delimiter, const trial *best) {
  if (2 * t->split_lines <= t->lines)
    return delimiter != IFIT_SPACES && t->digits > best->digits;
  /* Spaces split all that tabs do, and a little of the preamble besides, so tabs get a bonus. */
  const size_t bonus = delimiter == '\t' ? t->digits / 4 : 0;
  return t->digits + bonus >= best->digits;
}

static size_t best_of(const trial *trials) {
  size_t best = NONE;
  for (size_t i = NONE; i-- > 0;)
    if (beats(&trials[i], ifit_delimiters[i], &trials[best]))
      best = i;
  if (ifit_delimiters[best] != '\t' || !trials[best].ragged)
    return best;
  /* Columns lined up with several tabs in a row are regular only if read as spaces. */
  return !trials[SPACES].ragged && trials[SPACES].digits >= trials[best].digits ? SPACES : best;
}

/* Lines like 0,61 are two whole numbers or one with a decimal comma. Their header tells which. */
static bool settle_lone_commas(const ifit_reader *reader, const trial *trials, size_t *best,
                               ifit_error *error) {
  const trial *commas = &trials[*best];
  if (ifit_delimiters[*best] != ',' || reader->decimal == '.')
    return true;
  /* There is doubt only if reading whole lines as numbers explains three quarters as many digits.
   */
  if (4 * trials[NONE].digits < 3 * commas->digits)
    return true;
  if (reader->decimal == ',' || commas->header_cells == 1)
    *best = NONE;
  else if (commas->header_cells == 0)
    return ifit_table_reject(reader->table, commas->first_row, NULL, error,
                             "the comma may separate two columns or be a decimal mark; give "
                             "--delimiter comma or --decimal comma");
  return true;
}

char ifit_declared_delimiter(const char *line, size_t length) {
  enum { LONGEST_DECLARATION = 40 }; /* a spreadsheet may pad the line with delimiters */
  const char *const end = line + length, *at = line + (length > 0 && *line == '"');
  const size_t key = ifit_begins(at, end, "sep=") + ifit_begins(at, end, "SEP=");
  if (key == 0 || at + key == end || length >= LONGEST_DECLARATION ||
      ifit_delimiter_index(at[key]) < 0)
    return 0;
  return at[key];
}

/* The place of the delimiter that the settings or else the file state, or -1. */
static int find_stated(const ifit_reader *reader, const char *sample) {
  if (reader->settings->file.delimiter)
    return ifit_delimiter_index(reader->settings->file.delimiter);
  return ifit_delimiter_index(ifit_declared_delimiter(sample, strcspn(sample, "\r\n")));
}

bool ifit_choose_dialect(ifit_reader *reader, const char *sample, ifit_splitter *splitter,
                         ifit_error *error) {
  const int stated = find_stated(reader, sample);
  trial trials[IFIT_DELIMITER_COUNT];
  for (size_t i = 0; i < IFIT_DELIMITER_COUNT; i++) {
    ifit_splitter_start(splitter, ifit_delimiters[i]);
    trials[i] = try_delimiter(reader, sample, splitter);
    ifit_splitter_stop(splitter);
  }
  size_t best = stated < 0 ? best_of(trials) : (size_t)stated;
  if (stated < 0 && !settle_lone_commas(reader, trials, &best, error))
    return false;
  ifit_splitter_start(splitter, ifit_delimiters[best]);
  splitter->width = trials[best].width;
  reader->aligned = ifit_delimiters[best] == IFIT_SPACES;
  reader->table->delimiter = ifit_delimiter_names[best];
  return true;
}
