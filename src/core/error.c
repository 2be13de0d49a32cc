#include "core/error.h"

#include "core/text.h"

#include <stdio.h>
#include <string.h>

/* Messages quote input, whose control characters must not reach a terminal. */
static void store(ifit_error *error, ifit_text *text) {
  snprintf(error->message, sizeof error->message, "%s",
           text->failed ? "out of memory" : text->data);
  for (char *c = error->message; *c; c++)
    if ((unsigned char)*c < ' ' || *c == 0x7f)
      *c = ' ';
  ifit_text_free(text);
}

void ifit_error_set(ifit_error *error, ifit_status status, const char *format, ...) {
  if (!error)
    return;
  ifit_text text = {0};
  va_list arguments;
  va_start(arguments, format);
  ifit_text_vprintf(&text, format, arguments);
  va_end(arguments);
  error->status = status;
  store(error, &text);
}

void ifit_error_prefix(ifit_error *error, const char *format, ...) {
  if (!error)
    return;
  ifit_text text = {0};
  va_list arguments;
  va_start(arguments, format);
  ifit_text_vprintf(&text, format, arguments);
  va_end(arguments);
  ifit_text_printf(&text, ": %s", error->message);
  store(error, &text);
}
