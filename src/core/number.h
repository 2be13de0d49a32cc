/* Numbers to and from text, whatever the locale. */
#ifndef IFIT_CORE_NUMBER_H
#define IFIT_CORE_NUMBER_H

#include "core/text.h"

/* Reads a finite decimal number, correctly rounded, from the start of `length` bytes.
 * Returns the bytes used: 0 if there is no such number. Hex, "inf" and "nan" are not numbers. */
size_t ifit_number_scan(const char *bytes, size_t length, double *value);

/* Adds `value` as "%.9g" prints it. */
void ifit_text_number(ifit_text *text, double value);

#endif
