#include "experiment/setup.h"
#include "io/experiment_settings.h"

#include "io/json.h"
#include "table/table.h"

#include <math.h>

/* At 20 degrees Celsius and sea level, in kg/m^3. */
static const double air_density = 1.204;

/* A tennis ball is just below this mass, and loses 2% of its speed in a fall of a metre. */
static const double light_mass = 0.06;

const char *const ifit_pressing_keys[] = {"gravity", "incline", "push", "push-table", NULL};

double ifit_effective_mass(const ifit_setup *setup, double mass1) {
  return setup->mass2 > 0 ? mass1 * setup->mass2 / (mass1 + setup->mass2) : mass1;
}

bool ifit_setup_flight(const ifit_setup *setup, double mass, double gravity, const char *name,
                       ifit_flight *flight, ifit_error *error) {
  if (setup->drag > 0 && mass == 0)
    return ifit_reject(
        error, "%s: the air drag that --diameter asks for needs the mass; add --mass", name);
  *flight = (ifit_flight){gravity, setup->loading.friction, mass > 0 ? setup->drag / mass : 0};
  /* Such a body would reach its terminal speed within a centimetre. */
  return flight->drag < 100 ||
         ifit_reject(error,
                     "%s: a body of this --diameter and %.3g kg would float, not fall; a bare "
                     "number is in metres, so add a unit as in --diameter 40mm",
                     name, mass);
}

void ifit_warn_of_drag(const ifit_setup *setup, double mass, const char *name,
                       ifit_warnings *warnings) {
  if (!setup->has_diameter && setup->has_drag_coefficient)
    ifit_warn(warnings, "air-drag",
              "%s: --drag-coefficient has no effect without --diameter, so air drag is ignored.",
              name);
  else if (!setup->has_diameter && mass > 0 && mass < light_mass)
    ifit_warn(warnings, "air-drag",
              "%s: air drag may slow a body of %.3g g, and would be taken for loss in the contact. "
              "Add --diameter to correct for it.",
              name, 1000 * mass);
}

bool ifit_check_bouncing(const ifit_setup *setup, const ifit_options *options, const char *name,
                         ifit_error *error) {
  static const char *const unfit[] = {"mass2", "push", "push-table"};
  for (size_t i = 0; i < IFIT_COUNT(unfit); i++)
    if (ifit_options_get(options, unfit[i]))
      return ifit_reject(error,
                         "%s: %s records one body that gravity brings back to a fixed surface; "
                         "leave this setting out, or give it only to other experiments",
                         ifit_options_get(options, unfit[i])->origin, name);
  return !(setup->gravity <= setup->loading.friction) ||
         ifit_reject(error,
                     "%s: a gravity of %.4g m/s^2 does not bring the body back against a friction "
                     "of %.4g m/s^2; give its size without a sign, whichever way the axis points",
                     name, setup->gravity, setup->loading.friction);
}

bool ifit_check_incline(double angle, ifit_error *error) {
  return fabs(angle) <= M_PI / 2 * (1 + 1e-4) ||
         ifit_reject(error,
                     "%.6g rad is steeper than vertical; if you mean degrees, add the unit "
                     "deg",
                     angle);
}

static bool check_push_rows(const ifit_table *table, const double *time, const double *first,
                            const double *second, ifit_error *error) {
  for (size_t row = 0; row < ifit_table_rows(table); row++) {
    const ifit_column empty = isnan(time[row])               ? IFIT_COL_TIME
                              : second && isnan(second[row]) ? IFIT_COL_U2
                              : !isnan(first[row])           ? IFIT_COL_COUNT
                              : second                       ? IFIT_COL_U1
                                                             : IFIT_COL_U;
    if (empty != IFIT_COL_COUNT)
      return ifit_reject(error, "the cell is empty; a push table needs every value") ||
             ifit_table_blame(table, row, empty, error);
    if (row > 0 && time[row] <= time[row - 1])
      return ifit_reject(error, "the time %.9g s is not later than the one before", time[row]) ||
             ifit_table_blame(table, row, IFIT_COL_TIME, error);
  }
  return true;
}

static bool copy_push_table(ifit_setup *setup, const ifit_table *table, ifit_arena *arena,
                            ifit_error *error) {
  const bool each_body = ifit_table_has(table, IFIT_COL_U1) || ifit_table_has(table, IFIT_COL_U2);
  const double *time = NULL, *first = NULL, *second = NULL;
  if (!ifit_table_get(table, IFIT_COL_TIME, &time, error) ||
      !ifit_table_get(table, each_body ? IFIT_COL_U1 : IFIT_COL_U, &first, error) ||
      !ifit_table_get(table, IFIT_COL_U2, &second, error))
    return false;
  if (!time || !first || (each_body && (!second || ifit_table_has(table, IFIT_COL_U))))
    return ifit_reject(error, "%s: a push table needs the columns time,u or time,u1,u2",
                       ifit_table_name(table));
  if (second && setup->mass2 == 0)
    return ifit_reject(error, "%s: u1 and u2 act on two bodies, so give --mass and --mass2",
                       ifit_table_name(table));
  if (!check_push_rows(table, time, first, second, error))
    return false;

  const size_t count = ifit_table_rows(table);
  ifit_push_table *tables = IFIT_NEW(arena, ifit_push_table, 2);
  double *times = IFIT_NEW(arena, double, count), *pressing = IFIT_NEW(arena, double, count);
  double *total = IFIT_NEW(arena, double, count);
  if (arena->failed)
    return ifit_no_memory(error);
  const double mass = ifit_effective_mass(setup, setup->mass1);
  for (size_t row = 0; row < count; row++) {
    times[row] = time[row];
    pressing[row] =
        second ? mass * (first[row] / setup->mass1 - second[row] / setup->mass2) : first[row];
    total[row] = second ? first[row] + second[row] : 0;
  }
  tables[0] = (ifit_push_table){count, times, pressing};
  tables[1] = (ifit_push_table){count, times, total};
  setup->loading.table = &tables[0];
  setup->total_push = second ? &tables[1] : NULL;
  return true;
}

static bool read_push_table(ifit_setup *setup, const ifit_options *options, ifit_arena *arena,
                            ifit_error *error) {
  const ifit_setting *setting = ifit_options_get(options, "push-table");
  if (!setting)
    return true;
  ifit_table *table = ifit_table_read(setting->value, NULL, error);
  const bool read = table && copy_push_table(setup, table, arena, error);
  for (size_t i = 0; read && ifit_table_warning(table, i) && options->on_warning; i++)
    options->on_warning(options->warning_context, "reading", ifit_table_warning(table, i));
  ifit_table_free(table);
  return read || ifit_fail_at(error, "%s", setting->origin);
}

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
  double diameter = 0, coefficient = 0.5;
  if (!ifit_options_quantity(options, "diameter", IFIT_LENGTH, IFIT_POSITIVE, &diameter, error) ||
      !ifit_options_quantity(options, "drag-coefficient", IFIT_PURE, IFIT_NOT_NEGATIVE,
                             &coefficient, error))
    return false;
  setup->has_diameter = diameter > 0;
  setup->has_drag_coefficient = ifit_options_get(options, "drag-coefficient") != NULL;
  setup->drag = air_density * coefficient * M_PI * diameter * diameter / 8;
  return true;
}

bool ifit_setup_read(ifit_setup *setup, const ifit_options *options, ifit_arena *arena,
                     ifit_error *error) {
  *setup = (ifit_setup){.gravity = NAN};
  ifit_loading *loading = &setup->loading;
  double incline = NAN;
  if (!check_one_pressing(options, error) || !read_drag(setup, options, error) ||
      !ifit_options_quantity(options, "mass", IFIT_MASS, IFIT_POSITIVE, &setup->mass1, error) ||
      !ifit_options_quantity(options, "mass2", IFIT_MASS, IFIT_POSITIVE, &setup->mass2, error) ||
      !ifit_options_quantity(options, "gravity", IFIT_ACCELERATION, IFIT_ANY_SIGN, &setup->gravity,
                             error) ||
      !ifit_options_quantity(options, "incline", IFIT_ANGLE, IFIT_ANY_SIGN, &incline, error) ||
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
  return read_push_table(setup, options, arena, error);
}
