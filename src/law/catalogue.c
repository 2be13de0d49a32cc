#include "law/catalogue.h"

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

const ifit_law *ifit_law_find(const char *name) {
  for (size_t i = 0; i < IFIT_COUNT(laws); i++)
    if (strcmp(name, laws[i][0]->name) == 0)
      return laws[i][ifit_isa_best()];
  return NULL;
}
