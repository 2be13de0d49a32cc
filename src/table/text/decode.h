/* The bytes of a text file as UTF-8, converted and checked by iconv.
 *
 * An encoding that the user gives always holds. Otherwise a byte-order mark names it, or the zero
 * bytes of UTF-16 do, or it is UTF-8. In that last case alone, a byte that is not UTF-8 is taken
 * for Windows-1252, in which many instruments write µ and °. That garbles the words of other
 * encodings, but not their numbers. Any other invalid byte becomes U+FFFD. */
#ifndef IFIT_TABLE_TEXT_DECODE_H
#define IFIT_TABLE_TEXT_DECODE_H

#include "core/text.h"

#include <iconv.h>
#include <stdio.h>

/* Starts as {.file = ...}. */
typedef struct {
  FILE *file;
  const char *encoding; /* what it has turned out to be so far */
  bool given, utf8;     /* the user named it; it began as UTF-8 */
  bool begun, ended;
  iconv_t converter, fallback; /* NULL until they are open */
  size_t held;                 /* bytes that wait in `raw` */
  char raw[1 << 16];
} ifit_decoder;

/* `encoding` is the user's, or NULL. */
bool ifit_decoder_start(ifit_decoder *decoder, const char *encoding, ifit_error *error);

/* Adds the next block to `text`, and sets `ended` with the last. */
bool ifit_decoder_read(ifit_decoder *decoder, ifit_text *text, ifit_error *error);

void ifit_decoder_stop(ifit_decoder *decoder);

#endif
