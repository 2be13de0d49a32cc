#include "io/specimen_choice.h"

#include "core/files.h"

#include <string.h>

enum { MOST_LISTED = 8 };

/* A file's name will do without its folder, if no other has it. */
static const ifit_specimen_result *find(const ifit_specimens_result *specimens, const char *name) {
  const ifit_specimen_result *found = NULL;
  size_t count = 0;
  for (size_t g = 0; g < specimens->count; g++) {
    const ifit_specimen_result *next = &specimens->items[g];
    if (strcmp(next->name, name) == 0)
      return next;
    if (strcmp(ifit_base_name(next->name), name) == 0 && count++ == 0)
      found = next;
  }
  return count == 1 ? found : NULL;
}

static bool reject_name(const ifit_specimens_result *specimens, const ifit_setting *named,
                        const char *origin, ifit_arena *arena, ifit_error *error) {
  if (specimens->count == 0)
    return ifit_reject(error, "%s: %s has no specimens; fit again with --group", named->origin,
                       origin);
  ifit_text names = {0};
  for (size_t g = 0; g < specimens->count && g <= MOST_LISTED; g++)
    ifit_text_join(&names, ", ", g < MOST_LISTED ? specimens->items[g].name : "...");
  return ifit_reject(error, "%s: %s has no specimen \"%.80s\"; it has %.400s", named->origin,
                     origin, named->value, ifit_keep(arena, &names));
}

const ifit_result *ifit_result_of_specimen(const ifit_result *result, const char *origin,
                                           const ifit_options *options, ifit_arena *arena,
                                           ifit_error *error) {
  const ifit_setting *named = ifit_options_get(options, "specimen");
  if (!named)
    return result;
  ifit_result *own = IFIT_NEW(arena, ifit_result, 1);
  ifit_fit_result *fits = IFIT_NEW(arena, ifit_fit_result, result->fit_count);
  if (!own || !fits) {
    (void)ifit_no_memory(error);
    return NULL;
  }
  *own = *result;
  own->fits = fits;
  for (size_t i = 0; i < result->fit_count; i++) {
    fits[i] = result->fits[i];
    const ifit_specimen_result *specimen = find(&fits[i].specimens, named->value);
    if (!specimen) {
      (void)reject_name(&fits[i].specimens, named, origin, arena, error);
      return NULL;
    }
    if (!ifit_specimens_differ(&fits[i].specimens))
      continue;
    memcpy(fits[i].parameters, specimen->parameters, sizeof specimen->parameters);
    fits[i].material = specimen->material;
    fits[i].specimens = (ifit_specimens_result){0};
    fits[i].inference.region = NULL;
    fits[i].sticking_speed = NULL;
  }
  return own;
}
