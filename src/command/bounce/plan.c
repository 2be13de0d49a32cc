/* From the settings of `bounce` to one drop for each point of the grid. */
#include "command/bounce/bouncing.h"

#include "io/json.h"

#include <math.h>

enum { USUAL_MOST_CONTACTS = 100000 };

static bool read_start(ifit_drop *drop, const ifit_options *options, ifit_error *error) {
  const ifit_setting *height = ifit_options_get(options, "height");
  if (!height)
    return ifit_reject(error, "--height is missing; give where the body starts, such as 1.5m");
  if (!ifit_options_quantity(options, "height", IFIT_LENGTH, IFIT_NOT_NEGATIVE, &drop->height,
                             error) ||
      !ifit_options_quantity(options, "speed", IFIT_SPEED, IFIT_ANY_SIGN, &drop->speed, error))
    return false;
  return drop->height > 0 || drop->speed != 0 ||
         ifit_reject(error,
                     "%s: at \"%.80s\" the body already lies on the surface; raise it, or give it "
                     "a --speed",
                     height->origin, height->value);
}

static bool check_pull(const ifit_flight *flight, const ifit_options *options, ifit_error *error) {
  if (flight->gravity > flight->friction)
    return true;
  const ifit_setting *culprit =
      ifit_options_get(options, flight->gravity > 0 ? "friction" : "incline");
  culprit = culprit ? culprit : ifit_options_get(options, "gravity");
  return ifit_reject(
      error,
      "%s: with \"%.80s\" the body does not come down: the pull towards the surface, "
      "%.4g m/s^2, must exceed the friction, %.4g m/s^2",
      culprit->origin, culprit->value, flight->gravity, flight->friction);
}

static bool read_body(const ifit_prediction *common, ifit_drop *drop, const ifit_options *options,
                      ifit_error *error) {
  ifit_model *model = ifit_prediction_model(common, options, error);
  if (!model)
    return false;
  const ifit_setup setup = model->setup;
  drop->contact = model->contact;
  drop->tolerance = model->accuracy.tolerance;
  ifit_model_free(model);
  if (setup.has_drag_coefficient && !setup.has_diameter)
    return ifit_reject(error, "%s: air drag needs the ball's size too; add --diameter",
                       ifit_options_get(options, "drag-coefficient")->origin);
  /* The 1 kg of a fit without a mass is not the body's. */
  const bool massless = !ifit_options_get(options, "mass") &&
                        json_is_true(json_object_get(common->fit, "per_kilogram"));
  return ifit_setup_flight(&setup, massless ? 0 : setup.mass1,
                           isnan(setup.gravity) ? IFIT_EARTH_GRAVITY : setup.gravity, "bounce",
                           &drop->flight, error) &&
         check_pull(&drop->flight, options, error);
}

static bool plan_drop(ifit_bouncing *bouncing, size_t run, const ifit_options *shared,
                      ifit_error *error) {
  ifit_options options = {0};
  ifit_drop *drop = &bouncing->drops[run];
  const bool planned = ifit_options_merge(&options, shared, error) &&
                       ifit_add_swept(bouncing, run, &options, error) &&
                       read_start(drop, &options, error) &&
                       read_body(&bouncing->common, drop, &options, error);
  ifit_arena_free(&options.arena);
  return planned;
}

static bool read_time_step(const ifit_options *options, double *step, ifit_error *error) {
  double rate = 0;
  if (ifit_options_quantity(options, "time-step", IFIT_TIME, IFIT_POSITIVE, step, error))
    return true;
  if (!ifit_options_quantity(options, "time-step", IFIT_FREQUENCY, IFIT_POSITIVE, &rate, NULL))
    return false;
  *step = 1 / rate;
  return isfinite(*step);
}

static bool plan_grid(ifit_bouncing *bouncing, ifit_options *options, ifit_error *error) {
  double until = INFINITY, contacts = USUAL_MOST_CONTACTS;
  /* Errors add up from bounce to bounce. */
  if ((!ifit_options_get(options, "tolerance") &&
       !ifit_options_set(options, "tolerance", "1e-9", error)) ||
      !ifit_options_quantity(options, "until", IFIT_TIME, IFIT_POSITIVE, &until, error) ||
      !ifit_options_count(options, "contacts", IFIT_MOST_CONTACTS, &contacts, error) ||
      !read_time_step(options, &bouncing->time_step, error) ||
      !ifit_read_sweeps(bouncing, options, error))
    return false;
  bouncing->drops = IFIT_NEW(&bouncing->common.arena, ifit_drop, bouncing->count);
  if (!bouncing->drops)
    return ifit_no_memory(error);
  for (size_t run = 0; run < bouncing->count; run++) {
    bouncing->drops[run] = (ifit_drop){.until = until, .most_contacts = (size_t)contacts};
    if (!plan_drop(bouncing, run, options, error))
      return false;
  }
  return true;
}

bool ifit_plan_drops(ifit_bouncing *bouncing, const ifit_options *options, ifit_error *error) {
  ifit_options shared = {0};
  const bool planned =
      ifit_options_merge(&shared, options, error) && plan_grid(bouncing, &shared, error);
  ifit_arena_free(&shared.arena);
  return planned;
}
