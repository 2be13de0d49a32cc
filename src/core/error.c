#include "core/error.h"

#include <stdio.h>
#include <string.h>

void ifit_tidy_message(char *message) {
  for (char *c = message; *c; c++) {
    const unsigned char byte = (unsigned char)*c;
    size_t length = 1;
    while (byte >= 0xc0 && (c[length] & 0xc0) == 0x80)
      length++;
    const bool cut = length < (byte >= 0xf0 ? 4U : byte >= 0xe0 ? 3U : byte >= 0xc0 ? 2U : 1U);
    if (cut && (!c[length] || c[length] == '"'))
      memset(c, '.', length);
    else if (byte < ' ' || byte == 0x7f)
      *c = ' ';
  }
}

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
  ifit_tidy_message(error->message);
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
