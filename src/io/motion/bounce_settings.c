#include "io/motion/bounce_settings.h"

#include "io/law_settings.h"
#include "io/options.h"

#include <math.h>

enum { USUAL_MOST_CONTACTS = 100000 };

/* Tighter than for a single impact, since errors add up from bounce to bounce. */
static const double default_tolerance = 1e-9;

/* The step may be given as a rate. */
static bool read_time_step(const ifit_options *options, double *step, ifit_error *error) {
  double rate = 0;
  if (ifit_options_quantity(options, "time-step", IFIT_TIME, IFIT_POSITIVE, step, error))
    return true;
  if (!ifit_options_quantity(options, "time-step", IFIT_FREQUENCY, IFIT_POSITIVE, &rate, NULL))
    return false;
  *step = 1 / rate;
  return isfinite(*step);
}

static bool read_limits(ifit_bounce_settings *settings, const ifit_options *options,
                        ifit_error *error) {
  double contacts = USUAL_MOST_CONTACTS;
  settings->until = INFINITY;
  if (!ifit_options_quantity(options, "until", IFIT_TIME, IFIT_POSITIVE, &settings->until, error) ||
      !ifit_options_count(options, "contacts", IFIT_MOST_CONTACTS, &contacts, error))
    return false;
  settings->most_contacts = (size_t)contacts;
  settings->limits_contacts = ifit_options_get(options, "contacts") != NULL;
  return read_time_step(options, &settings->time_step, error);
}

static bool read_model(ifit_bounce_settings *settings, ifit_motion_result *result,
                       ifit_error *error) {
  if (!ifit_read_model_settings(&settings->model, settings->source.fit, result->from,
                                settings->first_run, &result->arena, error))
    return false;
  if (!ifit_options_get(settings->first_run, "tolerance"))
    settings->model.accuracy.tolerance = default_tolerance;
  return true;
}

static const ifit_law *named_law(const ifit_fit_result *fit, const ifit_options *options) {
  if (fit)
    return ifit_law_of_fit(fit, options);
  return ifit_law_chosen(options, NULL, NULL);
}

static bool read_swept_model(ifit_bounce_settings *settings, ifit_motion_result *result,
                             ifit_error *error) {
  /* If there is no such law, reading the model says what is wrong. */
  ifit_source_fit *source = &settings->source;
  const ifit_law *law = named_law(source->fit, settings->first_run);
  if (law && !ifit_name_sweeps(&settings->sweeps, law, source->fit, settings->first_run,
                               &result->arena, error))
    return false;
  if (source->named)
    source->fit =
        ifit_source_under(source, result->from, settings->first_run, &result->arena, error);
  if ((source->named && !source->fit) || !read_model(settings, result, error))
    return false;
  return ifit_read_sweep_values(&settings->sweeps, &settings->model, &result->arena, error);
}

static bool read_quantities(ifit_bounce_settings *settings, ifit_drop_quantity first,
                            ifit_drop_quantity last, ifit_error *error) {
  for (ifit_drop_quantity which = first; which <= last; which++)
    if (!ifit_read_drop_quantity(settings->first_run, which, &settings->quantities[which], error))
      return false;
  return true;
}

/* The values that a sweep gives a quantity, or NULL. */
static const ifit_list *swept_values(const ifit_sweep_settings *sweeps, ifit_drop_quantity which) {
  for (size_t i = 0; i < sweeps->grid.sweep_count; i++)
    if (sweeps->targets[i].kind == IFIT_SWEEPS_QUANTITY && sweeps->targets[i].quantity == which)
      return &sweeps->grid.sweeps[i].values;
  return NULL;
}

static bool is_ever_zero(const ifit_bounce_settings *settings, ifit_drop_quantity which) {
  const ifit_list *list = swept_values(&settings->sweeps, which);
  for (size_t i = 0; list && i < list->count; i++)
    if (list->values[i] == 0)
      return true;
  return settings->quantities[which].value == 0;
}

static bool read_start(ifit_bounce_settings *settings, ifit_error *error) {
  const ifit_setting *height = ifit_options_get(settings->first_run, "height");
  if (!height)
    return ifit_reject(error, "--height is missing; give where the body starts, such as 1.5m");
  if (!read_quantities(settings, IFIT_DROP_HEIGHT, IFIT_DROP_SPEED, error))
    return false;
  if (!is_ever_zero(settings, IFIT_DROP_HEIGHT) || !is_ever_zero(settings, IFIT_DROP_SPEED))
    return true;
  return ifit_reject(error,
                     "%s: at \"%.80s\" the body already lies on the surface; raise it, or give it "
                     "a --speed",
                     height->origin,
                     swept_values(&settings->sweeps, IFIT_DROP_HEIGHT) ? "0" : height->value);
}

bool ifit_read_bounce_settings(ifit_bounce_settings *settings, ifit_motion_result *result,
                               const ifit_options *options, ifit_error *error) {
  settings->listener = ifit_options_listener(options);
  if (!ifit_read_motion_settings(result, &settings->source, options, "bounce", IFIT_FOR_BOUNCE,
                                 error))
    return false;
  if (!read_limits(settings, options, error))
    return false;
  settings->first_run = ifit_options_new();
  if (!settings->first_run)
    return ifit_no_memory(error);
  if (!ifit_options_merge(settings->first_run, options, error))
    return false;

  /* A sweep may supply the height, but only the law can tell what a sweep's name means. */
  const bool swept = ifit_options_get(options, "sweep") != NULL;
  settings->sweeps.grid.run_count = 1;
  if (swept && !read_swept_model(settings, result, error))
    return false;
  settings->model.sizing.resized |= swept_values(&settings->sweeps, IFIT_DROP_RADIUS) != NULL;
  if (!read_start(settings, error))
    return false;
  if (!swept && !read_model(settings, result, error))
    return false;
  settings->quantities[IFIT_DROP_DRAG_COEFFICIENT].value = IFIT_SPHERE_DRAG_COEFFICIENT;
  return read_quantities(settings, IFIT_DROP_MASS, IFIT_DROP_DRAG_COEFFICIENT, error);
}

bool ifit_read_run_law(ifit_run_law *law, const ifit_bounce_settings *settings, const char *from,
                       size_t run, ifit_error *error) {
  *law = (ifit_run_law){settings->model, settings->source.fit};
  if (run == 0 || !ifit_sweeps_remake_law(&settings->sweeps, law->fit))
    return true;
  ifit_options *options = law->options = ifit_options_new();
  if (!options)
    return ifit_no_memory(error);
  if (!ifit_options_merge(options, settings->first_run, error) ||
      !ifit_set_swept_settings(&settings->sweeps, run, options, error))
    return false;
  if (settings->source.named)
    law->fit = ifit_source_under(&settings->source, from, options, &options->arena, error);
  if ((settings->source.named && !law->fit) ||
      !ifit_read_model_settings(&law->model, law->fit, from, options, &options->arena, error))
    return false;
  law->model.accuracy = settings->model.accuracy;
  return true;
}

void ifit_bounce_settings_free(ifit_bounce_settings *settings) {
  ifit_result_free(settings->source.result);
  ifit_options_free(settings->first_run);
}
