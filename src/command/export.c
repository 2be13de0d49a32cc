/* `export`: from a result or a typed law to the target's text, its JSON, or a file on disk. */
#include "export/export.h"
#include "core/escape.h"
#include "core/files.h"
#include "export/catalogue.h"
#include "io/condition_settings.h"
#include "io/export_json.h"
#include "io/export_settings.h"
#include "io/law_settings.h"
#include "io/model_settings.h"
#include "io/output_settings.h"
#include "io/result_file.h"
#include "result/chosen_draw.h"

#include <impactfit/export.h>

#include <string.h>
#include <sys/stat.h>

/* The file that --out names. */
typedef struct {
  const char *path; /* or NULL */
  ifit_destination folder;
} export_file;

static bool choose_file(export_file *file, const ifit_result *result, const ifit_options *options,
                        ifit_arena *arena, ifit_error *error) {
  const char *path = file->path;
  ifit_destination *to = &file->folder;
  *to = (ifit_destination){.kind = IFIT_EXPORT_OUTPUT,
                           .inputs = result ? result->inputs : NULL,
                           .input_count = result ? result->input_count : 0};
  if (!ifit_options_force(options, &to->force, error))
    return false;
  if (!path)
    return true;
  for (size_t i = 0; i < to->input_count; i++)
    if (ifit_same_file(path, to->inputs[i]))
      return ifit_reject(error, "--out: %s is the input %s; choose another file", path,
                         to->inputs[i]);
  struct stat status;
  if (path[strlen(path) - 1] == '/' || (lstat(path, &status) == 0 && !S_ISREG(status.st_mode)))
    return ifit_reject(error, "--out: %s is a folder, a link or a device; name a plain file", path);
  const char *slash = strrchr(path, '/');
  to->folder =
      ifit_arena_printf(arena, "%.*s", slash > path ? (int)(slash - path) : 1, slash ? path : ".");
  if (!to->folder)
    return ifit_no_memory(error);
  return ifit_destination_check(to, error) &&
         ifit_destination_check_file(to, ifit_base_name(path), error);
}

static bool write_file(const export_file *to, const ifit_exported_law *exported,
                       ifit_error *error) {
  ifit_file file = {ifit_base_name(to->path)};
  ifit_text_append(&file.content, exported->bytes, exported->byte_count);
  const bool written = ifit_destination_write(&to->folder, &file, 1, error);
  ifit_text_free(&file.content);
  return written;
}

static const char *kind_of(const ifit_exported_law *exported) {
  if (exported->softening.factor > 0)
    return ": a law fitted to the step\n";
  return exported->exact ? ": the exact law\n" : ": a refit\n";
}

static char *deliver(const ifit_exported_law *exported, const export_file *file, ifit_format format,
                     ifit_error *error) {
  const char *out = file->path;
  if (out && !write_file(file, exported, error))
    return NULL;
  ifit_text answer = {0};
  if (format == IFIT_JSON) {
    ifit_write_export_json(exported, &answer);
  } else if (out) {
    ifit_text_add(&answer, "wrote ");
    ifit_text_plain(&answer, out);
    ifit_text_add(&answer, kind_of(exported));
  } else {
    ifit_text_add(&answer, exported->text);
  }
  return ifit_text_finish(&answer, error);
}

/* Picks the fit to export, and rejects one that is not enough for the target. */
static bool pick_fit(ifit_provenance *from, const ifit_export_settings *settings,
                     const ifit_options *options, ifit_arena *arena, ifit_error *error) {
  const ifit_result *result = from->result;
  if (!result)
    return settings->has_model ||
           ifit_reject(error, "name a result.json, or type a law with --model and --set");
  from->origin = result->input_count > 0 ? result->inputs[0] : "a fit";
  from->result = ifit_result_under(result, from->origin, options, arena, error);
  from->fit = from->result ? ifit_pick_fit(from->result, from->origin, options, error) : NULL;
  if (!from->fit)
    return false;
  const ifit_law *law = ifit_law_of_fit(from->fit, options);
  if (!law)
    return true; /* Making the model will say what is wrong. */
  const bool is_simulator = ifit_target_at(settings->target)->natives != NULL;
  const ifit_fit_gaps gaps = {
      .mass = !settings->has_mass && ifit_lacks_mass(from->fit, is_simulator),
      .stiffness = ifit_stiffness_of(from->fit, options) == IFIT_STIFFNESS_ARBITRARY};
  return ifit_check_gaps(from, law, gaps, error);
}

/* Puts the draw that was asked for, if any, in the place of the fit. */
static bool take_draw(ifit_provenance *from, size_t draw, ifit_arena *arena, ifit_error *error) {
  if (draw == 0)
    return true;
  if (!from->fit)
    return ifit_reject(error, "--draw: only a result has draws; name a result.json");
  ifit_fit_result *drawn = IFIT_NEW(arena, ifit_fit_result, 1);
  if (!drawn)
    return ifit_no_memory(error);
  *drawn = *from->fit;
  from->fit = drawn;
  return ifit_fit_at_draw(drawn, draw, from->origin, arena, error);
}

static char *export_from(const ifit_result *result, const ifit_export_settings *settings,
                         const ifit_options *options, ifit_format format, ifit_arena *arena,
                         ifit_error *error) {
  ifit_provenance from = {result, .origin = ""};
  export_file file = {settings->out};
  if (!choose_file(&file, result, options, arena, error))
    return NULL;
  if (!pick_fit(&from, settings, options, arena, error) ||
      !take_draw(&from, settings->draw, arena, error))
    return NULL;
  ifit_model_settings model;
  ifit_subject subject;
  if (!ifit_read_model_settings(&model, from.fit, from.origin, options, arena, error) ||
      !ifit_subject_init(&subject, &from, &model, settings, arena, error))
    return NULL;
  ifit_exported_law exported;
  if (!ifit_export_subject(&subject, ifit_target_at(settings->target), &exported, arena, error))
    return NULL;
  char *answer = deliver(&exported, &file, format, error);
  if (answer)
    ifit_announce(&exported.warnings, settings->listener);
  return answer;
}

static char *read_and_export(const ifit_result *result, const ifit_options *options,
                             ifit_format format, ifit_arena *arena, ifit_error *error) {
  ifit_export_settings settings;
  if (!ifit_export_settings_read(&settings, options, ifit_target_names, arena, error))
    return NULL;
  if (ifit_target_at(settings.target)->pack && !settings.out && format != IFIT_JSON) {
    (void)ifit_reject(error,
                      "--to %s gives an archive, which cannot be printed; name it with --out",
                      ifit_target_names[settings.target]);
    return NULL;
  }
  if (!settings.from)
    return export_from(result, &settings, options, format, arena, error);
  if (result) {
    (void)ifit_reject(error, "%s: a result is already named; give only one", settings.from->origin);
    return NULL;
  }
  ifit_result *opened = NULL;
  const ifit_result *stored = ifit_source_result(options, &opened, error);
  char *answer = stored ? export_from(stored, &settings, options, format, arena, error) : NULL;
  ifit_result_free(opened);
  return answer;
}

char *ifit_export(const ifit_result *result, const ifit_options *options, ifit_format format,
                  ifit_error *error) {
  ifit_arena arena = {0};
  char *answer = read_and_export(result, options, format, &arena, error);
  ifit_arena_free(&arena);
  return answer;
}
