#include "command/simulate/model.h"
#include "io/experiment_settings.h"
#include "io/law_settings.h"

#include "io/json.h"
#include "io/threads.h"
#include "law/values.h"
#include "result/json_result.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool add_number(ifit_options *options, const char *key, const char *name,
                       const json_t *value, const char *origin, ifit_error *error) {
  if (!json_is_number(value))
    return ifit_reject(error, "%s: the result is damaged: it has no number for %s", origin,
                       *name ? name : key);
  const char *text = ifit_arena_printf(&options->arena, "%.17g", json_number_value(value));
  return text ? ifit_options_add(
                    options, (ifit_setting){ifit_key_find(key, NULL), name, text, origin}, error)
              : ifit_no_memory(error);
}

/* A stored law as the settings that would give it. Without a mass it is its base parameters, which
 * hold for whatever mass the user then names. */
static bool add_stored(ifit_options *options, const json_t *result, const char *origin,
                       const ifit_options *typed, ifit_error *error) {
  const bool per_kilogram = json_is_true(json_object_get(result, "per_kilogram"));
  const ifit_law *law = ifit_law_named(typed, ifit_json_text(result, "model"), NULL);
  if (!law)
    return ifit_reject(error,
                       "%s: unknown model \"%.80s\". If it is a program's own law, only a program "
                       "that adds it with ifit_options_add_law can use this result",
                       origin, ifit_json_text(result, "model"));
  const ifit_setting *other = ifit_options_get(typed, "model");
  if (other && strcmp(other->value, law->name) != 0)
    return ifit_reject(error, "%s: %s holds the law %s, not %s", other->origin, origin, law->name,
                       other->value);
  if (!ifit_options_add_text(options, ifit_key_find("model", NULL), law->name, origin, error))
    return false;

  const ifit_form form =
      per_kilogram && ifit_options_get(typed, "mass") ? IFIT_BASE : IFIT_PHYSICAL;
  const json_t *physical = json_object_get(result, "parameters");
  const json_t *values = form == IFIT_BASE ? json_object_get(result, "base") : physical;
  for (int slot = 0; slot < law->parameter_count; slot++) {
    const char *name = ifit_parameter_name(law, (ifit_parameter_id){slot, form});
    const json_t *value = json_object_get(json_object_get(values, name), "value");
    if (!ifit_names_slot(typed, "set", law, slot) &&
        !add_number(options, "set", name, value, origin, error))
      return false;
  }
  const json_t *gauge = law->gauge ? json_object_get(physical, law->gauge) : NULL;
  const json_t *mass2 = json_object_get(result, "mass2");
  return (!gauge ||
          add_number(options, "set", law->gauge, json_object_get(gauge, "value"), origin, error)) &&
         (!mass2 || add_number(options, "mass2", "", mass2, origin, error)) &&
         add_number(options, "mass", "", json_object_get(result, "mass"), origin, error);
}

static bool read_accuracy(ifit_model *model, const ifit_options *options, ifit_error *error) {
  double *tolerance = &model->accuracy.tolerance;
  model->accuracy = (ifit_accuracy){1e-6, .find_peak = true};
  if (!ifit_options_quantity(options, "tolerance", IFIT_PURE, IFIT_POSITIVE, tolerance, error))
    return false;
  if (*tolerance < 1e-12 || *tolerance > 0.1)
    return ifit_reject(error, "--tolerance: %g is not from 1e-12 to 0.1", *tolerance);
  /* Longer steps than this gives would outrun their error estimates. */
  *tolerance = fmin(*tolerance, 3e-4);
  return true;
}

static bool configure(ifit_model *model, const ifit_options *options, ifit_error *error) {
  const ifit_setting *name = ifit_options_get(options, "model");
  if (!name)
    return ifit_reject(error,
                       "name a law with --model and --set, or take one --from a result.json");
  const ifit_law *law = ifit_law_named(options, name->value, error);
  if (!law)
    return ifit_fail_at(error, "%s", name->origin);
  long long unused_seed = 0;
  if (!ifit_setup_read(&model->setup, options, &model->arena, error) ||
      !read_accuracy(model, options, error) ||
      !ifit_options_threads(options, &model->threads, error) ||
      !ifit_options_integer(options, "seed", 0, UINT32_MAX, &unused_seed, error))
    return false;
  const double mass1 = model->setup.mass1 > 0 ? model->setup.mass1 : 1;
  model->contact = ifit_blank_contact(law, ifit_effective_mass(&model->setup, mass1));
  ifit_given given[IFIT_MAX_PARAMETERS];
  return ifit_read_values(options, "set", &model->contact, given, error) &&
         ifit_complete_contact(&model->contact, given, error);
}

ifit_model *ifit_model_build_json(const json_t *result, const char *origin,
                                  const ifit_options *typed, ifit_error *error) {
  result = ifit_leading_fit(result);
  ifit_model *model = calloc(1, sizeof *model);
  ifit_options options = {0};
  if (model && typed) {
    model->on_warning = options.on_warning = typed->on_warning;
    model->warning_context = options.warning_context = typed->warning_context;
  }
  const bool built = (model || ifit_no_memory(error)) &&

                     (!result || add_stored(&options, result, origin, typed, error)) &&
                     ifit_options_merge(&options, typed, error) &&
                     configure(model, &options, error);
  ifit_arena_free(&options.arena);
  if (built)
    return model;
  ifit_model_free(model);
  return NULL;
}

bool ifit_model_speeds(ifit_model *model, const ifit_options *options, ifit_list *speeds,
                       ifit_error *error) {
  const ifit_setting *setting = ifit_options_get(options, "speed");
  return (ifit_list_parse(setting->value, IFIT_SPEED, &model->arena, speeds, error) &&
          ifit_check_speeds(speeds->values, speeds->count, error)) ||
         ifit_fail_at(error, "%s", setting->origin);
}
