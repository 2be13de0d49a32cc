/* Numbers to and from text, whatever the locale. The results are those of strtod and printf, which
 * the rare cases fall back on; bench/number_speed.c measures what the common ones save. */
#ifndef IFIT_CORE_NUMBER_H
#define IFIT_CORE_NUMBER_H

#include "core/text.h"

/* Reads a finite decimal number, correctly rounded, from the start of `length` bytes.
 * Returns the bytes used: 0 if there is no such number. Hex, "inf" and "nan" are not numbers. */
size_t ifit_number_scan(const char *bytes, size_t length, double *value);

/* The same, with `mark` in place of the decimal point. */
size_t ifit_number_scan_marked(const char *bytes, size_t length, char mark, double *value);

/* Adds `value` as "%.*g" prints it with `count` digits, which is 1 or more. */
void ifit_text_rounded(ifit_text *text, double value, int count);

/* The same with nine digits. */
void ifit_text_number(ifit_text *text, double value);

/* Adds a short decimal that reads back within `slack` times `value`; with no slack, exactly. */
void ifit_text_full_number(ifit_text *text, double value, double slack);

#endif
