/* What a law's parsed equations show of it. */
#ifndef IFIT_LAW_TRAITS_H
#define IFIT_LAW_TRAITS_H

#include "expr/measure.h"
#include "law/law.h"

/* The unit of a physical parameter, for measuring an expression that holds it. */
ifit_measure ifit_parameter_measure(const ifit_law *law, int slot);

/* Rejects the first equation whose units do not agree. Errors begin with the line. */
bool ifit_check_law_units(const ifit_law *law, ifit_error *error);

/* Whether the equations give no number when this parameter alone is 0. */
bool ifit_law_divides_by(const ifit_law *law, int slot);

/* Sets `abrupt` and `relaxes` of a law that has been compiled. */
void ifit_note_traits(ifit_law *law);

#endif
