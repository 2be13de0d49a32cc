/* Collects the runs of text in a workbook's string, without its phonetic guides. */
#ifndef IFIT_TABLE_XLSX_RICH_TEXT_H
#define IFIT_TABLE_XLSX_RICH_TEXT_H

#include "core/text.h"

/* Starts as {0}. */
typedef struct {
  ifit_text content; /* of the current element */
  ifit_text whole;
  size_t unstyled; /* the bytes before the first run with a font of its own */
  bool phonetic, styled, symbol;
} ifit_rich_text;

/* For the next string. */
void ifit_rich_text_clear(ifit_rich_text *text);

/* Called at the start and the end of each element within the string. */
void ifit_rich_text_start(ifit_rich_text *text, const char *element, const char **attributes);
void ifit_rich_text_end(ifit_rich_text *text, const char *element);
void ifit_rich_text_free(ifit_rich_text *text);

#endif
