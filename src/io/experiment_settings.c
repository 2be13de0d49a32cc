#include "io/experiment_settings.h"

#include "experiment/catalogue.h"
#include "experiment/rig/catalogue.h"
#include "io/material_settings.h"
#include "io/pixel_setting.h"
#include "io/push_table.h"
#include "io/rig_settings.h"
#include "io/tolerance.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

const char *const ifit_pressing_keys[] = {"gravity", "incline", "push", "push-table", NULL};

/* A normal prior that is wider, as a share of its mean, would reach below 0. An angle's is in
 * radians. */
static const double widest_tolerance = 0.5, widest_angle = 0.5;

static bool check_one_pressing(const ifit_options *options, ifit_error *error) {
  const ifit_setting *first = NULL;
  for (const char *const *key = ifit_pressing_keys; *key; key++) {
    const ifit_setting *setting = ifit_options_get(options, *key);
    if (setting && first)
      return ifit_reject(error, "%s and %s each set the pressing force; give only one",
                         first->origin, setting->origin);
    first = first ? first : setting;
  }
  return true;
}

static bool read_drag(ifit_setup *setup, const ifit_options *options, ifit_error *error) {
  double diameter = 0, coefficient = IFIT_SPHERE_DRAG_COEFFICIENT;
  if (!ifit_options_quantity(options, "diameter", IFIT_LENGTH, IFIT_POSITIVE, &diameter, error) ||
      !ifit_options_quantity(options, "drag-coefficient", IFIT_PURE, IFIT_NOT_NEGATIVE,
                             &coefficient, error))
    return false;
  setup->has_diameter = diameter > 0;
  setup->has_drag_coefficient = ifit_options_get(options, "drag-coefficient") != NULL;
  setup->drag = ifit_air_drag(diameter, coefficient);
  return true;
}

/* Like ifit_options_quantity. With a `term`, the value may have a tolerance, which goes there. */
static bool read_condition(const ifit_options *options, ifit_rig_quantity quantity, double *value,
                           ifit_rig_term *term, ifit_error *error) {
  const ifit_rig_number *number = ifit_rig_number_of(quantity);
  const ifit_setting *setting = ifit_options_get(options, number->name);
  const bool is_positive = number->possible.low > 0;
  if (!setting || !ifit_has_tolerance(setting->value))
    return ifit_options_quantity(options, number->name, number->dimension,
                                 is_positive ? IFIT_POSITIVE : IFIT_ANY_SIGN, value, error);
  if (!term)
    return ifit_reject(error, "%s: only a fit takes a tolerance, as \"%.80s\" has", setting->origin,
                       setting->value);
  ifit_toleranced read;
  if (!ifit_toleranced_parse(setting->value, number->dimension, &read, error))
    return ifit_fail_at(error, "%s", setting->origin);
  if (is_positive && !(read.value > 0))
    return ifit_reject(error, "%s: \"%.80s\" must be above 0", setting->origin, setting->value);
  if (read.sd > (is_positive ? widest_tolerance * read.value : widest_angle))
    return ifit_reject(error,
                       "%s: the tolerance in \"%.80s\" is too wide to be one standard deviation of "
                       "%s; check its unit",
                       setting->origin, setting->value, ifit_effect_of(quantity)->noun);
  *value = read.value;
  if (read.sd > 0)
    *term = (ifit_rig_term){IFIT_RIG_ROUGHLY, read.value, read.sd, .setting = setting};
  return true;
}

/* `terms` is NULL where no tolerance is allowed. */
static bool read_setup(ifit_setup *setup, ifit_rig_term *terms, const ifit_options *options,
                       ifit_arena *arena, ifit_error *error) {
  ifit_loading *loading = &setup->loading;
  double incline = NAN;
  if (!check_one_pressing(options, error) || !read_drag(setup, options, error) ||
      !ifit_read_radii(setup, options, error) ||
      !read_condition(options, IFIT_RIG_MASS, &setup->mass1, terms ? terms + IFIT_RIG_MASS : NULL,
                      error) ||
      !ifit_options_quantity(options, "mass2", IFIT_MASS, IFIT_POSITIVE, &setup->mass2, error) ||
      !ifit_options_quantity(options, "gravity", IFIT_ACCELERATION, IFIT_ANY_SIGN, &setup->gravity,
                             error) ||
      !read_condition(options, IFIT_RIG_INCLINE, &incline, terms ? terms + IFIT_RIG_INCLINE : NULL,
                      error) ||
      !ifit_options_quantity(options, "push", IFIT_FORCE, IFIT_ANY_SIGN, &loading->force, error) ||
      !ifit_options_quantity(options, "friction", IFIT_ACCELERATION, IFIT_NOT_NEGATIVE,
                             &loading->friction, error))
    return false;
  if (setup->mass2 > 0 && setup->mass1 == 0)
    return ifit_reject(error, "%s: a second body needs the first one's mass too; add --mass",
                       ifit_options_get(options, "mass2")->origin);
  if (!isnan(incline)) {
    if (!ifit_check_incline(incline, error))
      return ifit_fail_at(error, "%s", ifit_options_get(options, "incline")->origin);
    setup->gravity = IFIT_EARTH_GRAVITY * sin(incline);
  }
  /* Gravity cancels between two free bodies. */
  loading->acceleration = isnan(setup->gravity) || setup->mass2 > 0 ? 0 : setup->gravity;
  return ifit_push_table_read(setup, options, arena, error);
}

bool ifit_setup_read(ifit_setup *setup, const ifit_options *options, ifit_arena *arena,
                     ifit_error *error) {
  ifit_rig_settings tolerances;
  *setup = (ifit_setup){.gravity = NAN};
  return read_setup(setup, tolerances.terms, options, arena, error);
}

bool ifit_setup_read_with_masses(ifit_setup *setup, double mass1, double mass2,
                                 const ifit_options *options, ifit_arena *arena,
                                 ifit_error *error) {
  *setup = (ifit_setup){mass1, mass2, .gravity = NAN};
  return read_setup(setup, NULL, options, arena, error);
}

static bool read_cues(ifit_kind_cues *cues, const ifit_options *options, ifit_error *error) {
  const char *names[IFIT_KIND_COUNT + 1] = {NULL};
  for (size_t i = 0; i < IFIT_KIND_COUNT; i++)
    names[i] = ifit_kinds[i]->name;
  int chosen = -1;
  if (!ifit_options_choice(options, "kind", names, &chosen, error))
    return false;
  cues->named = chosen < 0 ? NULL : ifit_kinds[chosen];
  cues->given =
      (ifit_options_get(options, "speed") || ifit_options_get(options, "height") ? IFIT_CUE_SPEED
                                                                                 : 0) |
      (ifit_options_get(options, "onset") ? IFIT_CUE_ONSET : 0) |
      (ifit_options_get(options, "filter") ? IFIT_CUE_FILTER : 0);
  return true;
}

const ifit_kind *ifit_kind_of(const ifit_table *table, const ifit_options *options,
                              ifit_error *error) {
  ifit_kind_cues cues;
  return read_cues(&cues, options, error) ? ifit_choose_kind(table, cues, error) : NULL;
}

static void read_kind_setting(ifit_kind_setting *read, const ifit_options *options, const char *key,
                              ifit_dimension dimension, ifit_sign sign) {
  read->setting = ifit_options_get(options, key);
  (void)ifit_options_quantity(options, key, dimension, sign, &read->value, &read->fault);
}

/* A height gives the speed at the end of a fall from rest, as a column of drop heights does. */
static bool read_speed(ifit_experiment_settings *settings, const ifit_options *options,
                       ifit_error *error) {
  ifit_kind_setting *speed = &settings->speed;
  const ifit_setting *fall = ifit_options_get(options, "height");
  speed->setting = ifit_options_get(options, "speed");
  if (!fall) {
    (void)read_condition(options, IFIT_RIG_SPEED, &speed->value,
                         &settings->rig.terms[IFIT_RIG_SPEED], &speed->fault);
    return true;
  }
  if (speed->setting)
    return ifit_reject(error, "%s and %s each set the speed; give only one", speed->setting->origin,
                       fall->origin);
  const ifit_setup *setup = &settings->setup;
  double height = 0;
  ifit_flight flight;
  if (!read_condition(options, IFIT_RIG_HEIGHT, &height, &settings->rig.terms[IFIT_RIG_HEIGHT],
                      error) ||
      !ifit_setup_flight(setup, setup->mass1,
                         isnan(setup->gravity) ? IFIT_EARTH_GRAVITY : setup->gravity, fall->origin,
                         &flight, error))
    return false;
  if (!(flight.gravity > flight.friction))
    return ifit_reject(
        error, "%s: nothing would make the body fall; check --gravity, --incline and --friction",
        fall->origin);
  settings->rig.terms[IFIT_RIG_HEIGHT].value = height;
  *speed = (ifit_kind_setting){ifit_landing_speed(&flight, height), fall};
  return true;
}

/* The channel frequency classes of SAE J211. */
static void read_filter_class(ifit_kind_setting *read, const ifit_options *options) {
  static const char *const names[] = {"60", "180", "600", "1000", NULL};
  static const double classes[] = {60, 180, 600, 1000};
  int chosen = -1;
  read->setting = ifit_options_get(options, "filter");
  (void)ifit_options_choice(options, "filter", names, &chosen, &read->fault);
  read->value = chosen < 0 ? 0 : classes[chosen];
}

static void read_attached(ifit_kind_setting *read, const ifit_options *options) {
  static const char *const names[] = {"no", "yes", "false", "true", NULL};
  int chosen = 0;
  read->setting = ifit_options_get(options, "attached");
  (void)ifit_options_choice(options, "attached", names, &chosen, &read->fault);
  read->value = chosen % 2;
}

static void read_impact(ifit_kind_setting *read, const ifit_options *options) {
  long long number = 0;
  read->setting = ifit_options_get(options, "impact");
  (void)ifit_options_integer(options, "impact", 1, INT32_MAX, &number, &read->fault);
  read->value = (double)number;
}

static bool names_force(const ifit_options *options, const char *key) {
  for (const ifit_setting *s = ifit_options_get(options, key); s; s = ifit_setting_next(s))
    if (strcmp(s->name, ifit_column_name(IFIT_COL_FORCE)) == 0)
      return true;
  return false;
}

bool ifit_experiment_settings_read(ifit_experiment_settings *settings, const ifit_options *options,
                                   ifit_arena *arena, ifit_error *error) {
  static const char *const roles[] = {"fit", "validate", NULL};
  *settings = (ifit_experiment_settings){.weight = 1, .setup.gravity = NAN};
  int role = 0;
  if (!ifit_options_choice(options, "role", roles, &role, error) ||
      !ifit_options_quantity(options, "weight", IFIT_PURE, IFIT_POSITIVE, &settings->weight,
                             error) ||
      !read_setup(&settings->setup, settings->rig.terms, options, arena, error) ||
      !read_cues(&settings->cues, options, error) ||
      !ifit_rig_settings_read(&settings->rig, options, error))
    return false;
  settings->validates = role == 1;
  if (!read_speed(settings, options, error))
    return false;
  read_kind_setting(&settings->onset, options, "onset", IFIT_TIME, IFIT_ANY_SIGN);
  read_kind_setting(&settings->contact_point, options, "contact-point", IFIT_LENGTH, IFIT_ANY_SIGN);
  read_filter_class(&settings->filter_class, options);
  read_impact(&settings->impact, options);
  ifit_pixel_setting_read(settings, options, arena);
  read_attached(&settings->attached, options);
  const ifit_setting *push = ifit_options_get(options, "push");
  settings->push = push ? push : ifit_options_get(options, "push-table");
  settings->mass2 = ifit_options_get(options, "mass2");
  settings->has_friction = ifit_options_get(options, "friction") != NULL;
  settings->has_incline = ifit_options_get(options, "incline") != NULL;
  settings->states_force = names_force(options, "column") || names_force(options, "scale");
  return true;
}
