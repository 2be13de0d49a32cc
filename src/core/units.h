/* Units and quantities, to SI. */
#ifndef IFIT_CORE_UNITS_H
#define IFIT_CORE_UNITS_H

#include "core/dimension.h"
#include "core/text.h"

bool ifit_dimension_equal(ifit_dimension a, ifit_dimension b);

/* Such as "a speed (m/s)", or the bare powers where the dimension has no name. */
void ifit_dimension_describe(ifit_dimension dimension, ifit_text *text);

/* Reads `length` bytes as a unit of any dimension; false if they are none. `g` is a gram, unless
 * standard gravity gives the dimension `hint`. */
bool ifit_unit_parse(const char *bytes, size_t length, ifit_dimension hint, ifit_unit *unit);

bool ifit_unit_measures(const ifit_unit *unit, ifit_dimension dimension);

/* The factor that takes a value in `unit` to SI. An empty unit is SI. `wanted` settles what `g`
 * is. An unknown unit, or one of another dimension, is an error that quotes it. */
bool ifit_unit_factor(const char *unit, ifit_dimension wanted, double *factor, ifit_error *error);

/* A number with an optional unit, such as "146g", "57.09 km/h" or "2 kN/mm^1.5", in SI. */
bool ifit_quantity_parse(const char *text, ifit_dimension wanted, double *value, ifit_error *error);

#endif
