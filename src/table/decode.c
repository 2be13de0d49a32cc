#include "table/decode.h"

#include "core/words.h"

#include <errno.h>
#include <stdint.h>

#define REPLACEMENT "\xef\xbf\xbd"

static bool fill(ifit_decoder *decoder, ifit_error *error) {
  decoder->held +=
      fread(decoder->raw + decoder->held, 1, sizeof decoder->raw - decoder->held, decoder->file);
  return !ferror(decoder->file) || ifit_fail(error, "reading failed: %s", strerror(errno));
}

static void consume(ifit_decoder *decoder, size_t count) {
  decoder->held -= count;
  memmove(decoder->raw, decoder->raw + count, decoder->held);
}

/* UTF-16 without a byte-order mark: numbers are ASCII, so every other byte is zero. */
static const char *unmarked_encoding(const char *bytes, size_t count) {
  size_t zeros[2] = {0, 0};
  count = count < 4096 ? count : 4096;
  for (size_t i = 0; i < count; i++)
    zeros[i % 2] += bytes[i] == 0;
  if (3 * zeros[1] > count && 8 * zeros[0] < zeros[1])
    return "UTF-16LE";
  return 3 * zeros[0] > count && 8 * zeros[1] < zeros[0] ? "UTF-16BE" : NULL;
}

static const char *take_byte_order_mark(ifit_decoder *decoder) {
  static const struct {
    const char *bytes, *encoding;
    size_t count;
  } marks[] = {{"\xef\xbb\xbf", "UTF-8", 3},
               {"\xff\xfe\0\0", "UTF-32LE", 4},
               {"\0\0\xfe\xff", "UTF-32BE", 4},
               {"\xff\xfe", "UTF-16LE", 2},
               {"\xfe\xff", "UTF-16BE", 2}};
  for (size_t i = 0; i < IFIT_COUNT(marks); i++)
    if (decoder->held >= marks[i].count && !memcmp(decoder->raw, marks[i].bytes, marks[i].count)) {
      consume(decoder, marks[i].count);
      return marks[i].encoding;
    }
  return NULL;
}

bool ifit_decoder_start(ifit_decoder *decoder, const char *encoding, ifit_error *error) {
  if (!fill(decoder, error))
    return false;
  const char *marked = take_byte_order_mark(decoder);
  encoding = marked ? marked : encoding ? encoding : unmarked_encoding(decoder->raw, decoder->held);
  decoder->encoding = encoding ? encoding : "UTF-8";
  if (strcmp(decoder->encoding, "UTF-8") == 0)
    return true;
  decoder->converter = iconv_open("UTF-8", decoder->encoding);
  decoder->converting = (intptr_t)decoder->converter != -1;
  return decoder->converting ||
         ifit_reject(error,
                     "this system cannot read the encoding \"%.60s\"; give --encoding a name from "
                     "`iconv -l`, or save the file as UTF-8",
                     decoder->encoding);
}

void ifit_decoder_stop(ifit_decoder *decoder) {
  if (decoder->converting)
    iconv_close(decoder->converter);
  decoder->converting = false;
}

/* Returns the bytes used. A character that the block cuts in two waits for the next. */
static size_t convert(ifit_decoder *decoder, bool last, ifit_text *text) {
  const size_t width = strncmp(decoder->encoding, "UTF-16", 6) == 0   ? 2
                       : strncmp(decoder->encoding, "UTF-32", 6) == 0 ? 4
                                                                      : 1;
  char *in = decoder->raw;
  for (size_t left = decoder->held; left > 0;) {
    char block[4096], *out = block;
    size_t room = sizeof block;
    const int fault = iconv(decoder->converter, &in, &left, &out, &room) == (size_t)-1 ? errno : 0;
    ifit_text_append(text, block, sizeof block - room);
    if (fault == EINVAL && !last)
      break;
    if (fault && fault != E2BIG) {
      const size_t skip = left < width ? left : width;
      ifit_text_add(text, REPLACEMENT);
      in += skip, left -= skip;
    }
  }
  return (size_t)(in - decoder->raw);
}

/* The length of the UTF-8 sequence at `at`, or 0. */
static size_t sequence_length(const unsigned char *at, size_t left) {
  const size_t length = *at < 0xc2 || *at > 0xf4 ? 0 : *at < 0xe0 ? 2 : *at < 0xf0 ? 3 : 4;
  for (size_t i = 1; i < length; i++)
    if (i >= left || (at[i] & 0xc0) != 0x80)
      return 0;
  return length;
}

static void add_windows_1252(ifit_text *text, unsigned char byte) {
  static const char *const extras[32] = {"€", "",  "‚", "ƒ", "„", "…", "†", "‡", "ˆ", "‰", "Š",
                                         "‹", "Œ", "",  "Ž", "",  "",  "‘", "’", "“", "”", "•",
                                         "–", "—", "˜", "™", "š", "›", "œ", "",  "ž", "Ÿ"};
  const char latin[] = {(char)(0xc0 | byte >> 6), (char)(0x80 | (byte & 0x3f)), '\0'};
  const char *character = byte >= 0xa0 ? latin : extras[byte - 0x80];
  ifit_text_add(text, *character ? character : REPLACEMENT);
}

static bool is_ascii(const char *bytes, size_t count) {
  unsigned char bits = 0;
  for (size_t i = 0; i < count; i++)
    bits |= (unsigned char)bytes[i];
  return bits < 0x80;
}

/* Keeps what is UTF-8 and takes any other byte for Windows-1252. In another encoding that garbles
 * the words, but digits and delimiters are ASCII in all of them. */
static size_t repair(ifit_decoder *decoder, bool last, ifit_text *text) {
  const unsigned char *bytes = (const unsigned char *)decoder->raw;
  size_t at = is_ascii(decoder->raw, decoder->held) ? decoder->held : 0, copied = 0;
  while (at < decoder->held && (last || decoder->held - at >= 4)) {
    const size_t length = bytes[at] < 0x80 ? 1 : sequence_length(bytes + at, decoder->held - at);
    if (length == 0) {
      ifit_text_append(text, decoder->raw + copied, at - copied);
      add_windows_1252(text, bytes[at]);
      decoder->encoding = "Windows-1252";
      copied = at + 1;
    }
    at += length ? length : 1;
  }
  ifit_text_append(text, decoder->raw + copied, at - copied);
  return at;
}

bool ifit_decoder_read(ifit_decoder *decoder, ifit_text *text, ifit_error *error) {
  if (!fill(decoder, error))
    return false;
  decoder->ended = decoder->held < sizeof decoder->raw;
  consume(decoder, decoder->converting ? convert(decoder, decoder->ended, text)
                                       : repair(decoder, decoder->ended, text));
  ifit_text_append(text, "", 0);
  return !text->failed || ifit_no_memory(error);
}
