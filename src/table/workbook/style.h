/* How a cell is shown, where that changes what it says. */
#ifndef IFIT_TABLE_WORKBOOK_STYLE_H
#define IFIT_TABLE_WORKBOOK_STYLE_H

#include "core/text.h"

/* {0} is a plain number in an ordinary font. */
typedef struct {
  enum { IFIT_SHOWN_PLAIN, IFIT_SHOWN_PERCENT, IFIT_SHOWN_DATE, IFIT_SHOWN_WITH_UNIT } shown;
  int thousands;   /* how often the number is divided by 1000 before its unit */
  char suffix[32]; /* the text after the number. With IFIT_SHOWN_PLAIN it is no known unit */
  bool symbol;     /* the font is Symbol */
} ifit_cell_style;

enum { IFIT_MOST_FORMATS = 1024, IFIT_MOST_STYLES = 1 << 16 };

/* The fonts, number formats and cell styles of a workbook. Starts as {0}. */
typedef struct {
  ifit_text fonts;   /* a byte for each: whether it is Symbol */
  ifit_text formats; /* those that the workbook spells out */
  ifit_text styles;  /* an ifit_cell_style for each */
} ifit_styles;

bool ifit_is_symbol_font(const char *name);

/* Fonts and formats come before the styles that use them. Errors do not name the file. */
bool ifit_styles_add_font(ifit_styles *styles, bool symbol, ifit_error *error);
bool ifit_styles_add_format(ifit_styles *styles, long id, const char *code, ifit_error *error);
bool ifit_styles_add(ifit_styles *styles, long format, size_t font, ifit_error *error);

/* What a workbook does not define is plain. */
bool ifit_styles_font_is_symbol(const ifit_styles *styles, size_t font);
const ifit_cell_style *ifit_styles_get(const ifit_styles *styles, size_t index);

void ifit_styles_free(ifit_styles *styles);

/* Adds a number as the user sees it, but with all its digits: so that 85% under "cor (%)" is not
 * taken for 0.85%, nor 2 km/h for 2 m/s. */
void ifit_spell_as_shown(const ifit_cell_style *style, double value, ifit_text *text);

#endif
