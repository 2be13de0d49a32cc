#include "law/values.h"

#include "core/number.h"
#include "core/spelling.h"

#include <math.h>
#include <string.h>

/* The share of a value that converting it between forms may change. */
static const double conversion_rounding = 1e-12;

ifit_contact ifit_blank_contact(const ifit_law *law, double mass) {
  ifit_contact contact = {law, mass, 1};
  for (int slot = 0; slot < law->parameter_count; slot++)
    contact.base[slot] = NAN;
  return contact;
}

const char *ifit_parameter_name(const ifit_law *law, ifit_parameter_id id) {
  if (id.form >= IFIT_MATERIAL)
    return ifit_constant_of(law, id.form)->name;
  return id.form == IFIT_BASE ? law->parameters[id.slot].base : law->parameters[id.slot].physical;
}

bool ifit_has_one_form(const ifit_parameter *parameter) {
  return strcmp(parameter->physical, parameter->base) == 0;
}

int ifit_poisson_named(const ifit_law *law, const char *name) {
  for (int i = 0; i < law->constant_count; i++) {
    const int body = law->constants[i].body;
    if (body >= 0 && strcmp(name, ifit_poisson_names[body]) == 0)
      return body;
  }
  return -1;
}

bool ifit_parameter_find(const ifit_law *law, const char *name, ifit_parameter_id *id,
                         ifit_error *error) {
  ifit_spelling spelling = {.typed = name};
  ifit_text known = {0};
  bool found = false;
  for (ifit_form form = 0; form < IFIT_FORM_COUNT && !found; form++)
    for (int slot = 0; slot < law->parameter_count && !found; slot++) {
      *id = (ifit_parameter_id){slot, form};
      const char *candidate = ifit_parameter_name(law, *id);
      found = strcmp(name, candidate) == 0;
      ifit_spelling_offer(&spelling, candidate);
      if (form == IFIT_PHYSICAL || !ifit_has_one_form(&law->parameters[slot]))
        ifit_text_join(&known, ", ", candidate);
    }
  for (int i = 0; i < law->constant_count && !found; i++) {
    const ifit_constant *constant = &law->constants[i];
    *id = (ifit_parameter_id){constant->slot, IFIT_MATERIAL + i};
    found = strcmp(name, constant->name) == 0;
    ifit_spelling_offer(&spelling, constant->name);
    if (!constant->is_parameter)
      ifit_text_join(&known, i == 0 ? "; and of its material, " : ", ", constant->name);
  }
  if (!found && ifit_poisson_named(law, name) >= 0)
    (void)ifit_reject(error, "no impact shows a Poisson's ratio, so %s can only be set or fixed",
                      name);
  else if (!found && strcmp(name, "nu") == 0 && ifit_poisson_named(law, "nu1") >= 0)
    (void)ifit_reject(error, "nu belongs to one body, and E is the effective modulus of the pair; "
                             "give E1 and nu1, with E2 and nu2 or E2=rigid");
  else if (!found && law->gauge && strcmp(name, law->gauge) == 0)
    (void)ifit_reject(error, "%s only rescales the other parameters, so it is never fitted", name);
  else if (!found)
    (void)ifit_reject(error, "unknown parameter \"%.80s\"; did you mean %s? %s has %s", name,
                      spelling.nearest, law->name, ifit_text_view(&known));
  ifit_text_free(&known);
  return found;
}

bool ifit_law_takes(const ifit_law *law, const char *name) {
  ifit_parameter_id id;
  return ifit_parameter_find(law, name, &id, NULL) || ifit_poisson_named(law, name) >= 0 ||
         (law->gauge && strcmp(name, law->gauge) == 0);
}

bool ifit_parameter_parse(const ifit_contact *contact, ifit_parameter_id id, const char *text,
                          double *value, ifit_error *error) {
  if (!ifit_check_form(contact, id.form, error))
    return false;
  const ifit_dimension dimension = ifit_slot_dimension(contact, id.slot, id.form);
  if (!isnan(dimension.length))
    return ifit_quantity_parse(text, dimension, value, error);
  if (*text && ifit_number_scan(text, strlen(text), value) == strlen(text))
    return true;
  const ifit_law *law = contact->law;
  const ifit_law_unit *unit = &law->parameters[id.slot].unit;
  int exponent = unit->over;
  for (int i = 0; i < unit->term_count; i++)
    exponent = isnan(contact->base[unit->terms[i].slot]) ? unit->terms[i].slot : exponent;
  return ifit_reject(error,
                     "\"%.80s\" must be a bare SI number, since the unit of %s depends on %s", text,
                     ifit_parameter_name(law, id), law->parameters[exponent].physical);
}

ifit_range ifit_admissible_range(const ifit_parameter *parameter) {
  switch (parameter->nature) {
  case IFIT_EXPONENT:
    return (ifit_range){1, INFINITY};
  case IFIT_SHARE:
    return parameter->search;
  case IFIT_COEFFICIENT:
  case IFIT_BALANCE:
    return (ifit_range){-INFINITY, INFINITY};
  default:
    return (ifit_range){0, INFINITY};
  }
}

static bool is_never_zero(const ifit_parameter *parameter) {
  return parameter->nature == IFIT_STIFFNESS || parameter->inverse || parameter->positive ||
         parameter->above_stiffness;
}

const char *ifit_admissible_text(const ifit_parameter *parameter) {
  if (parameter->admissible)
    return parameter->admissible;
  return is_never_zero(parameter)             ? "above 0"
         : parameter->nature == IFIT_SHARE    ? "from 0 to 1"
         : parameter->nature == IFIT_EXPONENT ? "1 or more"
                                              : "0 or more";
}

bool ifit_parameter_check(const ifit_law *law, ifit_parameter_id id, double value,
                          ifit_error *error) {
  const ifit_parameter *parameter = &law->parameters[id.slot];
  const ifit_range range = ifit_admissible_range(parameter);
  if (value >= range.low && value <= range.high && !(is_never_zero(parameter) && value == 0))
    return true;
  return ifit_reject(error, "%s = %.9g is not admissible: it must be %s",
                     ifit_parameter_name(law, id), value, ifit_admissible_text(parameter));
}

bool ifit_gauge_check(const ifit_law *law, double gauge, ifit_error *error) {
  return gauge > 0 ||
         ifit_reject(error, "%s = %.9g is not admissible: it must be above 0", law->gauge, gauge);
}

bool ifit_check_all_given(const ifit_law *law, const ifit_given *given, ifit_error *error) {
  ifit_text missing = {0};
  for (int slot = 0; slot < law->parameter_count; slot++) {
    const ifit_parameter *parameter = &law->parameters[slot];
    if (given[slot].setting || parameter->optional)
      continue;
    ifit_text_join(&missing, ", ", parameter->physical);
    if (!ifit_has_one_form(parameter))
      ifit_text_printf(&missing, " (or %s)", parameter->base);
  }
  const bool complete = missing.length == 0 && !missing.failed;
  if (!complete)
    (void)ifit_reject(error, "--set: %s needs a value for %s", law->name, ifit_text_view(&missing));
  ifit_text_free(&missing);
  return complete;
}

/* The stiffness in the same kind of form. */
static const char *stiffness_name(const ifit_law *law, ifit_form form) {
  const int slot = ifit_stiffness_slot(law);
  return ifit_parameter_name(
      law, (ifit_parameter_id){slot, form < IFIT_MATERIAL ? form : ifit_lasting_form(law, slot)});
}

bool ifit_complete_contact(ifit_contact *contact, const ifit_given *given, ifit_error *error) {
  const ifit_law *law = contact->law;
  if (!ifit_check_all_given(law, given, error))
    return false;
  int order[IFIT_MAX_PARAMETERS];
  ifit_slot_order(law, order);
  for (int i = 0; i < law->parameter_count; i++) {
    const int slot = order[i];
    const ifit_given *item = &given[slot];
    double *base = &contact->base[slot];
    *base = item->setting ? ifit_to_base(contact, slot, item->form, item->value) : 0;
    if (!item->setting)
      continue;
    if (!isfinite(*base) || (*base == 0 && law->parameters[slot].nature == IFIT_STIFFNESS))
      return ifit_reject(error, "%s: %s = %.9g is beyond double precision with the other values",
                         item->setting->origin, item->setting->name, item->value);
    if (law->parameters[slot].above_stiffness && *base < 1 - conversion_rounding)
      return ifit_reject(error, "%s: %s = %.9g is not admissible: it must be at least %s",
                         item->setting->origin, item->setting->name, item->value,
                         item->form == IFIT_BASE ? "1" : stiffness_name(law, item->form));
    if (law->parameters[slot].nature != IFIT_BALANCE)
      continue;
    const double amount = base[-1];
    if (fabs(*base) > amount * (1 + conversion_rounding))
      return ifit_reject(error, "%s: %s = %.9g is not admissible: it must lie between -%s and %s",
                         item->setting->origin, item->setting->name, item->value,
                         ifit_parameter_name(law, ifit_partner(law, slot, item->form)),
                         ifit_parameter_name(law, ifit_partner(law, slot, item->form)));
    *base = fmax(-amount, fmin(amount, *base));
  }
  return true;
}
