/* A ball that comes down at V and meets the plate at the relative speed u leaves at V' with
 * V + V' = u (1 + cor(u)). On a grid of speeds that is a Markov chain with a banded matrix. */
#include "sim/plate/memoryless.h"

#include "core/arena.h"

/* A density that reaches beyond this speed is taken to have no steady state. */
static const double fastest_ever = 2e4;

/* Cells must resolve the plate's speed, whose standard deviation is 1. */
static const double widest_cell = 0.4;
enum { FEWEST_CELLS_PER_POINT = 3 };

/* The grid ends a margin beyond the speed at which the density has fallen to e^-tail_decay. */
static const double tail_decay = 18, tail_margin = 2;

enum { BISECTIONS = 50 }; /* these reach double precision */

/* A bounce changes the speed by less than this, apart from the mean loss. */
static const double largest_kick = 15;

typedef struct {
  size_t count, band;
  double width;
  double *odds; /* by row, the band around the diagonal */
} chain;

static double *odds(const chain *c, size_t from, size_t to) {
  return &c->odds[from * 2 * c->band + c->band + to];
}

static size_t band_start(const chain *c, size_t row) {
  return row > c->band ? row - c->band : 0;
}

/* In the chain's diffusion limit, the tail falls as d ln P / dV = -2 (1 - cor) V / (1 + cor)^2.
 * This integrates that, in strides that grow with V. */
static double find_fastest(const ifit_restitution *law, double *largest_loss) {
  double speed = 0;
  for (double decay = 0; decay < tail_decay && speed < fastest_ever;) {
    const double stride = 0.05 + 0.002 * speed, cor = ifit_restitution_at(law, speed += stride);
    decay += 2 * (1 - cor) * speed / ((1 + cor) * (1 + cor)) * stride;
    *largest_loss = fmax(*largest_loss, (1 - cor) * speed);
  }
  return speed + tail_margin;
}

/* Solves u (1 + cor(u)) = sum for u. */
static double relative_speed(const ifit_restitution *law, double sum) {
  double low = sum / 2, high = sum;
  for (int i = 0; i < BISECTIONS; i++) {
    const double middle = (low + high) / 2;
    *(middle * (1 + ifit_restitution_at(law, middle)) < sum ? &low : &high) = middle;
  }
  return low;
}

/* The plate is met at a rate that goes with u, and its own speed u - V is normal. So the odds of V'
 * go with u exp(-(u - V)^2 / 2) |du / dV'|. `relative` holds u at every half cell of V + V'. */
static void fill_row(const chain *c, size_t from, const double *relative) {
  const size_t end = from + c->band < c->count ? from + c->band + 1 : c->count;
  const double speed = ((double)from + 0.5) * c->width;
  double total = 0;
  for (size_t to = band_start(c, from); to < end; to++) {
    const double *u = &relative[2 * (from + to + 1)], plate = *u - speed;
    total += *odds(c, from, to) = *u * exp(-plate * plate / 2) * fabs(u[1] - u[-1]);
  }
  for (size_t to = band_start(c, from); to < end; to++)
    *odds(c, from, to) /= total;
}

/* State reduction (Grassmann, Taksar and Heyman, 1985), which subtracts nothing and so stays
 * accurate where the chain mixes slowly. The weights are not normalised. */
static void find_stationary(const chain *c, double *weight) {
  for (size_t last = c->count - 1; last > 0; last--) {
    const size_t first = band_start(c, last);
    const double *exits = odds(c, last, 0);
    double leaving = 0;
    for (size_t to = first; to < last; to++)
      leaving += exits[to];
    for (size_t from = first; from < last; from++) {
      double *row = odds(c, from, 0);
      const double through = row[last] /= leaving;
      for (size_t to = first; to < last; to++)
        row[to] += through * exits[to];
    }
  }
  weight[0] = 1;
  for (size_t to = 1; to < c->count; to++)
    for (size_t from = band_start(c, to); from < to; from++)
      weight[to] += weight[from] * *odds(c, from, to);
}

static void summarise(const chain *c, const double *weight, ifit_memoryless *reference) {
  const size_t cells = c->count / IFIT_DENSITY_POINTS;
  double total = 0;
  for (size_t i = 0; i < c->count; i++)
    total += weight[i];
  for (size_t i = 0; i < c->count; i++) {
    reference->mean += weight[i] / total * ((double)i + 0.5) * c->width;
    reference->density[i / cells] += weight[i] / (total * (double)cells * c->width);
  }
}

bool ifit_memoryless_solve(const ifit_restitution *law, ifit_memoryless *reference,
                           ifit_error *error) {
  double loss = 0;
  *reference = (ifit_memoryless){.fastest = find_fastest(law, &loss)};
  if (reference->fastest > fastest_ever)
    return ifit_reject(error, "a ball that loses so little gains speed without end, and has no "
                              "steady state");
  const double cells =
      fmax(FEWEST_CELLS_PER_POINT, ceil(reference->fastest / widest_cell / IFIT_DENSITY_POINTS));
  chain c = {.count = IFIT_DENSITY_POINTS * (size_t)cells};
  c.width = reference->fastest / (double)c.count;
  c.band = (size_t)fmin((double)c.count, (loss + largest_kick) / c.width);
  ifit_arena arena = {0};
  c.odds = IFIT_NEW(&arena, double, c.count *(2 * c.band + 1));
  double *relative = IFIT_NEW(&arena, double, 4 * c.count);
  double *weight = IFIT_NEW(&arena, double, c.count);
  const bool ready = c.odds && relative && weight;
  if (ready) {
    for (size_t i = 0; i < 4 * c.count; i++)
      relative[i] = relative_speed(law, (double)i * c.width / 2);
    for (size_t from = 0; from < c.count; from++)
      fill_row(&c, from, relative);
    find_stationary(&c, weight);
    summarise(&c, weight, reference);
  }
  ifit_arena_free(&arena);
  return ready || ifit_no_memory(error);
}
