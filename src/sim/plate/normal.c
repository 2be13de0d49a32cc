#include "sim/plate/normal.h"

#include <gsl/gsl_cdf.h>

/* Where the tail must begin for 256 layers to close at the top. */
static const double tail_start = 3.6541528853610088;

static double bell(double x) {
  return exp(-x * x / 2);
}

void ifit_ziggurat_build(ifit_ziggurat *ziggurat) {
  double *edge = ziggurat->edge;
  const double area =
      tail_start * bell(tail_start) + sqrt(2 * M_PI) * gsl_cdf_ugaussian_Q(tail_start);
  edge[0] = area / bell(tail_start);
  edge[1] = tail_start;
  for (int i = 2; i < IFIT_LAYERS; i++)
    edge[i] = sqrt(-2 * log(bell(edge[i - 1]) + area / edge[i - 1]));
  edge[IFIT_LAYERS] = 0;
  for (int i = 0; i <= IFIT_LAYERS; i++)
    ziggurat->height[i] = bell(edge[i]);
}

/* SplitMix64, so that neighbouring seeds give unrelated streams. */
ifit_stream ifit_stream_from(uint64_t seed) {
  ifit_stream stream;
  for (int i = 0; i < 4; i++) {
    uint64_t mixed = seed += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    stream.word[i] = mixed ^ mixed >> 31;
  }
  return stream;
}

double ifit_normal_at_edge(const ifit_ziggurat *ziggurat, unsigned layer, double x, uint64_t bits) {
  const double uniform = ((double)(bits >> 12) + 0.5) * 0x1p-52;
  if (layer == 0)
    return copysign(gsl_cdf_ugaussian_Qinv(uniform * gsl_cdf_ugaussian_Q(tail_start)), x);
  const double bottom = ziggurat->height[layer], top = ziggurat->height[layer + 1];
  return bottom + uniform * (top - bottom) < bell(x) ? x : NAN;
}
