/* One study for many specimens: its file is replaced, or its files are named by placeholders. */
#include "command/batch/batch.h"

#include "core/files.h"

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

static const char *expand(const char *name, placeholder kind, const char *input,
                          ifit_arena *arena) {
  const char *base = ifit_base_name(input), *dot = strrchr(base, '.');
  const char *rest = name + strlen(placeholders[kind]);
  const char *end = kind == FOLDER                      ? base
                    : kind == STEM && dot && dot > base ? dot
                                                        : strchr(base, '\0');
  rest += kind == FOLDER && *rest == '/';
  return ifit_arena_printf(arena, "%.*s%s", (int)(end - input), input, rest);
}

static bool parse(const ifit_batch *batch, ifit_study *study, ifit_error *error) {
  study->path = batch->template_path;
  return ifit_study_parse(study, ifit_text_view(&batch->template_text), batch->template_text.length,
                          error);
}

/* Replacing one of several files by guess would mix specimens without a word. */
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

bool ifit_template_read(ifit_batch *batch, const char *path, ifit_error *error) {
  if (!ifit_is_study_file(path))
    return ifit_reject(error, "--study: \"%.200s\" is not a study file; those end in .yaml or .yml",
                       path);
  batch->template_path = ifit_arena_printf(&batch->arena, "%s", path);
  ifit_study *study = batch->template_path ? ifit_study_new() : NULL;
  if (!study)
    return ifit_no_memory(error);
  bool read = ifit_read_file(path, IFIT_LARGEST_STUDY_FILE, &batch->template_text, error) &&
              parse(batch, study, error) && check_files(study, error);
  const ifit_setting *title = ifit_options_get(&study->options, "title");
  if (read && title && !batch->title) {
    batch->title = ifit_arena_printf(&batch->arena, "%s", title->value);
    read = batch->title || ifit_no_memory(error);
  }
  ifit_study_free(study);
  return read;
}

bool ifit_template_apply(const ifit_batch *batch, const char *input, ifit_study *study,
                         ifit_error *error) {
  if (ifit_is_study_file(input))
    return ifit_reject(error, "%s: this is a study file, and %s needs a data file", input,
                       batch->template_path);
  if (!parse(batch, study, error))
    return false;
  if (study->count == 0)
    return ifit_study_add_file(study, input, NULL, error);
  const bool has_any = has_placeholder(study);
  for (ifit_entry *entry = study->first; entry; entry = entry->next) {
    const placeholder kind = placeholder_of(entry->name);
    if (has_any && kind >= NO_PLACEHOLDER)
      continue;
    entry->name = entry->path = has_any ? expand(entry->name, kind, input, &study->arena) : input;
    entry->origin = NULL;
  }
  return !study->arena.failed || ifit_no_memory(error);
}
