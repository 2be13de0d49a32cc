#include "table/xlsx/rich_text.h"

#include "table/limits.h"

#include <string.h>

void ifit_rich_text_start(ifit_rich_text *text, const char *element) {
  text->phonetic |= strcmp(element, "rPh") == 0;
}

void ifit_rich_text_end(ifit_rich_text *text, const char *element) {
  if (strcmp(element, "rPh") == 0)
    text->phonetic = false;
  else if (strcmp(element, "t") == 0 && !text->phonetic && text->whole.length < IFIT_LONGEST_LINE)
    ifit_text_add(&text->whole, ifit_text_view(&text->content));
}

void ifit_rich_text_free(ifit_rich_text *text) {
  ifit_text_free(&text->content);
  ifit_text_free(&text->whole);
}
