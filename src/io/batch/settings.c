#include "io/batch/settings.h"

#include "io/output_settings.h"
#include "io/threads.h"

static const char *value_of(const ifit_options *options, const char *key) {
  const ifit_setting *setting = ifit_options_get(options, key);
  return setting ? setting->value : NULL;
}

/* Removes a setting that the fits must not get. Its value lives as long as the options. */
static const char *take(ifit_options *options, const char *key) {
  const char *value = value_of(options, key);
  ifit_options_remove(options, key, NULL);
  return value;
}

bool ifit_batch_settings_read(const ifit_options *options, ifit_batch_settings *settings,
                              ifit_arena *arena, ifit_error *error) {
  const unsigned uses = IFIT_FOR_BATCH | IFIT_FOR_COMPARISON | IFIT_FOR_FIT | IFIT_FOR_EXPERIMENT;
  ifit_options *rest = ifit_options_new();
  *settings =
      (ifit_batch_settings){.listener = ifit_options_listener(options), .fit_options = rest};
  if (!rest)
    return ifit_no_memory(error);
  if (!ifit_options_check_uses(options, uses, "a batch", error) ||
      !ifit_options_merge(rest, options, error) ||
      !ifit_options_threads(options, &settings->threads, error))
    return false;
  if (!ifit_options_force(options, &settings->force, error))
    return false;
  take(rest, "threads");
  take(rest, "force");
  const char *out = take(rest, "out"), *study = take(rest, "study");
  settings->folder = out ? out : "out/batch";
  settings->list = take(rest, "list");
  settings->title = value_of(rest, "title");
  return !study || ifit_study_template_read(&settings->template, study, arena, error);
}

const char *ifit_batch_title(const ifit_batch_settings *settings) {
  return settings->title ? settings->title : settings->template.title;
}

void ifit_batch_settings_free(ifit_batch_settings *settings) {
  ifit_text_free(&settings->template.text);
  ifit_options_free(settings->fit_options);
}
