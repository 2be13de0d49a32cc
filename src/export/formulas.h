/* What export knows of each law: its equations in SI, from which the source of every language is
 * written, and the cases in which it is a simulator's law. */
#ifndef IFIT_EXPORT_FORMULAS_H
#define IFIT_EXPORT_FORMULAS_H

#include "export/power_law.h"

/* name = value, in arithmetic that C, Python and Modelica read alike, on x, v, the parameters, the
 * states and earlier lines. It may call abs, max and sqrt, and also:
 *   power(x, p) = |x|^p
 *   s(x, p) = sign(x) |x|^p */
typedef struct {
  const char *name, *value;
} ifit_line;

enum { IFIT_FORMULA_ROOM = 6 };

/* Each array ends at an item without a name. */
typedef struct {
  const char *law;
  struct {
    const char *name, *meaning;
    bool is_peak;              /* the largest x so far, which each language keeps in its own way */
  } states[IFIT_FORMULA_ROOM]; /* internal ones: lengths, which are 0 at first touch */
  ifit_line force[IFIT_FORMULA_ROOM]; /* these define F, before it is kept from pulling */
  ifit_line rates[IFIT_FORMULA_ROOM]; /* given F, these define dz for each other state z */
  /* Optional. Whether these values make it a power law, and if so which. */
  bool (*reduce)(const ifit_contact *contact, ifit_power_law *law);
} ifit_formula;

/* NULL for a law that is not built in. */
const ifit_formula *ifit_formula_of(const ifit_law *law);

#endif
