/* Symbols, units and numbers as a reader expects them, in each of the report's notations. */
#ifndef IFIT_REPORT_TYPESET_H
#define IFIT_REPORT_TYPESET_H

#include "core/text.h"

typedef enum {
  IFIT_AS_PLAIN,
  IFIT_AS_HTML,
  IFIT_AS_SVG,
  IFIT_AS_MARKDOWN,
  IFIT_AS_LATEX
} ifit_notation;

#define IFIT_MINUS "\u2212"

/* The form of the next five. */
typedef void ifit_typesetter(ifit_text *text, const char *string, ifit_notation notation);

/* Any text, so that it stays text. */
void ifit_typeset_text(ifit_text *text, const char *string, ifit_notation notation);

/* In "sigma_b / k3", spelt-out Greek becomes letters, and "_b" and "3" subscripts. */
void ifit_typeset_symbols(ifit_text *text, const char *symbols, ifit_notation notation);

/* The same for a parameter, or a combination such as "k*(1-alpha)", with its signs spaced. */
void ifit_typeset_parameter(ifit_text *text, const char *name, ifit_notation notation);

/* In "N s/m^1.5", the exponent is raised. */
void ifit_typeset_unit(ifit_text *text, const char *unit, ifit_notation notation);

/* In "-1.2e+08 to 3e+08", a sign becomes a minus and an exponent a power of ten. */
void ifit_typeset_number(ifit_text *text, const char *number, ifit_notation notation);

/* Plain text for a sentence, such as "280 µs" or "9.81 m/s²". */
void ifit_typeset_quantity(ifit_text *text, double value, int digits, const char *unit);

/* The power of 1000 that makes `size` read best in that unit, such as -1 for 0.002 s. `prefix` is
 * "m" then, or NULL if the unit takes no prefix or there is none so large. */
int ifit_choose_prefix(double size, const char *unit, const char **prefix);

#endif
