#include "core/isa.h"

#include <stdlib.h>
#include <string.h>

const char *ifit_isa_name(ifit_isa isa) {
  static const char *const names[] = {"portable", "avx2", "avx512"};
  return names[isa];
}

static ifit_isa supported(void) {
#ifdef IFIT_X86_VARIANTS
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") ? IFIT_AVX512
                                                                                   : IFIT_AVX2;
#endif
  return IFIT_PORTABLE;
}

ifit_isa ifit_isa_best(void) {
  const ifit_isa widest = supported();
  const char *cap = getenv("IMPACTFIT_ISA");
  for (ifit_isa isa = IFIT_PORTABLE; cap && isa < widest; isa++)
    if (strcmp(cap, ifit_isa_name(isa)) == 0)
      return isa;
  return widest;
}
