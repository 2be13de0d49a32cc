#include "table/text/split.h"

#include "core/words.h"
#include "table/cell.h"
#include "table/label.h"
#include "table/text/delimiters.h"
#include "table/vocabulary.h"

#include <stdio.h>
#include <string.h>

enum {
  LONGEST_BRACKET = 40,  /* a bracket that closes later than this holds no unit */
  LONGEST_QUANTITY = 60, /* a number and its unit */
  MOST_WORDS_A_NAME = 4, /* on average; a line with more is prose */
};

static void end_cell(void *bytes, size_t length, void *context) {
  ifit_splitter *splitter = context;
  ifit_row_add(&splitter->row, bytes ? bytes : "", length, false);
}

static void end_row(int terminator, void *context) {
  (void)terminator;
  ((ifit_splitter *)context)->open = false;
}

void ifit_splitter_start(ifit_splitter *splitter, char delimiter) {
  csv_init(&splitter->parser, CSV_REPALL_NL);
  csv_set_delim(&splitter->parser, (unsigned char)delimiter);
  csv_set_blk_size(&splitter->parser, 4096);
  splitter->delimiter = delimiter;
  splitter->open = false;
}

void ifit_splitter_stop(ifit_splitter *splitter) {
  csv_free(&splitter->parser);
  ifit_text_free(&splitter->row.bytes);
}

static bool is_blank(char c) {
  return c == ' ' || c == '\t';
}

static const char *skip_blanks(const char *at, const char *end) {
  while (at < end && is_blank(*at))
    at++;
  return at;
}

/* A word ends at a blank outside quotes and brackets; if `wide`, at two blanks or a tab. */
static const char *word_end(const char *at, const char *end, bool wide) {
  const char *quote = *at == '"' ? memchr(at + 1, '"', (size_t)(end - at - 1)) : NULL;
  for (at = quote ? quote : at; at < end; at++) {
    if (*at == '(' || *at == '[') {
      const size_t left = (size_t)(end - at);
      const char *close =
          memchr(at, *at == '(' ? ')' : ']', left < LONGEST_BRACKET ? left : LONGEST_BRACKET);
      at = close ? close : at;
    } else if (is_blank(*at) && (!wide || *at == '\t' || at + 1 == end || is_blank(at[1]))) {
      break;
    }
  }
  return at;
}

static bool starts_number(const char *at, const char *end) {
  at += at < end && (*at == '-' || *at == '+');
  at += at < end && (*at == '.' || *at == ',');
  return at < end && ifit_is_digit(*at);
}

/* Whether the next word is the unit of the one before: "1.5 ms", or "force (N)". */
static bool is_unit_of(const char *word, const char *next, const char *next_end) {
  if (*next == '(' || *next == '[')
    return *word != '(' && *word != '[';
  if (!starts_number(word, next) || starts_number(next, next_end) ||
      next_end - word >= LONGEST_QUANTITY)
    return false;
  char text[LONGEST_QUANTITY];
  const int length = snprintf(text, sizeof text, "%.*s", (int)(next_end - word), word);
  return ifit_cell_read(&(ifit_cell){text, (size_t)length, false}, 0, NULL).unit != NULL;
}

/* Whether two words are one name, as in "impact speed". */
static bool is_one_name(const char *word, const char *next_end) {
  char text[IFIT_KEY_SIZE];
  if (!ifit_is_letter(*word) || next_end - word >= IFIT_KEY_SIZE)
    return false;
  snprintf(text, sizeof text, "%.*s", (int)(next_end - word), word);
  const ifit_label label = ifit_label_read(text);
  return ifit_term_known(&label.term) && !label.term.letter;
}

typedef enum { AT_BLANKS, AT_WIDE_GAPS, BETWEEN_NAMES } cutting;

static const char *cell_end(const char *at, const char *end, cutting how) {
  const char *stop = word_end(at, end, how == AT_WIDE_GAPS);
  for (const char *next; (next = skip_blanks(stop, end)) < end && !ifit_is_digit(*next);) {
    const char *next_end = word_end(next, end, how == AT_WIDE_GAPS);
    if (!is_unit_of(at, next, next_end) && !(how == BETWEEN_NAMES && is_one_name(at, next_end)))
      break;
    stop = next_end;
  }
  return stop;
}

static void split_words(ifit_row_builder *row, const char *at, const char *end, cutting how) {
  ifit_row_clear(row);
  for (at = skip_blanks(at, end); at < end;) {
    if (*at == '#' && row->count > 0 && (at + 1 == end || is_blank(at[1])))
      return; /* a remark */
    const char *stop = cell_end(at, end, how);
    const size_t quoted = stop - at > 1 && *at == '"' && stop[-1] == '"';
    ifit_row_add(row, at + quoted, (size_t)(stop - at) - 2 * quoted, false);
    at = skip_blanks(stop, end);
  }
}

/* Names and labels may hold single spaces, so a line with too many words is cut again. */
static void split_aligned(ifit_splitter *splitter, const char *at, const char *end) {
  ifit_row_builder *row = &splitter->row;
  split_words(row, at, end, AT_BLANKS);
  if (splitter->width < 2 || row->count <= splitter->width)
    return;
  const bool may_be_names = row->count <= MOST_WORDS_A_NAME * splitter->width;
  split_words(row, at, end, AT_WIDE_GAPS);
  if (row->count != splitter->width && may_be_names)
    split_words(row, at, end, BETWEEN_NAMES);
  if (row->count != splitter->width)
    split_words(row, at, end, AT_BLANKS);
}

static void feed(ifit_splitter *splitter, const char *bytes, size_t length) {
  if (csv_parse(&splitter->parser, bytes, length, end_cell, end_row, splitter) != length)
    splitter->row.bytes.failed = true;
}

static void feed_line(ifit_splitter *splitter, const char *line, size_t length) {
  if (!splitter->open)
    ifit_row_clear(&splitter->row);
  splitter->open = true;
  feed(splitter, line, length);
  feed(splitter, "\n", 1);
}

static bool has_paired_quotes(const char *line, size_t length) {
  bool paired = true;
  for (size_t i = 0; i < length; i++)
    paired ^= line[i] == '"';
  return paired;
}

void ifit_split_line(ifit_splitter *splitter, const char *line, size_t length) {
  if (splitter->delimiter == IFIT_SPACES) {
    split_aligned(splitter, line, line + length);
    return;
  }
  const bool begins_row = !splitter->open;
  feed_line(splitter, line, length);
  if (!splitter->open || !begins_row || !has_paired_quotes(line, length))
    return;
  /* Text follows a closing quote, as in `"Time" t / s`, so the quotes are part of the cells. */
  ifit_split_close(splitter);
  csv_set_quote(&splitter->parser, '\0');
  feed_line(splitter, line, length);
  csv_set_quote(&splitter->parser, '"');
}

void ifit_split_close(ifit_splitter *splitter) {
  if (splitter->open)
    csv_fini(&splitter->parser, end_cell, end_row, splitter);
  splitter->open = false;
}

size_t ifit_comment_sign(const char *line, size_t length) {
  static const char *const spreadsheet_errors[] = {"#N/A",   "#DIV/0!", "#VALUE!", "#REF!", "#NUM!",
                                                   "#NAME?", "#NULL!",  "#NV",     "#N/D",  "#N/B"};
  const char *const end = line + length, *at = skip_blanks(line, end);
  if (at == end || (*at != '#' && *at != '%' && !ifit_begins(at, end, "//")))
    return 0;
  if (*at == '%' && at + 1 < end && strchr(",;\t", at[1]))
    return 0; /* a row of units */
  for (size_t i = 0; i < IFIT_COUNT(spreadsheet_errors); i++)
    if (ifit_begins(at, end, spreadsheet_errors[i]))
      return 0;
  for (const char sign = *at; at < end && *at == sign;)
    at++;
  while (at < end && *at == ' ')
    at++;
  return (size_t)(at - line);
}
