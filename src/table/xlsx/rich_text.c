#include "table/xlsx/rich_text.h"

#include "table/limits.h"
#include "table/workbook/letters.h"
#include "table/workbook/style.h"
#include "table/xlsx/package.h"

#include <stdlib.h>
#include <string.h>

void ifit_rich_text_clear(ifit_rich_text *text) {
  text->whole.length = text->unstyled = 0;
  text->styled = text->symbol = false;
  ifit_text_add(&text->whole, "");
}

void ifit_rich_text_start(ifit_rich_text *text, const char *element, const char **attributes) {
  if (*element != 'r')
    return;
  text->phonetic |= strcmp(element, "rPh") == 0;
  text->styled |= strcmp(element, "rFont") == 0;
  if (strcmp(element, "r") == 0 || strcmp(element, "rFont") == 0)
    text->symbol = ifit_is_symbol_font(ifit_xml_attribute(attributes, "val"));
}

/* _x000D_ is the character of that code, which XML might not keep. */
static void add_run(ifit_rich_text *text, const char *at) {
  enum { DIGITS = 4 };
  for (const char *sign = at; (sign = strstr(sign, "_x"));) {
    const char *digits = sign + strlen("_x");
    if (strspn(digits, "0123456789abcdefABCDEF") != DIGITS || digits[DIGITS] != '_') {
      sign++;
      continue;
    }
    ifit_text_add_shown(&text->whole, at, (size_t)(sign - at), text->symbol);
    ifit_text_add_utf16(&text->whole, (unsigned)strtoul(digits, NULL, 16));
    sign = at = digits + DIGITS + 1;
  }
  ifit_text_add_shown(&text->whole, at, strlen(at), text->symbol);
  text->unstyled = text->styled ? text->unstyled : text->whole.length;
}

void ifit_rich_text_end(ifit_rich_text *text, const char *element) {
  if (strcmp(element, "rPh") == 0)
    text->phonetic = false;
  else if (strcmp(element, "t") == 0 && !text->phonetic && text->whole.length < IFIT_LONGEST_LINE)
    add_run(text, ifit_text_view(&text->content));
}

void ifit_rich_text_free(ifit_rich_text *text) {
  ifit_text_free(&text->content);
  ifit_text_free(&text->whole);
}
