#include "core/escape.h"

#include <math.h>
#include <string.h>

/* The length of the well-formed UTF-8 character at `s`, or 0 (Unicode, table 3-7). */
static size_t character_length(const unsigned char *s) {
  if (s[0] < 0x80)
    return 1;
  if (s[0] < 0xc2 || s[0] > 0xf4)
    return 0;
  const size_t length = s[0] < 0xe0 ? 2 : s[0] < 0xf0 ? 3 : 4;
  const unsigned low = s[0] == 0xe0 ? 0xa0 : s[0] == 0xf0 ? 0x90 : 0x80;
  const unsigned high = s[0] == 0xed ? 0x9f : s[0] == 0xf4 ? 0x8f : 0xbf;
  if (s[1] < low || s[1] > high)
    return 0;
  for (size_t i = 2; i < length; i++)
    if ((s[i] & 0xc0) != 0x80)
      return 0;
  return length;
}

/* Copies `string`, putting `replace(c)` for each ASCII character where that is not NULL. */
static void add_replacing(ifit_text *text, const char *string, const char *(*replace)(char)) {
  while (*string) {
    const size_t length = character_length((const unsigned char *)string);
    const char *other = length == 0 ? "\xef\xbf\xbd" : length == 1 ? replace(*string) : NULL;
    if (other)
      ifit_text_add(text, other);
    else
      ifit_text_append(text, string, length);
    string += length ? length : 1;
  }
}

static const char *for_json(char c) {
  (void)c;
  return NULL;
}

static const char *for_terminal(char c) {
  return c < ' ' || c == 0x7f ? " " : NULL;
}

static const char *for_markup(char c) {
  switch (c) {
  case '&':
    return "&amp;";
  case '<':
    return "&lt;";
  case '>':
    return "&gt;";
  case '"':
    return "&quot;";
  case '\'':
    return "&#39;";
  default:
    return for_terminal(c);
  }
}

static const char *for_csv(char c) {
  return c == '"' ? "\"\"" : for_terminal(c);
}

void ifit_text_plain(ifit_text *text, const char *string) {
  add_replacing(text, string, for_terminal);
}

void ifit_text_markup(ifit_text *text, const char *string) {
  add_replacing(text, string, for_markup);
}

void ifit_text_csv(ifit_text *text, const char *string) {
  const char first = string[strspn(string, " \t\r\n")];
  const bool formula = first && strchr("=+-@", first);
  const bool quoted = formula || strpbrk(string, ",;\"");
  ifit_text_add(text, formula ? "\"'" : quoted ? "\"" : "");
  add_replacing(text, string, for_csv);
  ifit_text_add(text, quoted ? "\"" : "");
}

json_t *ifit_json_string(const char *string) {
  ifit_text text = {0};
  add_replacing(&text, string, for_json);
  json_t *json = text.failed ? NULL : json_string(ifit_text_view(&text));
  ifit_text_free(&text);
  return json;
}

json_t *ifit_json_number(double value) {
  return isfinite(value) ? json_real(value) : json_null();
}
