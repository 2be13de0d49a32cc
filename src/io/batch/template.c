#include "io/batch/template.h"
#include "io/study_file.h"

#include "core/files.h"
#include "io/study.h"

#include <string.h>

typedef enum { WHOLE_PATH, STEM, FOLDER, NO_PLACEHOLDER } placeholder;
static const char *const placeholders[] = {"$file", "$stem", "$folder"};

static placeholder placeholder_of(const char *name) {
  placeholder found = WHOLE_PATH;
  while (found < NO_PLACEHOLDER &&
         strncmp(name, placeholders[found], strlen(placeholders[found])) != 0)
    found++;
  return found;
}

static bool has_placeholder(const ifit_study *study) {
  for (const ifit_entry *entry = study->first; entry; entry = entry->next)
    if (placeholder_of(entry->name) != NO_PLACEHOLDER)
      return true;
  return false;
}

/* How much of `input` a placeholder stands for. */
static size_t length_of(placeholder kind, const char *input) {
  const char *base = ifit_base_name(input), *dot = strrchr(base, '.');
  if (kind == FOLDER)
    return (size_t)(base - input);
  if (kind == STEM && dot && dot > base)
    return (size_t)(dot - input);
  return strlen(input);
}

static const char *expand(const char *name, placeholder kind, const char *input,
                          ifit_arena *arena) {
  const char *rest = name + strlen(placeholders[kind]);
  /* The folder ends with a slash of its own, unless it is empty. */
  if (kind == FOLDER && *rest == '/')
    rest++;
  return ifit_arena_printf(arena, "%.*s%s", (int)length_of(kind, input), input, rest);
}

static bool parse(const ifit_study_template *template, ifit_study *study, ifit_error *error) {
  study->path = template->path;
  return ifit_study_parse(study, ifit_text_view(&template->text), template->text.length, error);
}

/* A study with several data files must say which are a specimen's own: a guess could mix specimens.
 */
static bool check_files(const ifit_study *study, ifit_error *error) {
  const bool has_any = has_placeholder(study);
  for (const ifit_entry *entry = study->first; entry; entry = entry->next) {
    if (strchr(entry->name + (placeholder_of(entry->name) != NO_PLACEHOLDER), '$'))
      return ifit_reject(error, "%s: \"%.200s\" can only start with $file, $stem or $folder",
                         entry->origin, entry->name);
    if (!has_any && strcmp(entry->name, study->first->name) != 0)
      return ifit_reject(error,
                         "%s: \"%.200s\" is a second file; say which are a specimen's own with "
                         "$file, $stem or $folder, as in \"file: $stem_loop.csv\"",
                         entry->origin, entry->name);
  }
  return true;
}

bool ifit_holds_only_settings(const char *path) {
  ifit_study *study = ifit_is_study_file(path) ? ifit_study_new() : NULL;
  const bool read = study && ifit_study_add_file(study, path, NULL, NULL);
  const bool has_no_experiments = read && study->count == 0;
  ifit_study_free(study);
  return has_no_experiments;
}

/* `study` is empty, and serves only for the check. */
static bool check_and_take_title(ifit_study_template *template, ifit_study *study,
                                 ifit_arena *arena, ifit_error *error) {
  if (!parse(template, study, error) || !check_files(study, error))
    return false;
  const ifit_setting *title = ifit_options_get(&study->options, "title");
  if (title)
    template->title = ifit_arena_printf(arena, "%s", title->value);
  return !arena->failed || ifit_no_memory(error);
}

bool ifit_study_template_read(ifit_study_template *template, const char *path, ifit_arena *arena,
                              ifit_error *error) {
  if (!ifit_is_study_file(path))
    return ifit_reject(error, "--study: \"%.200s\" is not a study file; those end in .yaml or .yml",
                       path);
  if (!ifit_read_file(path, IFIT_LARGEST_STUDY_FILE, &template->text, error))
    return false;
  template->path = ifit_arena_printf(arena, "%s", path);
  ifit_study *study = template->path ? ifit_study_new() : NULL;
  if (!study)
    return ifit_no_memory(error);
  const bool sound = check_and_take_title(template, study, arena, error);
  ifit_study_free(study);
  return sound;
}

bool ifit_study_template_apply(const ifit_study_template *template, const char *input,
                               ifit_study *study, ifit_error *error) {
  if (ifit_is_study_file(input))
    return ifit_reject(error, "%s: this is a study file, and %s needs a data file", input,
                       template->path);
  if (!parse(template, study, error))
    return false;
  if (study->count == 0)
    return ifit_study_add_file(study, input, NULL, error);
  const bool has_any = has_placeholder(study);
  for (ifit_entry *entry = study->first; entry; entry = entry->next) {
    const placeholder kind = placeholder_of(entry->name);
    if (has_any && kind >= NO_PLACEHOLDER)
      continue;
    entry->path = has_any ? expand(entry->name, kind, input, &study->arena) : input;
    entry->name = entry->path ? ifit_arena_printf(&study->arena, "%s", entry->path) : NULL;
    entry->origin = NULL;
  }
  return !study->arena.failed || ifit_no_memory(error);
}
