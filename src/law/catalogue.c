#include "core/text.h"
#include "law/law.h"

#include <string.h>

#define EACH_LAW(DO)                                                                               \
  DO(ifit_bw_shc)                                                                                  \
  DO(ifit_bw_maxwell)                                                                              \
  DO(ifit_damper)                                                                                  \
  DO(ifit_spring_dashpot)                                                                          \
  DO(ifit_hunt_crossley)                                                                           \
  DO(ifit_kuwabara_kono)                                                                           \
  DO(ifit_tsuji)                                                                                   \
  DO(ifit_thornton)

#define DECLARE(name) IFIT_DECLARE_VARIANTS(const ifit_law, name);
EACH_LAW(DECLARE)

#define LIST(name) IFIT_VARIANTS(name),
static const ifit_law *const laws[][IFIT_ISA_COUNT] = {EACH_LAW(LIST)};

const ifit_law *ifit_law_at(size_t index, ifit_isa isa) {
  return index < IFIT_COUNT(laws) ? laws[index][isa] : NULL;
}

const ifit_law *ifit_law_offered(const ifit_options *options, size_t index) {
  if (index < IFIT_COUNT(laws))
    return laws[index][ifit_isa_best()];
  const ifit_attached_law *own = options ? options->laws : NULL;
  for (size_t i = IFIT_COUNT(laws); own && i < index; i++)
    own = own->next;
  return own ? own->law : NULL;
}

const ifit_law *ifit_law_named(const ifit_options *options, const char *name, ifit_error *error) {
  const ifit_law *law = NULL;
  for (size_t i = 0; (law = ifit_law_offered(options, i)); i++)
    if (strcmp(name, law->name) == 0)
      return law;
  ifit_text known = {0};
  for (size_t i = 0; (law = ifit_law_offered(options, i)); i++)
    ifit_text_join(&known, ", ", law->name);
  (void)ifit_reject(error, "unknown model \"%.80s\"; the models are: %s", name,
                    ifit_text_view(&known));
  ifit_text_free(&known);
  return NULL;
}

const ifit_law *ifit_law_find(const char *name, ifit_error *error) {
  return ifit_law_named(NULL, name, error);
}
