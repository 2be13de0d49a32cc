#include "table/formats/delimited.h"

#include "core/words.h"
#include "table/layout/reader.h"
#include "table/limits.h"
#include "table/messages.h"
#include "table/row.h"
#include "table/skips.h"
#include "table/text/decode.h"
#include "table/text/dialect.h"
#include "table/text/split.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
  SAMPLE_BYTES = 1 << 18, /* from which the delimiter is chosen */
  QUOTED_BYTES = 60,
};

typedef struct {
  ifit_reader *reader;
  ifit_decoder decoder;
  ifit_splitter splitter;
  ifit_text text; /* decoded, and not yet cut into lines */
  size_t line;    /* the last one taken */
  size_t record_line, record_bytes;
} stream;

static bool reject_open_quote(const stream *s, const char *cell, ifit_error *error) {
  const int shown = (int)strcspn(cell, "\n");
  return ifit_table_reject(s->reader->table, s->record_line, NULL, error,
                           "the quote before \"%.*s\" is never closed; close it or remove it",
                           shown < QUOTED_BYTES ? shown : QUOTED_BYTES, cell);
}

static bool reject_unclosed(stream *s, ifit_error *error) {
  ifit_split_close(&s->splitter);
  const ifit_record record = ifit_row_record(&s->splitter.row, s->record_line);
  return reject_open_quote(s, ifit_record_text(&record, record.count - 1), error);
}

/* A stray quote that a later one happens to close leaves whole rows inside one cell. */
static bool holds_rows(const char *text, char delimiter) {
  const char separators[] = {delimiter, '\n', '"', '\0'};
  size_t numbers = 0;
  for (const char *at = text; *at && numbers < 2;) {
    const size_t length = strcspn(at, separators);
    numbers += length > 0 && strspn(at, "0123456789+-.,eE ") >= length &&
               strcspn(at, "0123456789") < length;
    at += length + (at[length] != '\0');
  }
  return numbers >= 2;
}

static bool check_long_cells(stream *s, ifit_error *error) {
  const ifit_record record = ifit_row_record(&s->splitter.row, s->record_line);
  for (size_t i = 0; i < record.count; i++)
    if (strchr(record.cells[i].text, '\n') &&
        holds_rows(record.cells[i].text, s->splitter.delimiter))
      return reject_open_quote(s, record.cells[i].text, error);
  return true;
}

static bool take_line(stream *s, const char *line, size_t length, ifit_error *error) {
  size_t sign = 0;
  if (!s->splitter.open) {
    if (!ifit_reader_wants(s->reader, s->line))
      return true;
    if (s->line == 1 && ifit_declared_delimiter(line, length)) {
      ifit_table_skip(s->reader->table, IFIT_SKIP_PREAMBLE, 1, NULL);
      return true;
    }
    s->record_line = s->line;
    s->record_bytes = 0;
    sign = ifit_is_digit(*line) ? 0 : ifit_comment_sign(line, length);
  }
  ifit_split_line(&s->splitter, line + sign, length - sign);
  if (sign)
    ifit_split_close(&s->splitter);
  s->record_bytes += length + 1;
  if (s->splitter.open)
    return s->record_bytes <= IFIT_LONGEST_LINE || reject_unclosed(s, error);
  if (s->record_line != s->line && !check_long_cells(s, error))
    return false;
  return ifit_reader_add(s->reader, &s->splitter.row, s->record_line, sign > 0, error);
}

static bool reject_binary(const stream *s, size_t line, ifit_error *error) {
  return ifit_table_reject(s->reader->table, line, NULL, error,
                           "a zero byte, so this is not text; export the data as CSV or .xlsx");
}

static bool check_line(const stream *s, const char *line, size_t length, ifit_error *error) {
  if (length > IFIT_LONGEST_LINE)
    return ifit_table_reject(s->reader->table, s->line + 1, NULL, error,
                             "the line is longer than 1 MiB; write one measurement a line");
  if (!line[length] && line + length < s->text.data + s->text.length)
    return reject_binary(s, s->line + 1, error);
  if (s->line == IFIT_MOST_LINES)
    return ifit_table_reject(s->reader->table, 0, NULL, error,
                             "more than %d million lines; split the file",
                             IFIT_MOST_LINES / 1000000);
  return true;
}

/* Takes the complete lines of the text, and leaves the rest in it. */
static bool take_lines(stream *s, ifit_error *error) {
  const char *at = s->text.data, *const end = at + s->text.length;
  while (at < end) {
    const size_t length = strcspn(at, "\r\n");
    if (!check_line(s, at, length, error))
      return false;
    if (!s->decoder.ended && at + length + 2 >= end)
      break; /* more of it, or the LF of its CR LF, may be to come */
    s->line++;
    if (!take_line(s, at, length, error))
      return false;
    at = ifit_next_line(at + length);
  }
  s->text.length = (size_t)(end - at);
  memmove(s->text.data, at, s->text.length + 1);
  return true;
}

static bool read_block(stream *s, ifit_error *error) {
  if (!ifit_decoder_read(&s->decoder, &s->text, error))
    return ifit_fail_at(error, "%.300s", s->reader->table->name);
  if (s->decoder.ended && s->text.length > 0 && s->text.data[s->text.length - 1] == '\x1a')
    s->text.data[--s->text.length] = '\0'; /* the end-of-file mark of DOS */
  return true;
}

static size_t count_byte(const char *bytes, size_t count, char wanted) {
  size_t found = 0;
  for (size_t i = 0; i < count; i++)
    found += bytes[i] == wanted;
  return found;
}

/* Counts the lines of a file that looks too long, so as to refuse it before it fills the memory. */
static bool check_length(const stream *s, size_t size, ifit_error *error) {
  if (s->decoder.ended || !s->decoder.utf8 || s->reader->settings->file.limits_lines)
    return true;
  const char end = strchr(s->text.data, '\n') ? '\n' : '\r';
  const size_t sampled = count_byte(s->text.data, s->text.length, end);
  const double estimated_lines = (double)sampled / (double)s->text.length * (double)size;
  if (estimated_lines < IFIT_MOST_ROWS / 2.0) /* later lines may be shorter than the sample's */
    return true;
  char block[1 << 15];
  size_t lines = 0;
  bool filled = false; /* the line has a digit */
  ssize_t count = 0;
  for (off_t at = 0; (count = pread(fileno(s->decoder.file), block, sizeof block, at)) > 0;
       at += count) {
    for (ssize_t i = 0; i < count; i++) {
      lines += filled & (block[i] == end);
      filled = (filled | ifit_is_digit(block[i])) & (block[i] != end);
    }
    if (lines > IFIT_MOST_ROWS + IFIT_HEAD_RECORDS)
      return ifit_table_reject(s->reader->table, 0, NULL, error,
                               "more than %d million rows; read a part with --lines FIRST:LAST",
                               IFIT_MOST_ROWS / 1000000);
  }
  return true;
}

/* Reads the start of the file, and finds the dialect in it. */
static bool start(stream *s, size_t size, ifit_error *error) {

  if (!ifit_decoder_start(&s->decoder, s->reader->settings->file.encoding, error))
    return ifit_fail_at(error, "%.300s", s->reader->table->name);
  do
    if (!read_block(s, error))
      return false;
  while (!s->decoder.ended && s->text.length < SAMPLE_BYTES);
  const size_t readable = strlen(s->text.data);
  if (readable < s->text.length)
    return reject_binary(s, count_byte(s->text.data, readable, '\n') + 1, error);
  return check_length(s, size, error) &&
         ifit_choose_dialect(s->reader, s->text.data, &s->splitter, error);
}

static bool read_all(stream *s, size_t size, ifit_error *error) {
  if (!start(s, size, error) || !take_lines(s, error))
    return false;
  while (!s->decoder.ended)
    if (!read_block(s, error) || !take_lines(s, error))
      return false;
  ifit_table *table = s->reader->table;
  table->encoding = ifit_arena_printf(&table->arena, "%s", s->decoder.encoding);
  return !s->splitter.open || reject_unclosed(s, error);
}

bool ifit_stream_text(const ifit_data_file *file, ifit_reader *reader, ifit_error *error) {
  stream *s = calloc(1, sizeof *s);
  if (!s)
    return ifit_no_memory(error);
  s->decoder.file = file->stream;
  s->reader = reader;
  const bool done = read_all(s, file->size, error);
  ifit_decoder_stop(&s->decoder);
  ifit_splitter_stop(&s->splitter);
  ifit_text_free(&s->text);
  free(s);
  return done;
}

static ifit_table *read_text(const ifit_data_file *file, const ifit_table_settings *settings,
                             ifit_error *error) {
  ifit_reader *reader = ifit_reader_new(file->path, settings, error);
  ifit_table *table =
      reader && ifit_stream_text(file, reader, error) ? ifit_reader_finish(reader, error) : NULL;
  ifit_reader_free(reader);
  return table;
}

const ifit_file_format ifit_delimited_format = {.read = read_text};
