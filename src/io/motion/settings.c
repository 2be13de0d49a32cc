#include "io/motion/settings.h"

#include "core/escape.h"
#include "io/condition_settings.h"
#include "io/options.h"
#include "io/output_settings.h"
#include "io/result_file.h"
#include "io/threads.h"
#include "io/typed_settings.h"
#include "result/evidence.h"
#include "result/phrase.h"

#include <math.h>
#include <string.h>

static const char *copy_value(ifit_arena *arena, const ifit_options *options, const char *key) {
  const ifit_setting *setting = ifit_options_get(options, key);
  return setting ? ifit_arena_printf(arena, "%s", setting->value) : NULL;
}

/* Where the output goes and how many threads ran do not change the numbers. */
static const char *spell_command(ifit_arena *arena, const ifit_options *options, const char *name) {
  ifit_text text = {0};
  ifit_text_printf(&text, "impactfit %s", name);
  for (const ifit_setting *s = options ? options->first : NULL; s; s = s->next) {
    if (!ifit_shapes_result(s->key))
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

const ifit_fit_result *ifit_source_under(const ifit_source_fit *source, const char *path,
                                         const ifit_options *options, ifit_arena *arena,
                                         ifit_error *error) {
  const ifit_result *under = ifit_result_under(source->named, path, options, arena, error);
  return under ? ifit_pick_fit(under, path, options, error) : NULL;
}

static bool open_fit(ifit_source_fit *source, ifit_motion_result *result,
                     const ifit_options *options, ifit_error *error) {
  source->named = ifit_source_result(options, &source->result, error);
  if (!source->named)
    return false;
  if (source->named->origin)
    result->source_path = ifit_arena_printf(&result->arena, "%s", source->named->origin);
  /* A sweep may give the conditions, once the fit has told what its names mean. */
  source->fit = ifit_options_get(options, "sweep")
                    ? ifit_pick_fit(source->named, result->from, options, error)
                    : ifit_source_under(source, result->from, options, &result->arena, error);
  if (!source->fit)
    return false;
  source->stiffness = ifit_stiffness_of(source->fit, options);
  const ifit_range measured = ifit_measured_speeds(source->fit);
  if (measured.high > 0)
    source->measured = measured;
  return true;
}

/* Whether the first table of the folder's output was simulated from the same fit, or from none. */
static bool has_same_source(ifit_motion_result *result) {
  static const char flag[] = " --from ";
  const char *table = result->kind == IFIT_BOUNCE_OUTPUT ? "bounces.csv" : "runs.csv";
  const char *path = ifit_phrase(&result->arena, "%s/%s", result->folder, table);
  enum { LARGEST_TABLE = 1 << 26 };
  ifit_text old = {0}, source = {0};
  const bool read = ifit_authorship_of(path, result->kind) == IFIT_FILE_OURS &&
                    ifit_read_file(path, LARGEST_TABLE, &old, NULL);
  ifit_text_add(&source, flag);
  if (result->from)
    ifit_text_shell(&source, result->from);
  const bool named = strstr(ifit_text_view(&old), ifit_text_view(&source)) != NULL;
  ifit_text_free(&old);
  ifit_text_free(&source);
  return !read || named == (result->from != NULL);
}

static void announce_replacement(ifit_motion_result *result, ifit_listener listener) {
  const ifit_output_kind old = ifit_find_report(result->folder, &result->arena).kind;
  if (!listener.on_warning || old == IFIT_NO_OUTPUT ||
      (old == result->kind && has_same_source(result)))
    return;
  listener.on_warning(listener.warning_context, "replaced",
                      ifit_phrase(&result->arena,
                                  "%s holds the result of another input, which will be replaced.",
                                  result->folder));
}

bool ifit_read_motion_settings(ifit_motion_result *result, ifit_source_fit *source,
                               const ifit_options *options, const char *name, unsigned use,
                               ifit_error *error) {
  ifit_arena *arena = &result->arena;
  result->from = copy_value(arena, options, "from");
  result->folder = copy_value(arena, options, "out");
  result->title = copy_value(arena, options, "title");
  result->command = spell_command(arena, options, name);
  result->warnings.arena = arena;
  source->measured = (ifit_range){0, INFINITY};
  if (arena->failed)
    return ifit_no_memory(error);
  if (!ifit_options_check_uses(options, use, name, error) ||
      !ifit_options_threads(options, &result->threads, error))
    return false;
  result->kind = use == IFIT_FOR_BOUNCE ? IFIT_BOUNCE_OUTPUT : IFIT_SHAKE_OUTPUT;
  if (!ifit_options_force(options, &result->force, error) ||
      (result->from && !open_fit(source, result, options, error)))
    return false;
  if (!result->folder)
    return true;
  if (!ifit_check_motion_folder(result, result->folder, error))
    return false;
  announce_replacement(result, ifit_options_listener(options));
  return true;
}

bool ifit_options_count(const ifit_options *options, const char *key, double most, double *count,
                        ifit_error *error) {
  const ifit_setting *setting = ifit_options_get(options, key);
  if (!setting)
    return true;
  const bool is_number = ifit_quantity_parse(setting->value, IFIT_PURE, count, NULL);
  if (is_number && *count >= 1 && *count <= most && *count == floor(*count))
    return true;
  return ifit_reject(error, "%s: \"%.80s\" is not a whole number from 1 to %.0f", setting->origin,
                     setting->value, most);
}
