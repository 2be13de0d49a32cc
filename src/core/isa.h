/* The instruction sets that the laws and the integrator are compiled for. */
#ifndef IFIT_CORE_ISA_H
#define IFIT_CORE_ISA_H

typedef enum { IFIT_PORTABLE, IFIT_AVX2, IFIT_AVX512, IFIT_ISA_COUNT } ifit_isa;

/* The widest that this processor runs, capped by the environment's IMPACTFIT_ISA. */
ifit_isa ifit_isa_best(void);

const char *ifit_isa_name(ifit_isa isa);

/* Declares each compiled variant of a symbol, and lists them in the order of ifit_isa. */
#ifdef IFIT_X86_VARIANTS
#define IFIT_DECLARE_VARIANTS(type, name) extern type name##_portable, name##_avx2, name##_avx512
#define IFIT_VARIANTS(name)                                                                        \
  { &name##_portable, &name##_avx2, &name##_avx512 }
#else
#define IFIT_DECLARE_VARIANTS(type, name) extern type name##_portable
#define IFIT_VARIANTS(name)                                                                        \
  { &name##_portable, &name##_portable, &name##_portable }
#endif

#endif
