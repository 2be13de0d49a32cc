#include "io/output_settings.h"

#include "io/study.h"
#include "result/folder.h"

bool ifit_options_force(const ifit_options *options, bool *force, ifit_error *error) {
  static const char *const answers[] = {"no", "yes", "false", "true", NULL};
  int answer = 0;
  const bool read = ifit_options_choice(options, "force", answers, &answer, error);
  *force = answer % 2 == 1;
  return read;
}

bool ifit_read_study_destination(ifit_destination *to, const ifit_study *study,
                                 const ifit_options *flags, ifit_arena *arena, ifit_error *error) {
  const char **inputs = IFIT_NEW(arena, const char *, study->count);
  *to = (ifit_destination){.kind = IFIT_FIT_OUTPUT, .inputs = inputs};
  for (const ifit_entry *entry = study->first; entry && inputs; entry = entry->next)
    inputs[to->input_count++] = entry->path;
  const ifit_setting *out = ifit_options_get(flags, "out");
  if (!out)
    out = ifit_options_get(&study->options, "out");
  if (study->count > 0)
    to->folder = out ? out->value : ifit_default_folder(ifit_study_name(study), arena);
  if (arena->failed)
    return ifit_no_memory(error);
  return ifit_options_force(ifit_options_get(flags, "force") ? flags : &study->options, &to->force,
                            error);
}
