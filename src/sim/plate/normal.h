/* Standard normal numbers, by Marsaglia and Tsang's ziggurat on Blackman and Vigna's xoshiro256++.
 * A step of the plate is little more than three of them, and GSL's cannot be inlined. */
#ifndef IFIT_SIM_PLATE_NORMAL_H
#define IFIT_SIM_PLATE_NORMAL_H

#include <math.h>
#include <stdint.h>

enum { IFIT_LAYERS = 256 };

/* Layers of equal area under the bell curve. Layer i is edge[i] wide, and wholly under the curve as
 * far as edge[i + 1]. */
typedef struct {
  double edge[IFIT_LAYERS + 1];
  double height[IFIT_LAYERS + 1]; /* of the curve at each edge */
} ifit_ziggurat;

typedef struct {
  uint64_t word[4];
} ifit_stream;

void ifit_ziggurat_build(ifit_ziggurat *ziggurat);

ifit_stream ifit_stream_from(uint64_t seed);

static inline uint64_t ifit_stream_next(ifit_stream *stream) {
  uint64_t *s = stream->word;
  const uint64_t sum = s[0] + s[3], bits = (sum << 23 | sum >> 41) + s[0], shifted = s[1] << 17;
  s[2] ^= s[0];
  s[3] ^= s[1];
  s[1] ^= s[2];
  s[0] ^= s[3];
  s[2] ^= shifted;
  s[3] = s[3] << 45 | s[3] >> 19;
  return bits;
}

/* Settles a point at the ragged end of its layer, with fresh `bits`: the number to use, or NaN. */
double ifit_normal_at_edge(const ifit_ziggurat *ziggurat, unsigned layer, double x, uint64_t bits);

static inline __attribute__((always_inline)) double ifit_normal(const ifit_ziggurat *ziggurat,
                                                                ifit_stream *stream) {
  for (;;) {
    const uint64_t bits = ifit_stream_next(stream);
    const unsigned layer = bits % IFIT_LAYERS;
    const double x = ((double)(int64_t)(bits >> 11) * 0x1p-52 - 1) * ziggurat->edge[layer];
    if (__builtin_expect(fabs(x) < ziggurat->edge[layer + 1], 1))
      return x;
    const double settled = ifit_normal_at_edge(ziggurat, layer, x, ifit_stream_next(stream));
    if (!isnan(settled))
      return settled;
  }
}

#endif
