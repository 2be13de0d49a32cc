#include "law/catalogue.h"

#include "law/material.h"
#include "law/program.h"
#include "law/traits.h"

#include <pthread.h>
#include <string.h>

/* The first is the default. */
#define EACH_LAW(DO)                                                                               \
  DO(ifit_bw_shc)                                                                                  \
  DO(ifit_bw_maxwell)                                                                              \
  DO(ifit_damper)                                                                                  \
  DO(ifit_spring_dashpot)                                                                          \
  DO(ifit_hunt_crossley)                                                                           \
  DO(ifit_kuwabara_kono)                                                                           \
  DO(ifit_tsuji)                                                                                   \
  DO(ifit_thornton)                                                                                \
  DO(ifit_walton_braun)                                                                            \
  DO(ifit_luding)                                                                                  \
  DO(ifit_jkr)                                                                                     \
  DO(ifit_zener)                                                                                   \
  DO(ifit_jankowski)                                                                               \
  DO(ifit_hertzdamp)

#define DECLARE(name) IFIT_DECLARE_VARIANTS(const ifit_law, name);
EACH_LAW(DECLARE)

#define LIST(name) IFIT_VARIANTS(name),
static const ifit_law *const written[][IFIT_ISA_COUNT] = {EACH_LAW(LIST)};

/* The same with what follows from their equations, which lasts as long as the program. */
static ifit_law laws[IFIT_COUNT(written)][IFIT_ISA_COUNT];
static size_t law_count;
static ifit_arena arena;

static bool complete(size_t index) {
  ifit_law law = *written[index][IFIT_PORTABLE];
  ifit_law_program *program = ifit_program_parse(&law, &arena, NULL);
  if (!program || (!law.evaluate && !ifit_program_compile(&law, program, &arena, NULL)))
    return false;
  if (!ifit_material_parse(&law, &arena, NULL))
    return false;
  if (law.interpreted)
    ifit_note_traits(&law);
  for (ifit_isa isa = 0; isa < IFIT_ISA_COUNT; isa++) {
    ifit_law *variant = &laws[index][isa];
    *variant = law.interpreted ? law : *written[index][isa];
    variant->isa = written[index][isa]->isa;
    variant->program = program;
    variant->equations = law.equations;
    variant->constants = law.constants;
    variant->constant_count = law.constant_count;
  }
  return true;
}

static void complete_all(void) {
  while (law_count < IFIT_COUNT(written) && complete(law_count))
    law_count++;
}

const ifit_law *ifit_law_at(size_t index, ifit_isa isa) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, complete_all);
  return index < law_count ? &laws[index][isa] : NULL;
}

const ifit_law *ifit_law_find(const char *name) {
  for (size_t i = 0; i < IFIT_COUNT(written); i++)
    if (strcmp(name, written[i][0]->name) == 0)
      return ifit_law_at(i, ifit_isa_best());
  return NULL;
}
