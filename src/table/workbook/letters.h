/* The characters that a workbook's text stands for. */
#ifndef IFIT_TABLE_WORKBOOK_LETTERS_H
#define IFIT_TABLE_WORKBOOK_LETTERS_H

#include "core/text.h"

/* Adds one unit of UTF-16 as UTF-8. Half of a pair becomes U+FFFD, and U+0000 a space. */
void ifit_text_add_utf16(ifit_text *text, unsigned unit);

/* Adds `count` bytes of UTF-8. In the Symbol font an "m" is shown as "µ", and so on. A letter that
 * was pasted from that font, at U+F000 and above, is Greek in any other too. */
void ifit_text_add_shown(ifit_text *text, const char *bytes, size_t count, bool symbol);

#endif
