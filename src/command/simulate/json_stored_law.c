#include "command/simulate/json_stored_law.h"
#include "io/law_settings.h"

#include "io/json.h"
#include "law/values.h"
#include "result/json_evidence.h"

#include <math.h>
#include <string.h>

const json_t *ifit_pick_fit_json(const json_t *result, const char *origin,
                                 const ifit_options *options, ifit_error *error) {
  const json_t *ranking = json_object_get(result, "ranking");
  const ifit_setting *wanted = ifit_options_get(options, "model");
  if (!ranking)
    return result;
  ifit_text known = {0};
  const json_t *by_label = NULL, *by_law = NULL;
  for (size_t i = json_array_size(ranking); i-- > 0;) {
    const json_t *entry = json_array_get(ranking, i);
    if (!wanted || strcmp(ifit_json_text(entry, "model"), wanted->value) == 0)
      by_law = entry;
    else if (strcmp(ifit_json_text(entry, "label"), wanted->value) == 0)
      by_label = entry;
    ifit_text_join(&known, "; ", ifit_json_text(entry, "label"));
  }
  const json_t *fit = by_law ? by_law : by_label;
  if (!fit && json_array_size(ranking) > 0 && wanted)
    (void)ifit_reject(error, "%s: %s holds no fit of \"%.80s\"; it has: %s", wanted->origin, origin,
                      wanted->value, ifit_text_view(&known));
  else if (!fit)
    (void)ifit_reject(error, "%s: the comparison holds no fit", origin);
  ifit_text_free(&known);
  return fit;
}

bool ifit_keep_base_json(ifit_options *options, const json_t *fit, const ifit_law *law,
                         const char *origin, ifit_error *error) {
  for (int slot = 0; slot < law->parameter_count; slot++) {
    const char *name = law->parameters[slot].base;
    const double value = ifit_stored_base_json(fit, law, slot);
    if (ifit_names_slot(options, "set", law, slot))
      continue;
    if (isnan(value))
      return ifit_reject(error, "%s: the result is damaged: it has no number for %s", origin, name);
    const char *entry = ifit_arena_printf(&options->arena, "%s=%.17g", name, value);
    if (!(entry ? ifit_options_add_text(options, ifit_key_find("set", NULL), entry, origin, error)
                : ifit_no_memory(error)))
      return false;
  }
  return true;
}

static const ifit_law *law_of(const json_t *fit, const ifit_options *options) {
  return ifit_law_named(options, ifit_json_text(fit, "model"), NULL);
}

ifit_stiffness_source ifit_stiffness_of_json(const json_t *fit, const ifit_options *options) {
  const ifit_law *law = law_of(fit, options);
  if (!law || ifit_knows_stiffness_json(fit, law))
    return IFIT_STIFFNESS_KNOWN;
  const int slot = ifit_stiffness_slot(law);
  return ifit_names_slot(options, "set", law, slot) || ifit_names_slot(options, "sweep", law, slot)
             ? IFIT_STIFFNESS_SUPPLIED
             : IFIT_STIFFNESS_ARBITRARY;
}

ifit_model *ifit_stored_model_json(const json_t *result, const json_t *fit, const char *origin,
                                   const ifit_options *options, ifit_error *error) {
  if (!fit)
    return ifit_model_build_json(NULL, "", options, error);
  ifit_options own = {.on_warning = options->on_warning,
                      .warning_context = options->warning_context};
  bool ready = ifit_options_merge(&own, options, error);
  /* In a comparison, --model has done its job. */
  if (fit != result)
    ifit_options_remove(&own, "model", NULL);
  if (ready && ifit_stiffness_of_json(fit, options) == IFIT_STIFFNESS_SUPPLIED)
    ready = ifit_keep_base_json(&own, fit, law_of(fit, options), origin, error);
  ifit_model *model = ready ? ifit_model_build_json(fit, origin, &own, error) : NULL;
  ifit_arena_free(&own.arena);
  return model;
}
