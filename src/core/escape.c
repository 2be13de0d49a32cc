#include "core/escape.h"

#include <math.h>
#include <string.h>

#define HARMLESS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./"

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
    /* XML forbids U+FFFE and U+FFFF. */
    const bool unfit = length == 0 || (length == 3 && strncmp(string, "\xef\xbf", 2) == 0 &&
                                       (unsigned char)string[2] >= 0xbe);
    const char *other = unfit ? "\xef\xbf\xbd" : length == 1 ? replace(*string) : NULL;
    if (other)
      ifit_text_add(text, other);
    else
      ifit_text_append(text, string, length);
    string += length ? length : 1;
  }
}

static const char *unchanged(char c) {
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

static const char *for_markup_lines(char c) {
  return c == '\n' ? NULL : for_markup(c);
}

/* `others` has an entry for each character of `special`. */
static const char *look_up(char c, const char *special, const char *const *others) {
  const char *found = strchr(special, c);
  return found ? others[found - special] : for_terminal(c);
}

static const char *for_markdown(char c) {
  static const char *const others[] = {"\\\\", "\\`", "\\*", "\\_",  "\\[",  "\\]",  "\\|",
                                       "\\#",  "\\~", "\\$", "&lt;", "&gt;", "&amp;"};
  return look_up(c, "\\`*_[]|#~$<>&", others);
}

/* Brackets are hidden from a preceding \\, and a double quote from babel. */
static const char *for_latex(char c) {
  static const char *const others[] = {"\\textbackslash{}",
                                       "\\{",
                                       "\\}",
                                       "\\$",
                                       "\\&",
                                       "\\#",
                                       "\\_",
                                       "\\%",
                                       "\\textasciicircum{}",
                                       "\\textasciitilde{}",
                                       "\\textless{}",
                                       "\\textgreater{}",
                                       "\\textbar{}",
                                       "\\texttt{\\char34}",
                                       "{[}",
                                       "{]}",
                                       "{*}",
                                       "{`}"};
  return look_up(c, "\\{}$&#_%^~<>|\"[]*`", others);
}

static const char *for_shell(char c) {
  return c == '\'' ? "'\\''" : for_terminal(c);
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

void ifit_text_markup_lines(ifit_text *text, const char *string) {
  add_replacing(text, string, for_markup_lines);
}

void ifit_text_address(ifit_text *text, const char *path) {
  ifit_text_add(text, *path == '/' ? "./" : "");
  for (const char *c = path; *c; c++)
    if (strchr(HARMLESS, *c))
      ifit_text_append(text, c, 1);
    else
      ifit_text_printf(text, "%%%02X", (unsigned char)*c);
}

void ifit_text_markdown(ifit_text *text, const char *string) {
  add_replacing(text, string, for_markdown);
}

void ifit_text_latex(ifit_text *text, const char *string) {
  add_replacing(text, string, for_latex);
}

void ifit_text_shell(ifit_text *text, const char *string) {
  const bool quoted = !*string || *string == '=' || string[strspn(string, HARMLESS "=,:+")];
  ifit_text_add(text, quoted ? "'" : "");
  add_replacing(text, string, for_shell);
  ifit_text_add(text, quoted ? "'" : "");
}

void ifit_text_csv(ifit_text *text, const char *string) {
  const char first = string[strspn(string, " \t\r\n")];
  const bool formula = first && strchr("=+-@", first);
  const bool quoted = formula || strpbrk(string, ",;\"");
  ifit_text_add(text, formula ? "\"'" : quoted ? "\"" : "");
  add_replacing(text, string, for_csv);
  ifit_text_add(text, quoted ? "\"" : "");
}

const char *ifit_arena_valid_text(ifit_arena *arena, const char *string) {
  ifit_text text = {0};
  add_replacing(&text, string, unchanged);
  arena->failed |= text.failed;
  const char *copy = text.failed ? NULL : ifit_arena_printf(arena, "%s", ifit_text_view(&text));
  ifit_text_free(&text);
  return copy;
}
