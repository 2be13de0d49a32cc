#include "report/fit/statement.h"

#include "report/typeset.h"

#include <string.h>

/* Up to a space, and without the punctuation around it. A combination keeps its own brackets. */
static size_t word_length(const char *text) {
  size_t length = *text == '(' ? 1 : strcspn(text, " ");
  const bool opened = memchr(text, '(', length) != NULL;
  while (length > 1 && strchr(opened ? ",.;:" : ",.;:)", text[length - 1]))
    length--;
  return length + (length == 0);
}

static bool names_parameter(const ifit_fit_result *fit, const char *word) {
  const ifit_region_result *region = fit->inference.region;
  if (region && ifit_parameter_in(&region->combinations, word))
    return true;
  /* The gauge is called A, and so is many a sentence's first word. */
  return ifit_fit_parameter(fit, word) && strcmp(word, "A") != 0;
}

static ifit_typesetter *typesetter_for(const ifit_fit_result *fit, const char *word) {
  if (names_parameter(fit, word))
    return ifit_typeset_parameter;
  const size_t sign = *word == '-';
  if (word[sign] >= '0' && word[sign] <= '9')
    return ifit_typeset_number;
  return ifit_typeset_unit;
}

void ifit_add_statement(const ifit_report_writer *w, const char *text, bool leading) {
  if (!*text)
    return;
  ifit_text *html = ifit_page_markup(w->page);
  ifit_text_add(html, leading ? "<p class=\"lead\">" : "<p>");
  while (*text) {
    const char *closing = *text == '`' ? strchr(text + 1, '`') : NULL;
    if (closing) {
      const char *code = ifit_phrase(w->arena, "%.*s", (int)(closing - text - 1), text + 1);
      ifit_text_add(html, "<code>");
      ifit_typeset_text(html, code, IFIT_AS_HTML);
      ifit_text_add(html, "</code>");
      text = closing + 1;
    } else {
      const size_t length = word_length(text);
      const char *word = ifit_phrase(w->arena, "%.*s", (int)length, text);
      typesetter_for(w->fit, word)(html, word, IFIT_AS_HTML);
      text += length;
    }
  }
  ifit_text_add(html, "</p>\n");
}
