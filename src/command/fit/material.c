#include "command/fit/material.h"

#include "core/escape.h"

#include <math.h>

/* A value that changes by a smaller share with the mass does not depend on it. */
static const double rounding = 1e-9;

static const ifit_setup *reference_setup(const ifit_plan *plan) {
  const ifit_part *part = plan->parts;
  while (part->experiment.validates)
    part++;
  return &part->experiment.setup;
}

/* The bodies whose effective radius this is. The first's may have come from a column. */
static void set_radii(ifit_fit_result *fit, const ifit_setup *setup, double effective) {
  const bool alike = setup->radius2 == 0 && setup->mass2 > 0;
  if (ifit_setup_radius(setup, setup->radius1) == effective)
    fit->radius = setup->radius1;
  else if (setup->radius2 > 0)
    fit->radius = effective / (1 - effective / setup->radius2);
  else
    fit->radius = alike ? 2 * effective : effective;
  if (alike || (setup->radius2 > 0 && isfinite(setup->radius2)))
    fit->radius2 = alike ? fit->radius : setup->radius2;
}

/* The contact for another mass that the data fit as well, where they have none. Impacts then give
 * base parameters, and a machine gives forces. */
static ifit_contact for_other_mass(const ifit_plan *plan, ifit_contact contact) {
  if (plan->per_kilogram)
    contact.mass *= 2;
  else if (ifit_has_warning(plan->warnings, "nominal-mass"))
    return ifit_contact_with_mass(&contact, 2 * contact.mass);
  return contact;
}

static void add_constant(ifit_parameter_list *list, const ifit_solution *solution,
                         ifit_parameter_id id, ifit_arena *arena) {
  const ifit_contact *contact = &solution->contact;
  ifit_text unit = {0};
  ifit_slot_unit(contact->law, contact->base, id.slot, id.form, &unit);
  list->items[list->count++] =
      (ifit_parameter_result){ifit_arena_valid_text(arena, ifit_parameter_name(contact->law, id)),
                              ifit_arena_valid_text(arena, ifit_text_view(&unit)),
                              solution->estimates.of[id.slot][id.form]};
  ifit_text_free(&unit);
}

static void add_known(ifit_parameter_list *list, const char *name, const char *unit, double value) {
  if (!ifit_parameter_in(list, name))
    list->items[list->count++] = (ifit_parameter_result){name, unit, {value, {value, value}}};
}

static void add_bodies(ifit_parameter_list *list, const ifit_body *bodies) {
  for (int i = 0; i < IFIT_BODY_COUNT; i++) {
    if (bodies[i].modulus > 0 && isfinite(bodies[i].modulus))
      add_known(list, ifit_modulus_names[i], "Pa", bodies[i].modulus);
    if (bodies[i].has_poisson)
      add_known(list, ifit_poisson_names[i], "", bodies[i].poisson);
  }
}

static void warn_of_body(const ifit_plan *plan, const ifit_contact *contact, int body) {
  if (contact->bodies[body].modulus > 0)
    return;
  ifit_warn(plan->warnings, "too-stiff",
            "The contact, with E = %.4g Pa, is stiffer than %s allows even against a rigid body, "
            "where it would be %.4g Pa. So there is no %s. Check the radius, the mass and %s.",
            ifit_material_value(contact, "E"), ifit_modulus_names[1 - body],
            ifit_effective_modulus(contact->bodies, body, INFINITY), ifit_modulus_names[body],
            ifit_modulus_names[1 - body]);
}

void ifit_add_material(ifit_fit_result *fit, const ifit_plan *plan, const ifit_solution *solution,
                       ifit_arena *arena) {
  const ifit_contact *contact = &solution->contact;
  fit->radius = fit->radius2 = NAN;
  if (contact->radius == 0)
    return;
  set_radii(fit, reference_setup(plan), contact->radius);
  ifit_parameter_list *list = &fit->material;
  list->items = IFIT_NEW(arena, ifit_parameter_result, IFIT_MAX_CONSTANTS + IFIT_BODY_COUNT);
  if (!list->items)
    return;
  const ifit_contact other = for_other_mass(plan, *contact);
  ifit_parameter_id ids[IFIT_MAX_CONSTANTS];
  ifit_text unknown = {0};
  for (int i = 0, count = ifit_material_ids(contact, ids); i < count && !arena->failed; i++) {
    const ifit_constant *constant = ifit_constant_of(contact->law, ids[i].form);
    const double value = solution->estimates.of[ids[i].slot][ids[i].form].value;
    const double here = ifit_contact_value(contact, ids[i].slot, ids[i].form);
    if (fabs(ifit_contact_value(&other, ids[i].slot, ids[i].form) - here) > rounding * fabs(here))
      ifit_text_join(&unknown, ", ", constant->name);
    else if (isfinite(value))
      add_constant(list, solution, ids[i], arena);
    else if (constant->body >= 0)
      warn_of_body(plan, contact, constant->body);
  }
  if (!arena->failed)
    add_bodies(list, contact->bodies);
  if (unknown.length > 0)
    ifit_warn(plan->warnings, "needs-mass",
              "Without the body's mass, the data cannot give %s. Add --mass.",
              ifit_text_view(&unknown));
  ifit_text_free(&unknown);
}
