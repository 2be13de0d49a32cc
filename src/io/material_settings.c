#include "io/material_settings.h"

#include "io/tolerance.h"

#include <math.h>
#include <string.h>

static bool check_exact(const ifit_setting *radius, ifit_error *error) {
  return !radius || !ifit_has_tolerance(radius->value) ||
         ifit_reject(error,
                     "%s: a radius takes no tolerance, as \"%.80s\" has; fit at each end of it to "
                     "see how far the material's constants move",
                     radius->origin, radius->value);
}

bool ifit_read_radii(ifit_setup *setup, const ifit_options *options, ifit_error *error) {
  const ifit_setting *second = ifit_options_get(options, "radius2");
  if (!check_exact(ifit_options_get(options, "radius"), error) || !check_exact(second, error))
    return false;
  if (!ifit_options_quantity(options, "radius", IFIT_LENGTH, IFIT_POSITIVE, &setup->radius1, error))
    return false;
  if (!second || strcmp(second->value, "flat") != 0)
    return ifit_options_quantity(options, "radius2", IFIT_LENGTH, IFIT_POSITIVE, &setup->radius2,
                                 error);
  setup->radius2 = INFINITY;
  return true;
}

/* -1 if the name is not that of a body's modulus. */
static int modulus_named(const ifit_law *law, const char *name) {
  ifit_parameter_id id;
  const bool found = ifit_parameter_find(law, name, &id, NULL) && id.form >= IFIT_MATERIAL;
  return found ? ifit_constant_of(law, id.form)->body : -1;
}

bool ifit_names_body(const ifit_law *law, const char *name) {
  return modulus_named(law, name) >= 0 || ifit_poisson_named(law, name) >= 0;
}

static bool parse_modulus(const char *text, ifit_body *body, ifit_error *error) {
  static const ifit_dimension pressure = {1, -1, -2};
  body->modulus = INFINITY;
  if (strcmp(text, "rigid") == 0 || strcmp(text, "inf") == 0)
    return true;
  return ifit_quantity_parse(text, pressure, &body->modulus, error) &&
         (body->modulus > 0 || ifit_reject(error, "\"%.80s\" must be above 0, or rigid", text));
}

/* An isotropic solid is stable only within this range. */
static bool parse_poisson(const char *text, ifit_body *body, ifit_error *error) {
  body->has_poisson = true;
  return ifit_quantity_parse(text, IFIT_PURE, &body->poisson, error) &&
         ((body->poisson > -1 && body->poisson <= 0.5) ||
          ifit_reject(error,
                      "\"%.80s\" is no Poisson's ratio: it must be above -1, and at most 0.5",
                      text));
}

bool ifit_read_bodies(const ifit_options *options, const char *key, ifit_contact *contact,
                      ifit_typed_bodies *typed, ifit_error *error) {
  ifit_body *bodies = contact->bodies;
  const ifit_setting *ratio = NULL;
  *typed = (ifit_typed_bodies){0};
  for (const ifit_setting *s = ifit_options_get(options, key); s; s = ifit_setting_next(s)) {
    const int of_modulus = modulus_named(contact->law, s->name);
    const int of_ratio = ifit_poisson_named(contact->law, s->name);
    if ((of_modulus >= 0 && !parse_modulus(s->value, &bodies[of_modulus], error)) ||
        (of_ratio >= 0 && !parse_poisson(s->value, &bodies[of_ratio], error)))
      return ifit_fail_at(error, "%s %s", s->origin, s->name);
    ratio = of_ratio >= 0 ? s : ratio;
    if (of_modulus < 0)
      continue;
    typed->both = typed->modulus != NULL;
    if (!typed->both || isfinite(bodies[of_modulus].modulus))
      typed->modulus = s;
  }
  if (typed->modulus && isinf(bodies[0].modulus) && isinf(bodies[1].modulus))
    return ifit_reject(error, "%s: E1 and E2 cannot both be rigid", typed->modulus->origin);
  return typed->modulus || !ratio ||
         ifit_reject(error, "%s: %s has no effect without a body's modulus; give E1 or E2 too",
                     ratio->origin, ratio->name);
}
