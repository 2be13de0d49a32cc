#include "io/outcome_settings.h"

static bool read_output(ifit_wanted_impact *wanted, ifit_output output, const ifit_setting *setting,
                        ifit_error *error) {
  const ifit_output earlier = ifit_sizing_output(wanted);
  if (output != IFIT_COR && earlier != IFIT_COR)
    return ifit_reject(error, "%s: %s and %s each set the stiffness; give only one",
                       setting->origin, ifit_output_name(earlier), setting->name);
  ifit_stated *stated = &wanted->outputs[output];
  stated->setting = setting;
  if (!ifit_quantity_parse(setting->value, ifit_output_dimension(output), &stated->value, error))
    return ifit_fail_at(error, "%s %s", setting->origin, setting->name);
  return ifit_check_wanted(output, stated->value, error) ||
         ifit_fail_at(error, "%s", setting->origin);
}

/* The first amount that the law needs and that was not set, or -1. */
static int free_loss(const ifit_law *law, const ifit_given *given) {
  for (int slot = 0; slot < law->parameter_count; slot++)
    if (law->parameters[slot].nature == IFIT_AMOUNT && !law->parameters[slot].optional &&
        !given[slot].setting)
      return slot;
  return -1;
}

bool ifit_read_wanted_impact(ifit_wanted_impact *wanted, const ifit_law *law,
                             const ifit_given *given, bool has_fit, const ifit_options *options,
                             ifit_error *error) {
  *wanted = (ifit_wanted_impact){.loss_slot = free_loss(law, given)};
  for (const ifit_setting *s = ifit_options_get(options, "set"); s; s = ifit_setting_next(s)) {
    const ifit_output output = ifit_output_named(s->name);
    if (output < IFIT_OUTPUT_COUNT && !read_output(wanted, output, s, error))
      return false;
  }
  const int slot = ifit_stiffness_slot(law);
  const ifit_setting *cor = wanted->outputs[IFIT_COR].setting,
                     *size = ifit_tuned_by(wanted, law, slot);
  if (cor && wanted->loss_slot < 0)
    return ifit_reject(error,
                       "%s: cor gives a parameter of loss, and %s has none left without a value; "
                       "leave out the one or the other",
                       cor->origin, law->name);
  if (size && given[slot].setting)
    return ifit_reject(error, "%s: %s and %s each set the stiffness; give only one", size->origin,
                       size->name, given[slot].setting->name);
  if (cor && !size && !given[slot].setting && !has_fit)
    return ifit_reject(error,
                       "%s: cor leaves the stiffness open; add a duration, as in "
                       "cor=0.5,duration=2ms, or E with a --radius, or %s",
                       cor->origin, law->parameters[slot].physical);
  const ifit_setting *speed = ifit_options_get(options, "at-speed");
  if (speed && !cor && !size)
    return ifit_reject(error,
                       "%s: it is the speed of an outcome such as --set cor=0.5,duration=2ms, and "
                       "none is set",
                       speed->origin);
  wanted->speed = cor || size ? 1 : 0;
  return ifit_options_quantity(options, "at-speed", IFIT_SPEED, IFIT_POSITIVE, &wanted->speed,
                               error);
}
