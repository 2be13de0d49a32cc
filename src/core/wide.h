/* One register of doubles, in code that is compiled once for each instruction set.
 * The operators work on it directly. No result in one lane depends on another lane. */
#ifndef IFIT_CORE_WIDE_H
#define IFIT_CORE_WIDE_H

#include "core/isa.h"

#include <stdalign.h>
#include <stdint.h>
#include <string.h>

#if defined(IFIT_BUILD_AVX512)
#define WIDTH 8
#define WIDE_ISA IFIT_AVX512
#define WIDE_NAME(name) name##_avx512
#define WIDE_X86(operation) _mm512_##operation##_pd
#elif defined(IFIT_BUILD_AVX2)
#define WIDTH 4
#define WIDE_ISA IFIT_AVX2
#define WIDE_NAME(name) name##_avx2
#define WIDE_X86(operation) _mm256_##operation##_pd
#else
#define WIDTH 2
#define WIDE_ISA IFIT_PORTABLE
#define WIDE_NAME(name) name##_portable
#endif

#ifdef WIDE_X86
#include <immintrin.h>
#endif

#define WIDE_INLINE static inline __attribute__((always_inline))

typedef double wide __attribute__((vector_size(8 * WIDTH)));
typedef int64_t wide_mask __attribute__((vector_size(8 * WIDTH))); /* what a comparison gives */
typedef uint64_t wide_bits __attribute__((vector_size(8 * WIDTH)));

/* Several registers are in flight at once, so that their long chains of latency overlap. */
enum { LANES = 32, PACKS = LANES / WIDTH };

/* One number for each lane. */
typedef union ifit_row {
  wide pack[PACKS];
  double lane[LANES];
} ifit_row;

WIDE_INLINE wide wide_all(double value) {
  return value - (wide){0};
}

/* From and to any address. */
WIDE_INLINE wide wide_load(const double *values) {
  wide loaded;
  memcpy(&loaded, values, sizeof loaded);
  return loaded;
}

WIDE_INLINE void wide_store(double *values, wide stored) {
  memcpy(values, &stored, sizeof stored);
}

WIDE_INLINE wide wide_select(wide_mask condition, wide yes, wide no) {
#if WIDTH == 4
  return _mm256_blendv_pd(no, yes, (wide)condition);
#else
  return (wide)((condition & (wide_mask)yes) | (~condition & (wide_mask)no));
#endif
}

/* Both give `b` where either is NaN. */
WIDE_INLINE wide wide_min(wide a, wide b) {
#ifdef WIDE_X86
  return WIDE_X86(min)(a, b);
#else
  return wide_select(a < b, a, b);
#endif
}

WIDE_INLINE wide wide_max(wide a, wide b) {
#ifdef WIDE_X86
  return WIDE_X86(max)(a, b);
#else
  return wide_select(a > b, a, b);
#endif
}

/* Bit i is set where the condition holds in lane i. */
WIDE_INLINE unsigned wide_where(wide_mask condition) {
#if WIDTH == 8
  return _mm512_movepi64_mask((__m512i)condition);
#elif WIDTH == 4
  return (unsigned)_mm256_movemask_pd((wide)condition);
#else
  return (unsigned)((condition[0] & 1) | (condition[1] & 2));
#endif
}

WIDE_INLINE wide wide_abs(wide x) {
  return (wide)((wide_mask)x & INT64_MAX);
}

WIDE_INLINE wide wide_sqrt(wide x) {
#ifdef WIDE_X86
  return WIDE_X86(sqrt)(x);
#else
  return (wide){__builtin_sqrt(x[0]), __builtin_sqrt(x[1])};
#endif
}

/* x times the sign of `sign`. */
WIDE_INLINE wide wide_signed(wide x, wide sign) {
  return (wide)((wide_mask)x ^ ((wide_mask)sign & INT64_MIN));
}

/* Powers are most of the cost of a step, and they need 11 digits, not 16. These two have no slow
 * path at 0, and inline; bench/step_cost.c sets them against libmvec.
 *
 * wide_log2 is log2 |x| within 3e-12, and -1023 for 0. wide_exp2 is 2^x within a relative 4e-12,
 * for x clamped to +-900 so that products stay normal numbers. */
#if WIDTH == 8
/* Two registers hold a table of 16, which leaves a minimax polynomial of half the degree. The low
 * bits of `index` choose the entry. */
WIDE_INLINE wide wide_look_up(const wide table[2], wide index) {
  return _mm512_permutex2var_pd(table[0], (__m512i)index, table[1]);
}

/* A mantissa from 1 to 2 is (1 + r) / inverse[i], where inverse[i] = 15 / (15 + i). */
WIDE_INLINE wide wide_log2(wide x) {
  static const wide inverse[2] = {
      {1.0, 0.9375, 0.8823529411764706, 0.8333333333333334, 0.7894736842105263, 0.75,
       0.7142857142857143, 0.6818181818181818},
      {0.6521739130434783, 0.625, 0.6, 0.5769230769230769, 0.5555555555555556, 0.5357142857142857,
       0.5172413793103449, 0.5}};
  static const wide logarithm[2] = {
      {0.0, 0.09310940439148147, 0.18057224564182092, 0.2630344058337938, 0.34103691783506696,
       0.4150374992788438, 0.4854268271702417, 0.5525410230287788},
      {0.6166713604484944, 0.6780719051126377, 0.7369655941662062, 0.7935491225325738,
       0.84799690655495, 0.9004643264490856, 0.9510903995190535, 1.0}};
  const wide mantissa = _mm512_getmant_pd(x, _MM_MANT_NORM_1_2, _MM_MANT_SIGN_zero);
  const wide index = mantissa * 15 + (0x1.8p52 - 15);
  const wide r = mantissa * wide_look_up(inverse, index) - 1;
  const wide whole =
      wide_max(_mm512_getexp_pd(x), wide_all(-1023)) + wide_look_up(logarithm, index);
  const wide r2 = r * r, middle = -0.7213475205224265 + 0.4808981250362918 * r;
  const wide high = -0.36067342265575736 + 0.28893954150756995 * r - 0.24089038947947009 * r2;
  return whole + 1.4426950409195654 * r + (middle + high * r2) * r2;
}

WIDE_INLINE wide wide_exp2(wide x) {
  static const wide sixteenths[2] = {
      {1.0, 1.0442737824274138, 1.0905077326652577, 1.1387886347566916, 1.189207115002721,
       1.241857812073484, 1.2968395546510096, 1.3542555469368927},
      {1.4142135623730951, 1.4768261459394993, 1.5422108254079407, 1.6104903319492543,
       1.681792830507429, 1.7562521603732995, 1.8340080864093424, 1.9152065613971474}};
  enum { LESSER_SIZE_WITH_FIRST_SIGN = 2, DOWN = _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC };
  /* x is a whole number of sixteenths, and f more. */
  const wide f = _mm512_reduce_pd(x, 4 << 4 | DOWN);
  const wide table = wide_look_up(sixteenths, _mm512_add_round_pd(x, wide_all(0x1.8p48), DOWN));
  const wide rest = 0.6931471791310918 + 0.2402267298612416 * f +
                    (0.055493323016650914 + 0.009823237089018054 * f) * (f * f);
  return _mm512_scalef_pd(table + table * f * rest,
                          _mm512_range_pd(x, wide_all(900), LESSER_SIZE_WITH_FIRST_SIGN));
}
#else
/* These interpolate at Chebyshev nodes. */
WIDE_INLINE wide wide_log2(wide x) {
  const uint64_t root_half = 0x3fe6a09e667f3bcd, one = 0x3ff0000000000000;
  const wide_bits shifted = (wide_bits)wide_abs(x) + (one - root_half);
  const wide exponent = (wide)((shifted >> 52) | 0x4330000000000000) - (0x1p52 + 1023);
  const wide mantissa = (wide)((shifted & 0x000fffffffffffff) + root_half);
  const wide s = (mantissa - 1) / (mantissa + 1), s2 = s * s, s4 = s2 * s2;
  const wide high = 0.5770835674156132 + 0.4116736766758363 * s2 + 0.34071378161364535 * s4;
  return exponent + s * (2.8853900817899922 + 0.9617966734446384 * s2 + high * s4);
}

WIDE_INLINE wide wide_exp2(wide x) {
  const double rounder = 0x1.8p52;
  x = wide_min(wide_max(x, wide_all(-900)), wide_all(900));
  const wide rounded = x + rounder, f = x - (rounded - rounder), f2 = f * f, f4 = f2 * f2;
  const wide low =
      1 + 0.6931471805568324 * f + (0.24022650695888503 + 0.055504109063258665 * f) * f2;
  const wide high = 0.00961812913523614 + 0.0013333478473685416 * f +
                    (0.00015403475186530786 + 1.5303700711365693e-05 * f) * f2 +
                    1.325080551750225e-06 * f4;
  return (wide)((wide_bits)(low + high * f4) + ((wide_bits)rounded << 52));
}
#endif

/* a / b within 0.01%, for step control. A true division takes as long as 30 other operations. */
WIDE_INLINE wide wide_rough_quotient(wide a, wide b) {
#if WIDTH == 8
  return a * _mm512_rcp14_pd(b);
#else
  return a / b;
#endif
}

/* |x|^power within about 6%, for step control. It treats the bits of a double as its logarithm. */
WIDE_INLINE wide wide_rough_power(wide x, double power) {
  const double unit = 0x1p52 + 0x3fef0000;
  const wide logarithm = (wide)(((wide_bits)wide_abs(x) >> 32) | 0x4330000000000000) - unit;
  return (wide)((wide_bits)(logarithm * power + unit) << 32);
}

#endif
