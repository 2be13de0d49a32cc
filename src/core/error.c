#include "core/error.h"

#include <stdio.h>
#include <string.h>

/* Messages quote input, whose control characters must not reach a terminal. */
IFIT_PRINTF(3, 0)
static void store(ifit_error *error, bool keeps_message, const char *format, va_list arguments) {
  char text[sizeof error->message];
  if (ifit_format_into(text, sizeof text, format, arguments) < 0)
    snprintf(text, sizeof text, "out of memory");
  const size_t length = strlen(text);
  /* What does not fit is cut off. */
  if (keeps_message && length + 2 < sizeof text)
    snprintf(text + length, sizeof text - length, ": %.*s", (int)(sizeof text - length - 3),
             error->message);
  memcpy(error->message, text, strlen(text) + 1);
  for (char *c = error->message; *c; c++)
    if ((unsigned char)*c < ' ' || *c == 0x7f)
      *c = ' ';
}

void ifit_error_set(ifit_error *error, ifit_status status, const char *format, ...) {
  if (!error)
    return;
  va_list arguments;
  va_start(arguments, format);
  error->status = status;
  store(error, false, format, arguments);
  va_end(arguments);
}

void ifit_error_prefix(ifit_error *error, const char *format, ...) {
  if (!error)
    return;
  va_list arguments;
  va_start(arguments, format);
  store(error, true, format, arguments);
  va_end(arguments);
}
