#include "model/size.h"

static bool check_radii(const ifit_experiment *experiment, const ifit_law *law, ifit_error *error) {
  const ifit_setup *setup = &experiment->setup;
  if (setup->radius2 > 0 && experiment->radius == 0)
    return ifit_reject(error, "%s: --radius2 needs the first body's radius too; add --radius",
                       experiment->name);
  return setup->radius1 == 0 || ifit_check_has_material(law, error) ||
         ifit_fail_at(error, "--radius");
}

/* A constant with a force in its unit would be taken for a body of 1 kg. */
static bool check_massless(const ifit_law *law, const ifit_setting *setting, ifit_form form,
                           ifit_error *error) {
  const ifit_constant *constant = ifit_constant_of(law, form);
  return !setting || !constant || constant->unit.newtons == 0 ||
         ifit_reject(error, "%s: %s needs the body's mass; add --mass", setting->origin,
                     constant->name);
}

static bool check_limits(const ifit_limits *limits, int slot, ifit_error *error) {
  const ifit_law *law = limits->blank.law;
  const ifit_given *fixed = &limits->fixed[slot];
  for (ifit_form form = IFIT_MATERIAL; form < IFIT_MATERIAL + law->constant_count; form++)
    if (!check_massless(law, limits->bound[slot][form].setting, form, error))
      return false;
  return check_massless(law, fixed->setting, fixed->form, error);
}

bool ifit_check_size(const ifit_map_source *source, ifit_error *error) {
  const ifit_law *law = source->limits->blank.law;
  for (size_t i = 0; i < source->experiment_count; i++)
    if (!check_radii(source->experiments[i], law, error))
      return false;
  if (source->experiments[0]->mass > 0)
    return true;
  for (int slot = 0; slot < law->parameter_count; slot++)
    if (!check_limits(source->limits, slot, error))
      return false;
  for (int c = 0; c < source->constraints->count; c++) {
    const ifit_constraint *constraint = &source->constraints->items[c];
    for (int t = 0; t < constraint->term_count; t++)
      if (!check_massless(law, constraint->setting, constraint->terms[t].parameter.form, error))
        return false;
  }
  return true;
}
