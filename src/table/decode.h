/* The bytes of a text file, in any encoding, as UTF-8. */
#ifndef IFIT_TABLE_DECODE_H
#define IFIT_TABLE_DECODE_H

#include "core/text.h"

#include <iconv.h>
#include <stdio.h>

/* Starts as {.file = ...}. */
typedef struct {
  FILE *file;
  const char *encoding; /* what it has turned out to be so far */
  bool converting, ended;
  iconv_t converter;
  size_t held; /* bytes that wait in `raw` */
  char raw[1 << 16];
} ifit_decoder;

/* `encoding` is the user's, or NULL. */
bool ifit_decoder_start(ifit_decoder *decoder, const char *encoding, ifit_error *error);

/* Adds the next block to `text`, and sets `ended` with the last. */
bool ifit_decoder_read(ifit_decoder *decoder, ifit_text *text, ifit_error *error);

void ifit_decoder_stop(ifit_decoder *decoder);

#endif
