#include "command/simulate/prediction.h"

#include "core/escape.h"
#include "core/files.h"
#include "io/json.h"
#include "io/threads.h"
#include "law/values.h"
#include "result/json_evidence.h"
#include "result/json_result.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

static const char *copy_value(ifit_arena *arena, const ifit_options *options, const char *key) {
  const ifit_setting *setting = ifit_options_get(options, key);
  return setting ? ifit_arena_printf(arena, "%s", setting->value) : NULL;
}

/* Where the output goes and how many threads ran do not change the numbers. */
static const char *spell_command(ifit_arena *arena, const ifit_options *options, const char *name) {
  ifit_text text = {0};
  ifit_text_printf(&text, "impactfit %s", name);
  for (const ifit_setting *s = options ? options->first : NULL; s; s = s->next) {
    if (strcmp(s->key->name, "out") == 0 || strcmp(s->key->name, "threads") == 0)
      continue;
    const char *word = ifit_arena_printf(arena, "%s%s%s", s->name, *s->name ? "=" : "", s->value);
    ifit_text_printf(&text, " --%s ", s->key->name);
    ifit_text_shell(&text, word ? word : "");
  }
  const char *command = ifit_arena_printf(arena, "%s", ifit_text_view(&text));
  arena->failed |= text.failed;
  ifit_text_free(&text);
  return command;
}

static bool read_source(ifit_prediction *prediction, const ifit_options *options,
                        ifit_error *error) {
  prediction->source = ifit_result_load(prediction->from, error);
  const json_t *fit = prediction->source
                          ? ifit_pick_fit_json(prediction->source, prediction->from, options, error)
                          : NULL;
  if (!fit)
    return false;
  prediction->fit = fit;
  prediction->stiffness = ifit_stiffness_of_json(fit, options);
  const ifit_range measured = ifit_measured_speeds_json(fit);
  if (measured.high > 0)
    prediction->measured = measured;
  if (json_object_get(fit, "mass2"))
    ifit_warn(prediction->warnings, "two-bodies",
              "%s was fitted to two free bodies. Here the first meets a surface that does not "
              "recoil, with the same physical parameters.",
              prediction->from);
  return true;
}

bool ifit_prediction_begin(ifit_prediction *prediction, const ifit_options *options,
                           const char *name, unsigned use, ifit_error *error) {
  ifit_arena *arena = &prediction->arena;
  prediction->from = copy_value(arena, options, "from");
  prediction->folder = copy_value(arena, options, "out");
  prediction->title = copy_value(arena, options, "title");
  prediction->command = spell_command(arena, options, name);
  prediction->measured = (ifit_range){0, INFINITY};
  prediction->warnings = ifit_warnings_new(arena, NULL);
  if (arena->failed || !prediction->warnings)
    return ifit_no_memory(error);
  return ifit_options_check_uses(options, use, name, error) &&
         ifit_options_threads(options, &prediction->threads, error) &&
         (!prediction->folder || ifit_prediction_check_folder(prediction->folder, error)) &&
         (!prediction->from || read_source(prediction, options, error));
}

static bool folder_holds(const char *folder, int output) {
  ifit_text path = {0};
  ifit_text_printf(&path, "%s/%s", folder, ifit_output_file_names[output]);
  const bool held = access(ifit_text_view(&path), F_OK) == 0;
  ifit_text_free(&path);
  return held;
}

bool ifit_prediction_check_folder(const char *folder, ifit_error *error) {
  if (!folder || !*folder)
    return ifit_reject(error, "a report needs a folder");
  if (folder_holds(folder, IFIT_RESULT_FILE) && folder_holds(folder, IFIT_REPORT_FILE))
    return ifit_reject(error,
                       "%s holds a fit, whose report would be written over; choose another folder "
                       "with --out",
                       folder);
  return ifit_check_folder(folder, error);
}

bool ifit_options_count(const ifit_options *options, const char *key, double most, double *count,
                        ifit_error *error) {
  const ifit_setting *setting = ifit_options_get(options, key);
  return !setting ||
         (ifit_quantity_parse(setting->value, IFIT_PURE, count, NULL) && *count >= 1 &&
          *count <= most && *count == floor(*count)) ||
         ifit_reject(error, "%s: \"%.80s\" is not a whole number from 1 to %.0f", setting->origin,
                     setting->value, most);
}

ifit_model *ifit_prediction_model(const ifit_prediction *prediction, const ifit_options *options,
                                  ifit_error *error) {
  ifit_model *model =
      ifit_stored_model_json(prediction->source, prediction->fit, prediction->from, options, error);
  if (model && model->setup.mass2 > 0) {
    model->contact = ifit_contact_with_mass(&model->contact, model->setup.mass1);
    model->setup.mass2 = 0;
  }
  return model;
}

void ifit_warn_of_runs(const ifit_prediction *prediction, const char *code, const char *message,
                       size_t count, size_t all) {
  if (count > 0 && all > 1)
    ifit_warn(prediction->warnings, code, "%s This concerns %zu of the %zu runs.", message, count,
              all);
  else if (count > 0)
    ifit_warn(prediction->warnings, code, "%s", message);
}

void ifit_warn_of_extrapolation(const ifit_prediction *prediction, double slow, double fast) {
  if (slow > 0 || fast > 0)
    ifit_warn(prediction->warnings, "extrapolation",
              "The law was fitted to impacts at %.3g to %.3g m/s. Of the impacts here, %.3g%% are "
              "slower and %.3g%% faster, so it is extrapolated there.",
              prediction->measured.low, prediction->measured.high, 100 * slow, 100 * fast);
}

void ifit_prediction_track(ifit_progress *progress, const ifit_options *options, const char *stage,
                           int tasks) {
  *progress =
      (ifit_progress){options ? options->on_progress : NULL,
                      options ? options->progress_context : NULL, .reporting = ATOMIC_FLAG_INIT};
  ifit_progress_stage(progress, stage, 1, tasks);
}

void ifit_prediction_write(ifit_text *text, const ifit_prediction *prediction, const char *format,
                           json_t *own) {
  json_t *json = json_pack(
      "{ss si ss sb so sb so}", "format", format, "version", 1, "impactfit", ifit_version(),
      "simulated", true, "command", ifit_json_string(prediction->command), "unfinished",
      prediction->unfinished, "warnings", ifit_json_warnings(prediction->warnings));
  text->failed |= json_object_update_new(json, own) != 0;
  ifit_text_json(text, json);
  json_decref(json);
}

void ifit_prediction_free(ifit_prediction *prediction) {
  json_decref(prediction->source);
  ifit_arena_free(&prediction->arena);
}
