#include "model/constraint.h"

#include <math.h>

/* One body's modulus is infinite where the other body accounts for all the compliance, and a solver
 * needs a number. */
static const double largest_value = 1e150;

double ifit_constraint_value(const ifit_constraint *constraint, const ifit_contact *contact,
                             const ifit_loading *loading, const ifit_accuracy *accuracy) {
  double sum = constraint->constant, size = 0, stuck = -INFINITY;
  for (int i = 0; i < constraint->term_count; i++) {
    const ifit_term *term = &constraint->terms[i];
    double value = 0, typical = 0;
    if (term->speed > 0) {
      ifit_outcome outcome;
      ifit_integrate(&(ifit_job){contact, loading, term->speed}, 1, accuracy, &outcome);
      value = ifit_output_value(&outcome, term->output);
      /* A contact that never ends has no duration, however soon that was certain. */
      if (outcome.ending == IFIT_ENDED_TOGETHER && term->output == IFIT_DURATION &&
          term->factor > 0)
        stuck = fmax(stuck, 0.1 - outcome.cor);
      typical = term->output == IFIT_COR ? 1 : 0;
    } else {
      const int slot = term->parameter.slot;
      const ifit_parameter *parameter = &contact->law->parameters[slot];
      value = ifit_contact_value(contact, slot, term->parameter.form);
      value = value > largest_value ? largest_value : value;
      if (parameter->nature != IFIT_STIFFNESS && !parameter->inverse)
        typical = ifit_from_base(contact, slot, term->parameter.form, 1);
    }
    sum += term->factor * value;
    size = hypot(size, term->factor * hypot(value, 0.01 * typical));
  }
  /* asinh keeps a slope where a parameter is off by orders of magnitude. */
  const double scale = constraint->constant != 0 ? fabs(constraint->constant) : size;
  const double relative = asinh(sum / scale);
  return stuck > relative ? stuck : relative;
}
