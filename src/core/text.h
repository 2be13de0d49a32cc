/* A growing string. A failed allocation sticks, so a writer checks once, at the end. */
#ifndef IFIT_CORE_TEXT_H
#define IFIT_CORE_TEXT_H

#include "core/error.h"

#include <stdarg.h>
#include <stdio.h>

/* Starts as {0}. `data` is NULL until something is added, then always terminated. */
typedef struct {
  char *data;
  size_t length, capacity;
  bool failed;
  FILE *stream; /* for ifit_text_drain, or NULL */
} ifit_text;

void ifit_text_append(ifit_text *text, const char *bytes, size_t count);
void ifit_text_add(ifit_text *text, const char *string);

/* These format as in the C locale, whatever the caller's is. */
void ifit_text_printf(ifit_text *text, const char *format, ...) IFIT_PRINTF(2, 3);
void ifit_text_vprintf(ifit_text *text, const char *format, va_list arguments) IFIT_PRINTF(2, 0);

/* Adds `item`, after `separator` unless it is the first thing in the text. */
void ifit_text_join(ifit_text *text, const char *separator, const char *item);

/* What has been written so far; never NULL. */
const char *ifit_text_view(const ifit_text *text);

/* Moves what has been written to the text's stream, if it has one. The writer of a long list calls
 * this between items, so that the list need never be held whole. */
void ifit_text_drain(ifit_text *text);

/* Hands the string to the caller, who frees it. NULL, with an error, if memory ran out. */
char *ifit_text_finish(ifit_text *text, ifit_error *error);

void ifit_text_free(ifit_text *text);

#endif
