/* The extremes of linear quantities over an ellipsoid cut by walls through its centre.
 *
 * An extreme lies on some set of the walls, and within that set it has a closed form. There are few
 * walls, so every set is tried, and the extremes that cross no other wall compete. */
#include "core/algebra.h"
#include "infer/linear.h"

#include <math.h>
#include <string.h>

enum { N = IFIT_MAX_DIMENSION };

typedef struct {
  size_t count;
  double vector[N][N];
} basis;

/* The moves that stay on a set of walls. */
static basis along_walls(const ifit_linear *linear, unsigned held) {
  const size_t n = (size_t)linear->dimension;
  double matrix[IFIT_MAX_WALLS * N] = {0}, singular[N], v[N * N];
  for (size_t w = 0; w < (size_t)linear->wall_count; w++)
    for (size_t j = 0; j < n && held >> w & 1; j++)
      matrix[w * n + j] = linear->walls[w][j];
  basis moves = {0};
  if (!ifit_svd(matrix, IFIT_MAX_WALLS, n, singular, v))
    return moves;
  for (size_t k = 0; k < n; k++) {
    for (size_t j = 0; j < n; j++)
      moves.vector[moves.count][j] = v[j * n + k];
    moves.count += singular[k] < 1e-7;
  }
  return moves;
}

/* The same moves, recombined so that each raises chi-squared by 1, independently of the others.
 * `centre` is the lowest point in those terms. */
static basis whiten(const ifit_linear *linear, const ifit_point *room, const basis *moves,
                    double *centre) {
  const size_t n = (size_t)linear->dimension, m = moves->count;
  double matrix[2 * N * N], singular[N], v[N * N];
  for (size_t j = 0; j < n; j++)
    for (size_t k = 0; k < m; k++) {
      matrix[j * m + k] = ifit_dot(linear->root[j], moves->vector[k], n);
      matrix[(n + j) * m + k] = moves->vector[k][j] / room->at[j];
    }
  basis axes = {ifit_svd(matrix, 2 * n, m, singular, v) ? m : 0};
  for (size_t k = 0; k < axes.count; k++) {
    centre[k] = 0;
    for (size_t j = 0; j < n; j++) {
      centre[k] -= matrix[j * m + k] * linear->offset[j];
      for (size_t i = 0; i < m; i++)
        axes.vector[k][j] += moves->vector[i][j] * v[i * m + k] / fmax(singular[k], 1e-30);
    }
  }
  return axes;
}

/* Extends a reach to the extreme on this set of walls, unless that crosses another wall. */
static void extend(const ifit_linear *linear, unsigned held, const basis *axes,
                   const double *centre, const double *slope, int side, ifit_reach *reach) {
  const double sign = side == IFIT_UP ? 1 : -1;
  const size_t n = (size_t)linear->dimension, m = axes->count;
  double direction[N] = {0}, move[N] = {0};
  for (size_t k = 0; k < m; k++)
    direction[k] = sign * ifit_dot(axes->vector[k], slope, n);
  const double length = sqrt(ifit_dot(direction, direction, m));
  const double radius = hypot(linear->quantile, sqrt(ifit_dot(centre, centre, m)));
  if (length == 0)
    return;
  for (size_t k = 0; k < m; k++)
    for (size_t j = 0; j < n; j++)
      move[j] += (centre[k] + radius * direction[k] / length) * axes->vector[k][j];
  for (int w = 0; w < linear->wall_count; w++)
    if (!(held >> w & 1) &&
        ifit_dot(linear->walls[w], move, n) > 1e-12 * sqrt(ifit_dot(move, move, n)))
      return;
  const double change = ifit_dot(direction, centre, m) + radius * length;
  double *end = side == IFIT_UP ? &reach->change.high : &reach->change.low;
  if (change > sign * *end) {
    *end = sign * change;
    memcpy(reach->move[side].at, move, sizeof move);
  }
}

void ifit_linear_reach(const ifit_linear *linear, const ifit_point *room, const ifit_point *slopes,
                       int count, ifit_reach *reach) {
  for (int q = 0; q < count; q++)
    reach[q] = (ifit_reach){{0, 0}};
  for (unsigned held = 0; held < 1U << linear->wall_count; held++) {
    const basis moves = along_walls(linear, held);
    double centre[N];
    const basis axes = whiten(linear, room, &moves, centre);
    for (int q = 0; q < count; q++)
      for (int side = 0; side < IFIT_SIDES; side++)
        extend(linear, held, &axes, centre, slopes[q].at, side, &reach[q]);
  }
}

ifit_square ifit_linear_information(const ifit_linear *linear, const ifit_point *room) {
  ifit_square information = {{{0}}};
  for (int i = 0; i < linear->dimension; i++) {
    information.at[i][i] = room ? 1 / (room->at[i] * room->at[i]) : 0;
    for (int j = 0; j < linear->dimension; j++)
      for (int k = 0; k < linear->dimension; k++)
        information.at[i][j] += linear->root[k][i] * linear->root[k][j];
  }
  return information;
}
