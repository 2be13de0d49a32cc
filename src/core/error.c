#include "core/error.h"

#include "core/text.h"

#include <stdio.h>
#include <string.h>

/* Messages quote input, whose control characters must not reach a terminal. */
IFIT_PRINTF(3, 0)
static void store(ifit_error *error, bool keeps_message, const char *format, va_list arguments) {
  ifit_text text = {0};
  ifit_text_vprintf(&text, format, arguments);
  if (keeps_message)
    ifit_text_printf(&text, ": %s", error->message);
  snprintf(error->message, sizeof error->message, "%s", text.failed ? "out of memory" : text.data);
  for (char *c = error->message; *c; c++)
    if ((unsigned char)*c < ' ' || *c == 0x7f)
      *c = ' ';
  ifit_text_free(&text);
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
