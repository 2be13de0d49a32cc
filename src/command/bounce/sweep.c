/* The grid of `--sweep`. A point of it is the settings that would give it. */
#include "command/bounce/bouncing.h"
#include "io/law_settings.h"

#include "core/number.h"
#include "io/json.h"
#include "law/values.h"

#include <math.h>
#include <string.h>

typedef struct {
  const char *key, *unit;
} sweepable;

static const sweepable settings[] = {
    {"height", "m"},    {"speed", "m/s"},      {"mass", "kg"},    {"gravity", "m/s^2"},
    {"incline", "rad"}, {"friction", "m/s^2"}, {"diameter", "m"}, {"drag-coefficient", ""},
};

static const sweepable *find_setting(const char *name) {
  const ifit_key *key = ifit_key_find(name, NULL);
  for (size_t i = 0; key && i < IFIT_COUNT(settings); i++)
    if (strcmp(key->name, settings[i].key) == 0)
      return &settings[i];
  return NULL;
}

static bool is_gauge(const ifit_law *law, const char *name) {
  return law->gauge && strcmp(name, law->gauge) == 0;
}

static bool add_value(const ifit_sweep *sweep, const char *value, ifit_options *options,
                      ifit_error *error) {
  const char *origin =
      sweep->of_law ? "--sweep" : ifit_arena_printf(&options->arena, "--sweep %s", sweep->name);
  const ifit_setting setting = {ifit_key_find(sweep->of_law ? "set" : sweep->name, NULL),
                                sweep->of_law ? sweep->name : "", value, origin};
  return value && origin ? ifit_options_add(options, setting, error) : ifit_no_memory(error);
}

static bool reject_name(const ifit_error *of_law, ifit_error *error) {
  ifit_text known = {0};
  for (size_t i = 0; i < IFIT_COUNT(settings); i++)
    ifit_text_join(&known, ", ", settings[i].key);
  (void)ifit_reject(error, "--sweep: %s. These settings can vary too: %s", of_law->message,
                    ifit_text_view(&known));
  ifit_text_free(&known);
  return false;
}

/* A sweep replaces a plain value, and of a parameter either form. */
static bool name_sweep(ifit_sweep *sweep, const char *name, const ifit_law *law, ifit_arena *arena,
                       ifit_options *options, ifit_error *error) {
  ifit_parameter_id id = {0};
  ifit_error unknown;
  const bool has_slot = ifit_parameter_find(law, name, &id, &unknown);
  const sweepable *setting = has_slot || is_gauge(law, name) ? NULL : find_setting(name);
  if (!setting && !has_slot && !is_gauge(law, name))
    return reject_name(&unknown, error);
  *sweep = (ifit_sweep){setting ? setting->key : ifit_arena_printf(arena, "%s", name),
                        setting ? setting->unit : "", .of_law = !setting};
  ifit_options_remove(options, setting ? setting->key : "set", setting ? NULL : name);
  for (id.form = 0; has_slot && id.form < IFIT_FORM_COUNT; id.form++)
    ifit_options_remove(options, "set", ifit_parameter_name(law, id));
  return sweep->name || ifit_no_memory(error);
}

static const ifit_law *find_law(const ifit_prediction *common, const ifit_options *options,
                                ifit_error *error) {
  const ifit_setting *named = ifit_options_get(options, "model");
  const ifit_law *law = ifit_law_named(
      options, named && !common->fit ? named->value : ifit_json_text(common->fit, "model"), NULL);
  /* Building the model says what is wrong. */
  if (!law)
    ifit_model_free(ifit_prediction_model(common, options, error));
  return law;
}

/* A parameter's unit can depend on the exponents. They come from the law at the lists' first items,
 * and are NaN where they vary. */
static bool find_exponents(const ifit_bouncing *bouncing, const char *const *lists,
                           const ifit_options *options, ifit_contact *contact, ifit_error *error) {
  ifit_options first = {0};
  bool ready = ifit_options_merge(&first, options, error);
  for (size_t i = 0; i < bouncing->sweep_count && ready; i++)
    ready = add_value(&bouncing->sweeps[i],
                      ifit_arena_trimmed(&first.arena, lists[i], strcspn(lists[i], ",:")), &first,
                      error);
  ifit_model *model = ready ? ifit_prediction_model(&bouncing->common, &first, error) : NULL;
  ifit_arena_free(&first.arena);
  if (!model)
    return false;
  *contact = model->contact;
  ifit_model_free(model);
  for (size_t i = 0; i < bouncing->sweep_count; i++) {
    ifit_parameter_id id;
    if (ifit_parameter_find(contact->law, bouncing->sweeps[i].name, &id, NULL) &&
        contact->law->parameters[id.slot].nature == IFIT_EXPONENT)
      contact->base[id.slot] = NAN;
  }
  return true;
}

static bool read_values(ifit_sweep *sweep, const char *list, const ifit_contact *contact,
                        ifit_arena *arena, ifit_error *error) {
  if (strchr(list, '='))
    return ifit_reject(error, "\"%.80s\" is not one list; for a grid, repeat --sweep", list);
  ifit_unit unit = {1, IFIT_PURE};
  ifit_parameter_id id;
  if (sweep->of_law && ifit_parameter_find(contact->law, sweep->name, &id, NULL)) {
    const ifit_dimension dimension = ifit_slot_dimension(contact, id.slot, id.form);
    const bool known = !isnan(dimension.length);
    ifit_text text = {0};
    ifit_slot_unit(contact->law, known ? contact->base : NULL, id.slot, id.form, &text);
    sweep->unit = ifit_arena_printf(arena, "%s", ifit_text_view(&text));
    unit.dimension = known ? dimension : IFIT_PURE;
    ifit_text_free(&text);
  } else if (*sweep->unit) {
    ifit_unit_parse(sweep->unit, strlen(sweep->unit), IFIT_PURE, &unit);
  }
  return sweep->unit ? ifit_list_parse(list, unit.dimension, arena, &sweep->values, error)
                     : ifit_no_memory(error);
}

static bool read_grid(ifit_bouncing *bouncing, const char *const *lists,
                      const ifit_options *options, ifit_error *error) {
  ifit_contact contact;
  if (!find_exponents(bouncing, lists, options, &contact, error))
    return false;
  for (size_t i = bouncing->sweep_count; i-- > 0;) {
    ifit_sweep *sweep = &bouncing->sweeps[i];
    if (!read_values(sweep, lists[i], &contact, &bouncing->common.arena, error))
      return ifit_fail_at(error, "--sweep %s", sweep->name);
    sweep->stride = bouncing->count;
    bouncing->count *= sweep->values.count;
    if (bouncing->count > IFIT_MOST_DROPS)
      return ifit_reject(error,
                         "--sweep %s: with \"%.80s\" the grid has more than %d points; use fewer "
                         "values",
                         sweep->name, lists[i], IFIT_MOST_DROPS);
  }
  return true;
}

bool ifit_read_sweeps(ifit_bouncing *bouncing, ifit_options *options, ifit_error *error) {
  bouncing->count = 1;
  const ifit_setting *setting = ifit_options_get(options, "sweep");
  if (!setting)
    return true;
  const ifit_law *law = find_law(&bouncing->common, options, error);
  if (!law)
    return false;
  const char *lists[IFIT_MOST_SWEEPS] = {0};
  for (; setting; setting = ifit_setting_next(setting)) {
    if (bouncing->sweep_count == IFIT_MOST_SWEEPS)
      return ifit_reject(error, "--sweep: a grid has at most %d sweeps", IFIT_MOST_SWEEPS);
    lists[bouncing->sweep_count] = setting->value;
    if (!name_sweep(&bouncing->sweeps[bouncing->sweep_count++], setting->name, law,
                    &bouncing->common.arena, options, error))
      return false;
  }
  ifit_options_remove(options, "sweep", NULL);
  return read_grid(bouncing, lists, options, error);
}

double ifit_swept_value(const ifit_sweep *sweep, size_t run) {
  return sweep->values.values[run / sweep->stride % sweep->values.count];
}

bool ifit_add_swept(const ifit_bouncing *bouncing, size_t run, ifit_options *options,
                    ifit_error *error) {
  bool added = true;
  for (size_t i = 0; i < bouncing->sweep_count && added; i++) {
    ifit_text value = {0};
    ifit_text_full_number(&value, ifit_swept_value(&bouncing->sweeps[i], run), 0);
    added = add_value(&bouncing->sweeps[i], value.failed ? NULL : value.data, options, error);
    ifit_text_free(&value);
  }
  return added;
}

void ifit_name_run(ifit_text *text, const ifit_bouncing *bouncing, size_t run,
                   const ifit_sweep *except) {
  const char *separator = "";
  for (size_t i = 0; i < bouncing->sweep_count; i++) {
    const ifit_sweep *sweep = &bouncing->sweeps[i];
    if (sweep == except)
      continue;
    ifit_text_printf(text, "%s%s = %.6g", separator, sweep->name, ifit_swept_value(sweep, run));
    separator = ", ";
  }
}
