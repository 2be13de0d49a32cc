#include "report/material.h"

#include "law/values.h"

#include <math.h>

/* Hertz's exponent is 1.5. At a strain of 1%, one that is off by this changes E by a tenth. */
static const double hertz = 1.5, near_hertz = 0.02;

/* The power of the compression that the stiffness multiplies: its unit is N/m^that. */
static double spring_exponent(const ifit_fit_result *fit, const ifit_law *law) {
  ifit_contact contact = ifit_blank_contact(law, 1);
  for (int slot = 0; slot < law->parameter_count; slot++)
    contact.base[slot] = ifit_fit_value(fit, law, slot, IFIT_BASE);
  return 1 - ifit_slot_dimension(&contact, ifit_stiffness_slot(law), IFIT_PHYSICAL).length;
}

void ifit_write_material_note(ifit_text *text, const ifit_fit_result *fit) {
  ifit_text_printf(text, "These are from a radius of %.6g m, against ", fit->radius);
  if (fit->radius2 > 0)
    ifit_text_printf(text, "one of %.6g m.", fit->radius2);
  else
    ifit_text_add(text, "a flat surface.");
  const ifit_law *law = ifit_fit_law(fit);
  const double exponent = law ? spring_exponent(fit, law) : NAN;
  if (ifit_parameter_in(&fit->material, "E") && fabs(exponent - hertz) > near_hertz)
    ifit_text_printf(text,
                     " The spring's exponent is %.3g and not Hertz's 1.5, so E follows from "
                     "dimensions alone: it carries the law between sizes, and is not Young's "
                     "modulus as a handbook gives it.",
                     exponent);
}

const char *ifit_material_meaning(const ifit_law *law, const char *name) {
  static const char *const ratios[] = {"Poisson's ratio of the first body",
                                       "Poisson's ratio of the second body"};
  ifit_parameter_id id;
  if (ifit_poisson_named(law, name) >= 0)
    return ratios[ifit_poisson_named(law, name)];
  if (!ifit_parameter_find(law, name, &id, NULL))
    return "";
  return id.form >= IFIT_MATERIAL ? ifit_constant_of(law, id.form)->meaning
                                  : law->parameters[id.slot].meaning;
}
