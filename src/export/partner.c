#include "export/partner.h"

#include "export/mapping.h"
#include "law/material.h"

#include <math.h>

/* Forces in proportion to the mass give the same motion. */
static void scale_with_mass(const ifit_subject *subject, const ifit_mapping *mapping, double mass,
                            ifit_other_pairing *partner) {
  const double factor = mass / subject->contact.mass;
  partner->subject.contact.mass = mass;
  partner->mapping = *mapping;
  partner->mapping.law = ifit_power_law_scaled(&mapping->law, factor);
  partner->mapping.theirs.peak_force *= factor;
}

/* Only the ratio of the effective radii matters, so bodies of unknown size are taken to be alike.
 */
static bool resize(const ifit_subject *subject, const ifit_target *target, double mass,
                   ifit_other_pairing *partner) {
  ifit_subject *other = &partner->subject;
  ifit_contact own = subject->contact;
  if (!ifit_check_resizable(own.law, NULL))
    return false;
  const bool is_sized = subject->radius1 > 0;
  const double alike = other->mass2 > 0 ? 0.5 : 2;
  own.radius = is_sized ? ifit_effective_radius(subject) : 1;
  other->contact =
      ifit_contact_resized(&own, mass, is_sized ? ifit_effective_radius(other) : alike);
  if (ifit_map(other, target, &partner->mapping, NULL))
    return true;
  /* These bodies may stick at the speed of the check, where the subject's bounce. */
  other->speed = 0;
  return subject->speed > 0 && ifit_map(other, target, &partner->mapping, NULL);
}

void ifit_map_partner(const ifit_subject *subject, const ifit_target *target, ifit_mapping *mapping,
                      ifit_other_pairing *partner) {
  const bool is_pair = subject->mass2 == 0;
  const double mass = is_pair ? subject->mass1 / 2 : subject->mass1;
  ifit_subject *other = &partner->subject;
  *other = *subject;
  other->mass2 = is_pair ? subject->mass1 : 0;
  other->radius2 = is_pair ? subject->radius1 : 0;
  other->form = mapping->native->name;
  other->warnings = NULL;
  partner->is_resized = resize(subject, target, mass, partner);
  if (!partner->is_resized) {
    scale_with_mass(subject, mapping, mass, partner);
    return;
  }
  ifit_time_steps *steps = &mapping->steps;
  const ifit_time_steps *others = &partner->mapping.steps;
  steps->chosen = fmin(steps->chosen, others->chosen);
  steps->longest = fmin(steps->longest, others->longest);
  steps->unstable = fmin(steps->unstable, others->unstable);
}
