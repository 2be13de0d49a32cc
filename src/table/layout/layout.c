#include "table/layout/layout.h"

#include "table/cell.h"
#include "table/label.h"
#include "table/layout/header.h"
#include "table/layout/naming.h"
#include "table/messages.h"
#include "table/row.h"
#include "table/skips.h"

#include <stdlib.h>
#include <string.h>

/* How much more a number counts under known names, and in a row that does not begin with a word.
 * Either lets a short table outweigh a long list of settings. */
enum { HEADED_WEIGHT = 8, UNLABELLED_WEIGHT = 8 };

typedef struct {
  uint64_t pattern; /* a hash of the kind of its first cell and of the columns that hold numbers */
  size_t numbers;
  bool labelled; /* the first cell is a word, as in a preamble */
  bool headed;   /* it comes right after known names */
  bool data;
} shape;

typedef struct {
  size_t top, first;          /* its header lies from `top` to just before `first` */
  size_t rows, matching_rows; /* all, and those with the pattern of the reference row */
  bool headed;
} block;

static ifit_cell_kind kind_at(const ifit_reader *reader, const ifit_record *record, size_t i) {
  return ifit_cell_read(&record->cells[i], reader->decimal, NULL).kind;
}

static bool is_numeric(ifit_cell_kind kind) {
  return kind == IFIT_CELL_NUMBER || kind == IFIT_CELL_NOT_FINITE;
}

static bool first_cell_is_key(const ifit_record *record) {
  const ifit_cell *cell = &record->cells[ifit_record_first_filled(record)];
  return cell->text[cell->length - 1] == ':' || cell->text[cell->length - 1] == '=';
}

static shape shape_of(const ifit_reader *reader, const ifit_record *record) {
  shape s = {0};
  if (record->comment || record->line <= reader->header_line)
    return s;
  const size_t first = ifit_record_first_filled(record);
  for (size_t i = first; i < record->count; i++) {
    const ifit_cell_kind kind = kind_at(reader, record, i);
    s.labelled |= i == first && kind == IFIT_CELL_WORD;
    if (is_numeric(kind)) {
      s.pattern = (s.pattern + i + 1) * UINT64_C(0x9e3779b97f4a7c15);
      s.pattern ^= s.pattern >> 29;
      s.numbers++;
    }
  }
  s.pattern += s.labelled + (first_cell_is_key(record) ? 2U : 0U);
  return s;
}

/* Whether one of the two lines above, the names or their units, names most of the numbers. */
static bool follows_names(const ifit_reader *reader, const shape *shapes, size_t i) {
  for (size_t up = 1; up <= 2 && up <= i && shapes[i - up].numbers == 0; up++)
    if (2 * ifit_known_names(&reader->head[i - up]) > shapes[i].numbers)
      return true;
  return false;
}

/* The last record of the pattern that holds most numbers, or `count` if there are no numbers.
 * Numbers after a word count for less, and those under a known header for more. */
static size_t find_reference(const shape *shapes, size_t count) {
  size_t best = count, best_weight = 0;
  for (size_t i = count; i-- > 0;) {
    if (best < count && shapes[i].pattern == shapes[best].pattern)
      continue;
    size_t weight = 0;
    bool headed = false;
    for (size_t j = 0; j <= i; j++)
      if (shapes[j].pattern == shapes[i].pattern) {
        weight += shapes[j].numbers * (shapes[j].labelled ? 1 : UNLABELLED_WEIGHT);
        headed |= shapes[j].headed;
      }
    weight *= headed ? HEADED_WEIGHT : 1;
    if (weight > best_weight) {
      best = i;
      best_weight = weight;
    }
  }
  return best;
}

/* Headers with numbers in them: a row of units such as "m/s,1", and channels as in "time,1,2". */
static bool is_numbered_header(const ifit_reader *reader, const ifit_record *record) {
  size_t units = 0, ones = 0, channels = 0, filled = 0;
  for (size_t i = 0; i < record->count; i++) {
    const char *text = record->cells[i].text;
    char unit[IFIT_KEY_SIZE];
    filled += *text != '\0';
    ones += strcmp(text, "1") == 0;
    channels += i > 0 && i < 10 && *text == (char)('0' + i) && !text[1];
    units += kind_at(reader, record, i) == IFIT_CELL_WORD && ifit_label_read_unit(text, unit);
  }
  return (units > 0 && units + ones == filled) ||
         (channels + 1 == filled && record == reader->head);
}

bool ifit_begins_with_key(const ifit_layout *layout, const ifit_record *record) {
  return first_cell_is_key(record) && !first_cell_is_key(layout->reference);
}

/* "Mass:,0.1", or a name and a value that neither span the table nor lie under its header. */
static bool is_setting(const ifit_reader *reader, const ifit_record *record) {
  const size_t first = ifit_record_first_filled(record);
  if (ifit_begins_with_key(&reader->layout, record))
    return true;
  if (!reader->layout.body[first] || record->count == reader->layout.reference->count)
    return false;
  return record == reader->head || ifit_known_names(record - 1) < 2;
}

/* A first row in which every number is mistyped, as the only one of a single column may be. */
static bool is_spoilt_row(const ifit_reader *reader, const ifit_record *record) {
  if (record == reader->head || record->comment || record->line <= reader->header_line)
    return false;
  size_t spoilt = 0;
  for (size_t i = 0; i < record->count; i++)
    spoilt += reader->layout.body[i] && ifit_cell_is_spoilt_number(&record->cells[i]);
  if (spoilt != reader->layout.body_count && !ifit_cell_is_several_numbers(record->cells))
    return false;
  return ifit_known_names(record - 1) > 0 && ifit_known_names(record) == 0;
}

static bool is_data(const ifit_reader *reader, const ifit_record *record, const shape *s) {
  if (s->numbers == 0)
    return is_spoilt_row(reader, record);
  if (s->labelled && is_setting(reader, record))
    return false;
  size_t numbers = 0, words = 0;
  for (size_t i = 0; i < record->count; i++)
    if (reader->layout.body[i]) {
      const ifit_cell_kind kind = kind_at(reader, record, i);
      numbers += is_numeric(kind);
      words += kind == IFIT_CELL_WORD;
    }
  return words == 0 || (numbers > 0 && !is_numbered_header(reader, record));
}

static size_t find_blocks(const ifit_reader *reader, const shape *shapes, uint64_t pattern,
                          block *blocks) {
  size_t count = 0, top = 0;
  bool within = false;
  for (size_t i = 0; i < reader->head_count; i++) {
    if (shapes[i].data) {
      if (!within)
        blocks[count++] = (block){.top = top, .first = i, .headed = shapes[i].headed};
      blocks[count - 1].rows++;
      blocks[count - 1].matching_rows += shapes[i].pattern == pattern;
      top = i + 1;
    }
    /* A comment divides nothing, unless it is a header that follows the preamble. */
    within = shapes[i].data ||
             (within && reader->head[i].comment &&
              !(shapes[top - 1].pattern != pattern && ifit_known_names(&reader->head[i])));
  }
  return count;
}

static size_t try_block(const ifit_reader *reader, const block *b, ifit_layout *layout) {
  *layout = reader->layout;
  layout->first_row = b->first;
  layout->block_rows = b->rows;
  return ifit_find_header(reader, b->top, layout);
}

static size_t weight_of(const block *b) {
  return b->matching_rows * (b->headed ? HEADED_WEIGHT : 1);
}

static void choose_block(ifit_reader *reader, const block *blocks, size_t count) {
  enum { MOST_STRAY_ROWS = 2 }; /* that a preamble may have by chance in the shape of the data */
  size_t chosen = 0;
  for (size_t i = 1; i < count && !reader->header_line; i++)
    if (weight_of(&blocks[i]) > weight_of(&blocks[chosen]))
      chosen = i;
  ifit_layout best, trial;
  size_t score = try_block(reader, &blocks[chosen], &best);
  for (size_t i = chosen; i-- > 0;) {
    const size_t earlier = try_block(reader, &blocks[i], &trial);
    const bool known = best.names && ifit_known_names(best.names) > 0;
    const bool same = best.names && ifit_record_equal(best.names, trial.names);
    const bool many = !known && blocks[i].matching_rows > MOST_STRAY_ROWS;
    if (same || many || (blocks[i].matching_rows > 0 && earlier > score)) {
      best = trial;
      score = earlier;
    }
  }
  reader->layout = best;
}

/* Without a header, only an empty line tells settings such as "Mass,0.1" from faulty rows. */
static void skip_leading_settings(ifit_reader *reader, const shape *shapes) {
  size_t i = reader->layout.first_row;
  while (i < reader->head_count && shapes[i].labelled &&
         reader->layout.body[ifit_record_first_filled(&reader->head[i])])
    i++;
  if (!reader->layout.names && i < reader->head_count && reader->head[i].after_gap)
    reader->layout.first_row = i;
}

void ifit_skip_comment(ifit_reader *reader, const ifit_record *record) {
  size_t numbers = 0;
  for (size_t i = 0; i < record->count; i++)
    numbers += reader->layout.body[i] &&
               ifit_cell_read(&record->cells[i], reader->decimal, NULL).kind == IFIT_CELL_NUMBER;
  ifit_table_skip(reader->table, IFIT_SKIP_COMMENT, record->line,
                  2 * numbers > reader->layout.body_count ? record : NULL);
}

static void account_for_preamble(ifit_reader *reader, const shape *shapes) {
  const ifit_layout *layout = &reader->layout;
  for (size_t i = 0; i < layout->first_row; i++) {
    const ifit_record *record = &reader->head[i];
    const bool below_header = layout->names && record > layout->names;
    const bool suspect =
        (shapes[i].data && !shapes[i].labelled) || (below_header && *record->cells[0].text != '-');
    if (record->line == reader->table->title_line || record == layout->names ||
        record == layout->units)
      continue;
    if (record->comment)
      ifit_skip_comment(reader, record);
    else
      ifit_table_skip(reader->table, IFIT_SKIP_PREAMBLE, record->line, suspect ? record : NULL);
  }
}

/* A tab after the comment sign is not a column, unless the sign itself heads one. */
static void align_comments(ifit_reader *reader) {
  for (ifit_record *record = reader->head; record < reader->head + reader->head_count; record++)
    if (record->comment && record->count == reader->layout.reference->count + 1 &&
        record->cells[0].length == 0) {
      record->cells++;
      record->count--;
    }
}

static bool reject_no_numbers(const ifit_reader *reader, ifit_error *error) {
  if (reader->head_count == 0)
    return ifit_table_reject(reader->table, 0, NULL, error, "%s",
                             reader->table->skips[IFIT_SKIP_UNWANTED].lines
                                 ? "there is nothing in the lines that --lines asks for"
                                 : "it is empty; it needs a header and rows of numbers");
  const ifit_record *last = &reader->head[reader->head_count - 1];
  return ifit_table_reject(
      reader->table, last->line, NULL, error,
      "no row of numbers down to here (\"%.60s\"); if there are some, say how to read them with "
      "--delimiter, --decimal or --lines",
      last->cells[ifit_record_first_filled(last)].text);
}

static bool find(ifit_reader *reader, shape *shapes, block *blocks, ifit_error *error) {
  ifit_layout *layout = &reader->layout;
  for (size_t i = 0; i < reader->head_count; i++) {
    shapes[i] = shape_of(reader, &reader->head[i]);
    shapes[i].headed = shapes[i].numbers > 0 && follows_names(reader, shapes, i);
  }
  const size_t reference = find_reference(shapes, reader->head_count);
  if (reference == reader->head_count)
    return reject_no_numbers(reader, error);
  layout->reference = &reader->head[reference];
  for (size_t i = 0; i < layout->reference->count; i++) {
    layout->body[i] = is_numeric(kind_at(reader, layout->reference, i));
    layout->body_count += layout->body[i];
  }
  align_comments(reader);
  for (size_t i = 0; i < reader->head_count; i++)
    shapes[i].data = i == reference || is_data(reader, &reader->head[i], &shapes[i]);
  choose_block(reader, blocks, find_blocks(reader, shapes, shapes[reference].pattern, blocks));
  if (reader->header_line && !layout->names)
    return ifit_table_reject(reader->table, reader->header_line, NULL, error,
                             "--header names an empty line; give the line of the column names");
  skip_leading_settings(reader, shapes);
  if (!ifit_name_fields(reader, error))
    return false;
  account_for_preamble(reader, shapes);
  return true;
}

bool ifit_find_layout(ifit_reader *reader, ifit_error *error) {
  shape *shapes = IFIT_NEW(&reader->scratch, shape, reader->head_count);
  block *blocks = IFIT_NEW(&reader->scratch, block, reader->head_count);
  return shapes && blocks ? find(reader, shapes, blocks, error) : ifit_no_memory(error);
}
