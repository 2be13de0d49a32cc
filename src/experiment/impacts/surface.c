/* Kernel interpolation in Newton's form. A Cholesky factorisation with pivoting takes as the next
 * node the conditions that the nodes so far predict worst, and each column of its factor is the
 * function that this node adds. What the last nodes add shows how far the sum has converged. */
#include "experiment/impacts/surface.h"

#include "core/algebra.h"
#include "experiment/impacts/features.h"
#include "experiment/impacts/order.h"

#include <float.h>
#include <math.h>

/* Nodes come in whole packs of lanes. The last quarter of them estimate the error. */
enum { FEWEST_NODES = 24, NODES_AT_A_TIME = 8, NODES_PER_CHECK = 4 };

/* The kernel's length, on the scale of log(speed). */
static const double smooth_length = 4;

/* Nodes are added until the kernel's bound on the error, for a function of norm 1, is below this.
 */
static const double enough_power = 1e-4;

/* Errors add up over the rows, so beyond this many each must be smaller. */
static const double enough_places = 1200;

/* Below this, the square of that bound is rounding. */
static const double least_pivot = 1e-13;

/* A law that is not smooth enough needs all the impacts as well, so the nodes must be few. */
static const double most_share = 0.4;

/* The inverse multiquadric, and a constant. */
static double kernel(const impact_features *a, const impact_features *b) {
  double squares = 0;
  for (int f = 0; f < IMPACT_FEATURES; f++)
    squares += (a->of[f] - b->of[f]) * (a->of[f] - b->of[f]);
  return 1 + 1 / sqrt(1 + squares / (smooth_length * smooth_length));
}

/* Outputs break where bodies begin to stick, and one loading has its grid of speeds. */
static bool may_suit(const impact_set *set) {
  const impact_series *cor = &set->series[IFIT_COR];
  for (size_t i = 0; i < cor->count; i++)
    if (cor->measured[i] == 0)
      return false;
  return ifit_impacts_by_loading(set->conditions, set->conditions + set->count - 1) != 0;
}

/* Fills in a column of `count` numbers for each node, and returns their number: 0 if `most` are not
 * enough. `left` is room for the square of the bound at each place. */
static size_t factorise(const impact_features *places, size_t count, size_t most, double *columns,
                        size_t *pivots, double *left) {
  for (size_t i = 0; i < count; i++)
    left[i] = kernel(&places[i], &places[i]);
  const double enough = enough_power * fmin(1, sqrt(enough_places / (double)count));
  for (size_t k = 0;; k++) {
    size_t pivot = 0;
    for (size_t i = 1; i < count; i++)
      pivot = left[i] > left[pivot] ? i : pivot;
    const double power = sqrt(fmax(0, left[pivot]));
    const bool may_end = k >= FEWEST_NODES && k % NODES_AT_A_TIME == 0;
    if (left[pivot] < least_pivot || (may_end && power < enough))
      return k;
    if (k == most)
      return 0;
    double *column = columns + k * count;
    for (size_t i = 0; i < count; i++)
      column[i] = kernel(&places[i], &places[pivot]);
    for (const double *earlier = columns; earlier < column; earlier += count)
      for (size_t i = 0; i < count; i++)
        column[i] -= earlier[i] * earlier[pivot];
    for (size_t i = 0; i < count; i++) {
      column[i] /= power;
      left[i] -= column[i] * column[i];
    }
    pivots[k] = pivot;
  }
}

static impact_surface keep(const impact_set *set, size_t count, const double *columns,
                           const size_t *pivots, ifit_arena *arena) {
  impact_surface surface = {count, IFIT_NEW(arena, impact_conditions, count),
                            IFIT_NEW(arena, double, count *count),
                            IFIT_NEW(arena, double, count * set->count)};
  if (arena->failed)
    return (impact_surface){0};
  ifit_copy(surface.functions, columns, count * set->count);
  for (size_t node = 0; node < count; node++) {
    surface.nodes[node] = set->conditions[pivots[node]];
    for (size_t k = 0; k <= node; k++)
      surface.at_nodes[node * count + k] = columns[k * set->count + pivots[node]];
  }
  return surface;
}

impact_surface ifit_impacts_surface(const impacts *data, const impact_set *set, ifit_arena *arena) {
  const size_t most = (size_t)fmin(SURFACE_MOST_NODES, most_share * (double)set->node_count);
  impact_surface surface = {0};
  if (most < FEWEST_NODES || !may_suit(set))
    return surface;
  ifit_arena work = {0};
  impact_features *places = IFIT_NEW(&work, impact_features, set->count);
  double *columns = IFIT_NEW(&work, double, most * set->count);
  double *left = IFIT_NEW(&work, double, set->count);
  size_t pivots[SURFACE_MOST_NODES];
  if (!work.failed) {
    const double strongest_push = ifit_impacts_strongest_push(data);
    for (size_t i = 0; i < set->count; i++)
      places[i] = ifit_impact_features(data, &set->conditions[i], strongest_push);
    const size_t count = factorise(places, set->count, most, columns, pivots, left);
    if (count >= NODES_AT_A_TIME)
      surface = keep(set, count, columns, pivots, arena);
  }
  arena->failed |= work.failed;
  ifit_arena_free(&work);
  return surface;
}

static void sum_functions(const impact_set *set, const double *amounts, size_t first, size_t end,
                          double *restrict sums) {
  ifit_zero(sums, set->count);
  for (size_t k = first; k < end; k++) {
    const double amount = amounts[k], *function = set->surface.functions + k * set->count;
#pragma omp simd
    for (size_t i = 0; i < set->count; i++)
      sums[i] += amount * function[i];
  }
}

/* All outputs but cor are nearly powers of the conditions, so their logarithms are interpolated. */
void ifit_surface_interpolate(const impact_set *set, ifit_output output, double *at_nodes,
                              double *restrict values, double *restrict errors) {
  const size_t nodes = set->surface.count, checks = nodes / NODES_PER_CHECK;
  const bool is_power = output != IFIT_COR;
  double mean = 0;
  for (size_t k = 0; k < nodes; k++) {
    at_nodes[k] = is_power ? log(at_nodes[k] + DBL_MIN) : at_nodes[k];
    mean += at_nodes[k] / (double)nodes;
  }
  for (size_t k = 0; k < nodes; k++)
    at_nodes[k] -= mean;
  ifit_solve_lower(set->surface.at_nodes, nodes, at_nodes);
  sum_functions(set, at_nodes, 0, nodes - checks, values);
  sum_functions(set, at_nodes, nodes - checks, nodes, errors);
  for (size_t i = 0; i < set->count; i++) {
    values[i] += errors[i] + mean;
    if (is_power) {
      values[i] = exp(values[i]);
      errors[i] *= values[i];
    }
  }
}
