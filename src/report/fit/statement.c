/* Typesets the symbols, numbers and units in a result's plain sentences. */
#include "report/fit/chapter.h"

#include <string.h>

void ifit_set_parameter(ifit_text *text, const char *name, ifit_notation notation) {
  while (*name) {
    const size_t length = strcspn(name, "*+-");
    ifit_text symbols = {0};
    ifit_text_append(&symbols, name, length);
    ifit_typeset_symbols(text, ifit_text_view(&symbols), notation);
    text->failed |= symbols.failed;
    ifit_text_free(&symbols);
    name += length;
    if (*name)
      ifit_typeset_number(text, *name == '*' ? " " : *name == '+' ? " + " : " - ", notation);
    name += *name != '\0';
  }
}

/* Up to a space, and without the punctuation around it. A combination keeps its own brackets. */
static size_t word_length(const char *text) {
  size_t length = *text == '(' ? 1 : strcspn(text, " ");
  const bool opened = memchr(text, '(', length) != NULL;
  while (length > 1 && strchr(opened ? ",.;:" : ",.;:)", text[length - 1]))
    length--;
  return length + (length == 0);
}

static ifit_setter *setter_for(const ifit_chapter *c, const char *word) {
  const json_t *combinations =
      json_object_get(json_object_get(c->fit, "inference"), "combinations");
  const size_t sign = *word == '-';
  /* The gauge is called A, and so is many a sentence's first word. */
  if (json_object_get(combinations, word) ||
      (ifit_parameter_named(c, word) && strcmp(word, "A") != 0))
    return ifit_set_parameter;
  if (word[sign] >= '0' && word[sign] <= '9')
    return ifit_typeset_number;
  return ifit_typeset_unit;
}

void ifit_add_statement(ifit_chapter *c, const char *text, bool leading) {
  if (!*text)
    return;
  ifit_text *html = ifit_page_markup(c->page);
  ifit_text_add(html, leading ? "<p class=\"lead\">" : "<p>");
  while (*text) {
    const char *closing = *text == '`' ? strchr(text + 1, '`') : NULL;
    const size_t length = closing ? (size_t)(closing + 1 - text) : word_length(text),
                 marks = closing != NULL;
    const char *word = ifit_phrase(c, "%.*s", (int)(length - 2 * marks), text + marks);
    ifit_text_add(html, closing ? "<code>" : "");
    (closing ? ifit_typeset_text : setter_for(c, word))(html, word, IFIT_AS_HTML);
    ifit_text_add(html, closing ? "</code>" : "");
    text += length;
  }
  ifit_text_add(html, "</p>\n");
}
