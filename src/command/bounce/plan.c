#include "command/bounce/plan.h"

#include "command/motion.h"
#include "core/number.h"
#include "io/options.h"
#include "result/validity.h"

#include <math.h>
#include <string.h>

/* The settings at one point of the grid. */
typedef struct {
  ifit_model_settings model;
  ifit_stated quantities[IFIT_DROP_QUANTITIES];
  bool swept[IFIT_DROP_QUANTITIES];
} grid_point;

/* Either body's modulus may be the one that stands for the stiffness. */
static void set_parameter(ifit_model_settings *model, ifit_parameter_id id, double value) {
  const ifit_constant *constant = ifit_constant_of(model->law, id.form);
  if (constant && constant->body >= 0)
    model->bodies[constant->body].modulus = value;
  if (model->given[id.slot].form == id.form)
    model->given[id.slot].value = value;
}

static void set_swept_value(grid_point *point, const ifit_sweep_target *target, double value) {
  switch (target->kind) {
  case IFIT_SWEEPS_QUANTITY:
    point->quantities[target->quantity].value = value;
    point->swept[target->quantity] = true;
    break;
  case IFIT_SWEEPS_PARAMETER:
    set_parameter(&point->model, target->parameter, value);
    break;
  case IFIT_SWEEPS_OUTCOME:
    point->model.wanted.outputs[target->output].value = value;
    break;
  case IFIT_SWEEPS_GAUGE:
    point->model.gauge = value;
    break;
  case IFIT_SWEEPS_CONDITION: /* The run's law was made under it. */
    break;
  }
}

static void update_setup(grid_point *point) {
  const ifit_stated *stated = point->quantities;
  ifit_setup *setup = &point->model.setup;
  if (point->swept[IFIT_DROP_MASS])
    setup->mass1 = stated[IFIT_DROP_MASS].value;
  if (point->swept[IFIT_DROP_GRAVITY])
    setup->gravity = stated[IFIT_DROP_GRAVITY].value;
  if (point->swept[IFIT_DROP_INCLINE])
    setup->gravity = IFIT_EARTH_GRAVITY * sin(stated[IFIT_DROP_INCLINE].value);
  setup->loading.friction = stated[IFIT_DROP_FRICTION].value;
  setup->drag =
      ifit_air_drag(stated[IFIT_DROP_DIAMETER].value, stated[IFIT_DROP_DRAG_COEFFICIENT].value);
}

static grid_point point_of(const ifit_bounce_settings *settings, const ifit_run_law *law,
                           size_t run) {
  grid_point point = {law->model};
  memcpy(point.quantities, settings->quantities, sizeof point.quantities);
  const ifit_sweep_settings *sweeps = &settings->sweeps;
  for (size_t i = 0; i < sweeps->grid.sweep_count; i++)
    set_swept_value(&point, &sweeps->targets[i], ifit_swept_value(&sweeps->grid.sweeps[i], run));
  update_setup(&point);
  return point;
}

/* A value for a message: as it was typed, or a swept one as a number. */
static const char *quote(const grid_point *point, ifit_drop_quantity which, ifit_text *text) {
  if (!point->swept[which])
    return point->quantities[which].setting->value;
  ifit_text_full_number(text, point->quantities[which].value, 0);
  return ifit_text_view(text);
}

static bool check_pull(const ifit_flight *flight, const grid_point *point, ifit_error *error) {
  if (flight->gravity > flight->friction)
    return true;
  ifit_drop_quantity culprit = flight->gravity > 0 ? IFIT_DROP_FRICTION : IFIT_DROP_INCLINE;
  if (!point->quantities[culprit].setting)
    culprit = IFIT_DROP_GRAVITY;
  ifit_text text = {0};
  (void)ifit_reject(error,
                    "%s: with \"%.80s\" the body does not come down: the pull towards the surface, "
                    "%.4g m/s^2, must exceed the friction, %.4g m/s^2",
                    point->quantities[culprit].setting->origin, quote(point, culprit, &text),
                    flight->gravity, flight->friction);
  ifit_text_free(&text);
  return false;
}

static bool set_flight(ifit_drop *drop, const grid_point *point, const ifit_fit_result *fit,
                       ifit_error *error) {
  const ifit_setting *coefficient = point->quantities[IFIT_DROP_DRAG_COEFFICIENT].setting;
  if (coefficient && !point->quantities[IFIT_DROP_DIAMETER].setting)
    return ifit_reject(error, "%s: air drag needs the ball's size too; add --diameter",
                       coefficient->origin);
  /* The 1 kg of a fit without a mass is not the body's. */
  const bool massless = fit && fit->per_kilogram && !point->quantities[IFIT_DROP_MASS].setting;
  const ifit_setup *setup = &point->model.setup;
  const double gravity = isnan(setup->gravity) ? IFIT_EARTH_GRAVITY : setup->gravity;
  if (!ifit_setup_flight(setup, massless ? 0 : setup->mass1, gravity, "bounce", &drop->flight,
                         error))
    return false;
  return check_pull(&drop->flight, point, error);
}

static bool plan_drop(ifit_drop *drop, const ifit_bounce_settings *settings,
                      const ifit_run_law *law, size_t run, ifit_error *error) {
  const grid_point point = point_of(settings, law, run);
  *drop = (ifit_drop){.height = point.quantities[IFIT_DROP_HEIGHT].value,
                      .speed = point.quantities[IFIT_DROP_SPEED].value,
                      .until = settings->until,
                      .most_contacts = settings->most_contacts,
                      .tolerance = point.model.accuracy.tolerance};
  if (!ifit_surface_contact(&point.model, &drop->contact, error))
    return false;
  return set_flight(drop, &point, settings->source.fit, error);
}

/* Says once what a later run calls for, and the first does not. */
static void warn_of_run(ifit_warnings *warnings, const ifit_bounce_settings *settings,
                        const ifit_run_law *law, double mass) {
  if (law->model.sizing.assumed_mass > 0 && settings->model.sizing.assumed_mass == 0 &&
      !ifit_has_warning(warnings, "assumed-mass"))
    ifit_warn_of_size(warnings, law->fit, &law->model.sizing, mass);
  if (law->fit && law->fit->links.outside && !settings->source.fit->links.outside &&
      !ifit_has_warning(warnings, "extrapolation"))
    ifit_warn_if_extrapolated(warnings, law->fit, &(ifit_use){0});
}

bool ifit_plan_drops(ifit_bouncing *bouncing, const ifit_bounce_settings *settings,
                     ifit_error *error) {
  bouncing->grid = settings->sweeps.grid;
  bouncing->time_step = settings->time_step;
  bouncing->drops = IFIT_NEW(&bouncing->common.arena, ifit_drop, bouncing->grid.run_count);
  if (!bouncing->drops)
    return ifit_no_memory(error);
  bool planned = true;
  for (size_t run = 0; planned && run < bouncing->grid.run_count; run++) {
    ifit_drop *drop = &bouncing->drops[run];
    ifit_run_law law;
    planned = ifit_read_run_law(&law, settings, bouncing->common.from, run, error) &&
              plan_drop(drop, settings, &law, run, error);
    if (planned)
      warn_of_run(&bouncing->common.warnings, settings, &law, drop->contact.mass);
    ifit_options_free(law.options);
  }
  return planned;
}
