#include "core/text.h"

#include <stdlib.h>
#include <string.h>

static bool reserve(ifit_text *text, size_t extra) {
  if (text->failed)
    return false;
  if (text->data && text->length + extra < text->capacity)
    return true;
  const size_t capacity = 2 * text->capacity + extra + 128;
  char *grown = realloc(text->data, capacity);
  if (!grown) {
    text->failed = true;
    return false;
  }
  grown[text->length] = '\0';
  text->data = grown;
  text->capacity = capacity;
  return true;
}

void ifit_text_append(ifit_text *text, const char *bytes, size_t count) {
  if (!reserve(text, count))
    return;
  memcpy(text->data + text->length, bytes, count);
  text->length += count;
  text->data[text->length] = '\0';
}

void ifit_text_add(ifit_text *text, const char *string) {
  ifit_text_append(text, string, strlen(string));
}

void ifit_text_vprintf(ifit_text *text, const char *format, va_list arguments) {
  size_t needed = 64;
  while (reserve(text, needed)) {
    const size_t room = text->capacity - text->length;
    const int written = ifit_format_into(text->data + text->length, room, format, arguments);
    text->failed = written < 0;
    needed = (size_t)written;
    if (needed < room) {
      text->length += needed;
      break;
    }
  }
}

void ifit_text_printf(ifit_text *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  ifit_text_vprintf(text, format, arguments);
  va_end(arguments);
}

void ifit_text_join(ifit_text *text, const char *separator, const char *item) {
  if (text->length > 0)
    ifit_text_add(text, separator);
  ifit_text_add(text, item);
}

const char *ifit_text_view(const ifit_text *text) {
  return text->data && !text->failed ? text->data : "";
}

void ifit_text_drain(ifit_text *text) {
  if (!text->stream || !text->data || text->failed)
    return;
  (void)fwrite(text->data, 1, text->length, text->stream);
  text->data[text->length = 0] = '\0';
}

char *ifit_text_finish(ifit_text *text, ifit_error *error) {
  if (!reserve(text, 0)) {
    ifit_text_free(text);
    (void)ifit_no_memory(error);
    return NULL;
  }
  char *string = text->data;
  *text = (ifit_text){0};
  return string;
}

void ifit_text_free(ifit_text *text) {
  free(text->data);
  *text = (ifit_text){0};
}
