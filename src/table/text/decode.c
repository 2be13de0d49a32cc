#include "table/text/decode.h"

#include "core/words.h"

#include <errno.h>
#include <stdint.h>
#include <string.h>
#include <strings.h>

static const char replacement[] = "\xef\xbf\xbd", byte_order_mark[] = "\xef\xbb\xbf";

static bool fill(ifit_decoder *decoder, ifit_error *error) {
  decoder->held +=
      fread(decoder->raw + decoder->held, 1, sizeof decoder->raw - decoder->held, decoder->file);
  return !ferror(decoder->file) || ifit_fail(error, "reading failed: %s", strerror(errno));
}

/* In UTF-16 every other byte of a number is zero. Two thirds of the characters must show that, and
 * hardly any the opposite, which tells it from a binary file. */
static bool is_utf16(const char *bytes, size_t count, size_t high_byte) {
  enum { SAMPLE_BYTES = 4096, HARDLY_ANY = 8 };
  size_t zeros[2] = {0, 0};
  count = count < SAMPLE_BYTES ? count : SAMPLE_BYTES;
  for (size_t i = 0; i < count; i++)
    zeros[i % 2] += bytes[i] == 0;
  return 3 * zeros[high_byte] > count && HARDLY_ANY * zeros[1 - high_byte] < zeros[high_byte];
}

static const char *evident_encoding(const char *bytes, size_t count) {
  static const struct {
    const char *bytes, *encoding;
    size_t count;
  } marks[] = {{"\xff\xfe\0\0", "UTF-32LE", 4},
               {"\0\0\xfe\xff", "UTF-32BE", 4},
               {"\xff\xfe", "UTF-16LE", 2},
               {"\xfe\xff", "UTF-16BE", 2}};
  for (size_t i = 0; i < IFIT_COUNT(marks); i++)
    if (count >= marks[i].count && memcmp(bytes, marks[i].bytes, marks[i].count) == 0)
      return marks[i].encoding;
  if (is_utf16(bytes, count, 1))
    return "UTF-16LE";
  return is_utf16(bytes, count, 0) ? "UTF-16BE" : "UTF-8";
}

static bool open_converter(iconv_t *converter, const char *encoding, ifit_error *error) {
  iconv_t opened = iconv_open("UTF-8", encoding);
  if ((intptr_t)opened == -1)
    return ifit_reject(
        error,
        "this system cannot read the encoding \"%.60s\"; give --encoding a name from "
        "`iconv -l`, or save the file as UTF-8",
        encoding);
  *converter = opened;
  return true;
}

bool ifit_decoder_start(ifit_decoder *decoder, const char *encoding, ifit_error *error) {
  if (!fill(decoder, error))
    return false;
  decoder->given = encoding != NULL;
  decoder->encoding = encoding ? encoding : evident_encoding(decoder->raw, decoder->held);
  decoder->utf8 = strcmp(decoder->encoding, "UTF-8") == 0;
  return open_converter(&decoder->converter, decoder->encoding, error);
}

void ifit_decoder_stop(ifit_decoder *decoder) {
  if (decoder->converter)
    iconv_close(decoder->converter);
  if (decoder->fallback)
    iconv_close(decoder->fallback);
  decoder->converter = decoder->fallback = NULL;
}

/* Converts as much as it can. Returns 0, EILSEQ at an invalid character, or EINVAL at one that is
 * cut short. */
static int convert(iconv_t converter, char **in, size_t *left, ifit_text *text) {
  int fault = 0;
  do {
    char block[1 << 14], *out = block;
    size_t room = sizeof block;
    fault = iconv(converter, in, left, &out, &room) == (size_t)-1 ? errno : 0;
    ifit_text_append(text, block, sizeof block - room);
  } while (fault == E2BIG);
  return fault;
}

static size_t code_unit_size(const char *encoding) {
  if (strncasecmp(encoding, "UTF-32", strlen("UTF-32")) == 0)
    return 4;
  return strncasecmp(encoding, "UTF-16", strlen("UTF-16")) == 0 ? 2 : 1;
}

static bool add_invalid_unit(ifit_decoder *decoder, char *unit, ifit_text *text,
                             ifit_error *error) {
  if (decoder->given || !decoder->utf8) {
    ifit_text_add(text, replacement);
    return true;
  }
  decoder->encoding = "Windows-1252";
  if (!decoder->fallback && !open_converter(&decoder->fallback, decoder->encoding, error))
    return false;
  size_t one = 1;
  if (convert(decoder->fallback, &unit, &one, text) != 0)
    ifit_text_add(text, replacement);
  return true;
}

/* A character that the block cuts in two is held for the next. */
static bool convert_block(ifit_decoder *decoder, ifit_text *text, ifit_error *error) {
  char *in = decoder->raw;
  while (decoder->held > 0) {
    const int fault = convert(decoder->converter, &in, &decoder->held, text);
    if (fault == 0 || (fault == EINVAL && !decoder->ended))
      break;
    if (!add_invalid_unit(decoder, in, text, error))
      return false;
    const size_t unit = code_unit_size(decoder->encoding);
    const size_t skipped = unit < decoder->held ? unit : decoder->held;
    in += skipped;
    decoder->held -= skipped;
  }
  memmove(decoder->raw, in, decoder->held);
  return true;
}

static bool is_ascii(const char *bytes, size_t count) {
  unsigned char bits = 0;
  for (size_t i = 0; i < count; i++)
    bits |= (unsigned char)bytes[i];
  return bits < 0x80;
}

static void drop_byte_order_mark(ifit_text *text) {
  const size_t mark = ifit_begins(text->data, text->data + text->length, byte_order_mark);
  text->length -= mark;
  memmove(text->data, text->data + mark, text->length + 1);
}

bool ifit_decoder_read(ifit_decoder *decoder, ifit_text *text, ifit_error *error) {
  if (!fill(decoder, error))
    return false;
  decoder->ended = decoder->held < sizeof decoder->raw;
  /* Nearly every block is ASCII, and iconv would only copy it, slowly. */
  if (decoder->utf8 && is_ascii(decoder->raw, decoder->held)) {
    ifit_text_append(text, decoder->raw, decoder->held);
    decoder->held = 0;
  } else if (!convert_block(decoder, text, error)) {
    return false;
  }
  ifit_text_append(text, "", 0);
  if (text->failed)
    return ifit_no_memory(error);
  if (!decoder->begun)
    drop_byte_order_mark(text);
  decoder->begun = true;
  return true;
}
