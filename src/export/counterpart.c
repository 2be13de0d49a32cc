#include "export/counterpart.h"

#include "export/mapping.h"
#include "law/material.h"

#include <math.h>

/* Forces in proportion to the mass give the same motion. */
static void scale_with_mass(const ifit_subject *subject, const ifit_mapping *mapping, double mass,
                            ifit_counterpart *counterpart) {
  const double factor = mass / subject->contact.mass;
  counterpart->subject.contact.mass = mass;
  counterpart->mapping = *mapping;
  counterpart->mapping.law = ifit_power_law_scaled(&mapping->law, factor);
  counterpart->mapping.theirs.peak_force *= factor;
}

/* The effective modulus of two of the first body over the contact's, or NaN if it is not known. */
static double pair_stiffening(const ifit_contact *contact) {
  const double modulus = ifit_material_value(contact, ifit_modulus_names[0]);
  const double nu = contact->bodies[0].poisson;
  return modulus / (2 * (1 - nu * nu)) / ifit_material_value(contact, "E");
}

/* The contact with its modulus multiplied, and its other material constants as they were. */
static ifit_contact stiffened(const ifit_contact *contact, double factor) {
  const ifit_law *law = contact->law;
  ifit_contact other = *contact;
  int order[IFIT_MAX_PARAMETERS];
  ifit_slot_order(law, order);
  for (int i = 0; i < law->parameter_count; i++) {
    const int slot = order[i];
    const ifit_form form = ifit_lasting_form(law, slot);
    const double value = ifit_contact_value(contact, slot, form);
    if (contact->base[slot] != 0)
      other.base[slot] = ifit_to_base(&other, slot, form,
                                      slot == ifit_stiffness_slot(law) ? factor * value : value);
  }
  return other;
}

/* Only the ratio of the effective radii matters, so bodies of unknown size are taken as alike. */
static void resize(const ifit_subject *subject, double mass, ifit_counterpart *counterpart) {
  ifit_subject *other = &counterpart->subject;
  const bool is_pair = other->mass2 > 0, is_sized = subject->radius1 > 0;
  ifit_contact own = subject->contact;
  own.radius = is_sized ? ifit_effective_radius(subject) : 1;
  const double stiffening = is_pair && is_sized ? pair_stiffening(&own) : NAN;
  counterpart->likeness = isfinite(stiffening) ? IFIT_OWN_MODULUS : IFIT_SAME_MATERIALS;
  if (isfinite(stiffening))
    own = stiffened(&own, stiffening);
  const double alike = is_pair ? 0.5 : 2;
  other->contact =
      ifit_contact_resized(&own, mass, is_sized ? ifit_effective_radius(other) : alike);
  /* The base parameters other than the time scale are what gives the restitution. */
  for (int slot = 0; subject->has_set_cor && slot < own.law->parameter_count; slot++)
    if (slot != ifit_stiffness_slot(own.law))
      other->contact.base[slot] = subject->contact.base[slot];
}

static bool map(const ifit_target *target, ifit_counterpart *counterpart, ifit_error *error) {
  ifit_subject *other = &counterpart->subject;
  if (ifit_map(other, target, &counterpart->mapping, error))
    return true;
  /* These bodies may stick at the speed of the check, where the subject's bounce. */
  const double speed = other->speed;
  other->speed = 0;
  return speed > 0 && ifit_map(other, target, &counterpart->mapping, error);
}

static void shorten_steps(ifit_time_steps *steps, const ifit_time_steps *others) {
  steps->chosen = fmin(steps->chosen, others->chosen);
  steps->longest = fmin(steps->longest, others->longest);
  if (steps->unstable == 0 || (others->unstable > 0 && others->unstable < steps->unstable))
    steps->unstable = others->unstable;
}

bool ifit_map_counterpart(const ifit_subject *subject, const ifit_target *target,
                          ifit_mapping *mapping, ifit_counterpart *counterpart, ifit_error *error) {
  const bool is_pair = subject->mass2 == 0;
  const double mass = is_pair ? subject->mass1 / 2 : subject->mass1;
  ifit_subject *other = &counterpart->subject;
  *other = *subject;
  other->mass2 = is_pair ? subject->mass1 : 0;
  other->radius2 = is_pair ? subject->radius1 : 0;
  other->form = mapping->native->name;
  other->warnings = NULL;
  const bool is_resizable = ifit_check_resizable(subject->contact.law, NULL);
  if (is_resizable)
    resize(subject, mass, counterpart);
  if (!is_resizable || !map(target, counterpart, NULL)) {
    counterpart->likeness = IFIT_SAME_MOTION;
    other->contact = subject->contact;
    scale_with_mass(subject, mapping, mass, counterpart);
    /* Gravity presses on a wall's contact alone, so the two then need a fit each. */
    if (subject->gravity > 0 && !map(target, counterpart, error))
      return false;
  }
  shorten_steps(&mapping->steps, &counterpart->mapping.steps);
  return true;
}
