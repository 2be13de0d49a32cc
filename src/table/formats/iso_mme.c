/* One channel of a crash test in ISO-MME (ISO/TS 13499): lines of "name : value", then one sample a
 * line. */
#include "core/words.h"
#include "table/formats/delimited.h"
#include "table/layout/reader.h"
#include "table/messages.h"
#include "table/text/decode.h"
#include "table/text/delimiters.h"
#include "table/text/split.h"

#include <math.h>
#include <stdlib.h>

enum { CODE, NAME, UNIT, REFERENCE, START, STEP, COUNT, KEY_COUNT };

/* As ifit_squash leaves them. */
static const char *const keys[KEY_COUNT] = {
    [CODE] = "channelcode",           [NAME] = "nameofthechannel",   [UNIT] = "unit",
    [REFERENCE] = "referencechannel", [START] = "timeoffirstsample", [STEP] = "samplinginterval",
    [COUNT] = "numberofsamples"};

typedef struct {
  const char *value[KEY_COUNT]; /* "" if it is not given */
  size_t line[KEY_COUNT], lines;
} channel_header;

static bool key_of(const char *line, char *key) {
  const size_t length = strcspn(line, ":\r\n");
  ifit_squash(line, length, key);
  return line[length] == ':';
}

static bool begins_with_any(const ifit_data_file *file, const char *names) {
  const char *start = file->start + (ifit_file_starts_with(file, "\xef\xbb\xbf") ? 3 : 0);
  char key[IFIT_KEY_SIZE];
  return key_of(start, key) && ifit_word_in(names, key, strlen(key));
}

static void take_lines(const char *at, channel_header *header, ifit_arena *arena) {
  for (size_t line = 1; *at; line++) {
    const size_t length = strcspn(at, "\r\n"), colon = strcspn(at, ":\r\n");
    char key[IFIT_KEY_SIZE];
    if (key_of(at, key))
      header->lines = line;
    else if (*key && !ifit_is_letter(*at))
      return; /* the first sample */
    for (size_t i = 0; i < KEY_COUNT && colon < length; i++) {
      if (strcmp(key, keys[i]) != 0)
        continue;
      const char *value = ifit_arena_trimmed(arena, at + colon + 1, length - colon - 1);
      header->value[i] = value && strcmp(value, "NOVALUE") != 0 ? value : "";
      header->line[i] = line;
    }
    at = ifit_next_line(at + length);
  }
}

/* The header lies within the decoder's first block. */
static bool read_header(const ifit_data_file *file, ifit_reader *reader, channel_header *header,
                        ifit_error *error) {
  for (size_t i = 0; i < KEY_COUNT; i++)
    header->value[i] = "";
  ifit_decoder decoder = {.file = file->stream};
  ifit_text text = {0};
  const bool read = ifit_decoder_start(&decoder, reader->settings->file.encoding, error) &&
                    ifit_decoder_read(&decoder, &text, error);
  if (read)
    take_lines(text.data, header, &reader->table->arena);
  ifit_decoder_stop(&decoder);
  ifit_text_free(&text);
  reader->preamble_lines = header->lines;
  return (read && fseek(file->stream, 0, SEEK_SET) == 0) ||
         ifit_fail_at(error, "%.300s", file->path);
}

/* Leaves `value` as it is if the header does not give it. */
static bool take_number(const ifit_table *table, const channel_header *header, int key,
                        double *value, ifit_error *error) {
  const ifit_cell cell = {header->value[key], strlen(header->value[key])};
  const ifit_parsed_cell parsed = ifit_cell_read(&cell, 0, NULL);
  if (parsed.kind == IFIT_CELL_EMPTY)
    return true;
  *value = parsed.value;
  return (parsed.kind == IFIT_CELL_NUMBER && !parsed.unit && (key == START || *value > 0)) ||
         ifit_table_reject(table, header->line[key], NULL, error,
                           "\"%.60s\" is not a %snumber; correct it", cell.text,
                           key == START ? "" : "positive ");
}

static bool take_sampling(ifit_reader *reader, const channel_header *header, ifit_error *error) {
  const ifit_table *table = reader->table;
  double count = NAN;
  reader->time_base = (ifit_time_base){.line = header->line[STEP]};
  if (!take_number(table, header, START, &reader->time_base.start, error) ||
      !take_number(table, header, STEP, &reader->time_base.step, error) ||
      !take_number(table, header, COUNT, &count, error))
    return false;
  if (!isnan(count) && count != (double)table->rows && !reader->settings->file.limits_lines)
    return ifit_table_reject(table, header->line[COUNT], NULL, error,
                             "the channel states %.9g samples and holds %zu, so it is damaged or "
                             "cut short; fetch it again",
                             count, table->rows);
  const bool timed = reader->time_base.step > 0 && ifit_lower(*header->value[REFERENCE]) != 'e';
  return timed || reader->settings->time_step.setting ||
         ifit_table_reject(table, header->line[REFERENCE], NULL, error,
                           "the channel gives no sampling interval of its own; give --time-step");
}

/* The 13th and 14th characters of a channel's code tell what it measures. */
static void name_field(ifit_table *table, const channel_header *header) {
  static const char *const quantities[][2] = {
      {"AC", "acceleration"}, {"FO", "force"}, {"DS", "displacement"}, {"TI", "time"}};
  enum { DIMENSION_PLACE = 12 };
  const char *code = header->value[CODE], *name = *header->value[NAME] ? header->value[NAME] : code;
  ifit_field *field = table->fields;
  field->header = name;
  field->label = ifit_label_read(name);
  for (size_t i = 0; i < IFIT_COUNT(quantities) && strlen(code) > DIMENSION_PLACE; i++)
    if (strncmp(code + DIMENSION_PLACE, quantities[i][0], 2) == 0)
      field->label.term = ifit_term_find(quantities[i][1]);
  ifit_label_read_unit(header->value[UNIT], field->label.unit);
  table->has_header = true;
  table->header_line = header->line[*header->value[NAME] ? NAME : CODE];
  table->units_line = header->line[UNIT];
}

static ifit_table *read_channel(const ifit_data_file *file, const ifit_table_settings *given,
                                ifit_error *error) {
  ifit_table_settings settings = *given;
  settings.file.no_header = true;
  settings.file.header_line = 0;
  settings.file.delimiter = IFIT_NO_DELIMITER;
  ifit_reader *reader = ifit_reader_new(file->path, &settings, error);
  channel_header header = {0};
  ifit_table *table = NULL;
  if (reader && read_header(file, reader, &header, error) &&
      ifit_stream_text(file, reader, error) && ifit_reader_flush(reader, error) &&
      take_sampling(reader, &header, error)) {
    /* Where --lines leaves samples out, the rest keep their times. */
    if (settings.file.limits_lines && settings.file.first_line > header.lines)
      reader->time_base.start +=
          (double)(settings.file.first_line - header.lines - 1) * reader->time_base.step;
    name_field(reader->table, &header);
    table = ifit_reader_finish(reader, error);
  }
  ifit_reader_free(reader);
  return table;
}

static bool is_channel(const ifit_data_file *file) {
  return begins_with_any(file, "testobjectnumber nameofthechannel channelcode "
                               "laboratorychannelcode customerchannelcode");
}

static bool is_index(const ifit_data_file *file) {
  return begins_with_any(file, "dataformateditionnumber instrumentationstandard");
}

const ifit_file_format ifit_iso_mme_format = {.recognises = is_channel, .read = read_channel};
const ifit_file_format ifit_iso_mme_index_format = {
    .recognises = is_index,
    .refusal = "the description of an ISO-MME test; name one of the numbered files in its folder "
               "Channel"};
