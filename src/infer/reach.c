/* The extremes of linear quantities over an ellipsoid cut by walls through its centre.
 *
 * An extreme lies on some set of the walls, and within that set it has a closed form. There are few
 * walls, so every set is tried, and the extremes that cross no other wall compete. */
#include "infer/reach.h"

#include "core/algebra.h"

#include <math.h>

/* Walls have length 1, so a singular value below this belongs to a move along all of them. */
static const double along_all = 1e-7;

/* The part of the region that lies on one set of walls. */
typedef struct {
  const ifit_linear *linear;
  const double *room;
  unsigned held; /* bit w: wall w is in the set */
  size_t count;
  double *moves; /* a basis of the moves that stay on those walls, one a row */
  /* The same, recombined so that each raises chi-squared by 1, independently of the others; and the
   * lowest point in those terms. */
  double *axes, *centre;
  double *matrix, *singular, *v, *direction, *move;
} face;

static size_t wall_rows(size_t dimension) {
  return dimension > IFIT_MAX_WALLS ? dimension : IFIT_MAX_WALLS;
}

static void find_moves(face *f) {
  const size_t n = f->linear->dimension;
  ifit_zero(f->matrix, wall_rows(n) * n);
  for (size_t w = 0; w < f->linear->wall_count; w++)
    if (f->held >> w & 1)
      ifit_copy(f->matrix + w * n, f->linear->walls + w * n, n);
  f->count = 0;
  if (!ifit_svd(f->matrix, wall_rows(n), n, f->singular, f->v))
    return;
  for (size_t k = 0; k < n; k++) {
    for (size_t j = 0; j < n; j++)
      f->moves[f->count * n + j] = f->v[j * n + k];
    f->count += f->singular[k] < along_all;
  }
}

static void find_axes(face *f) {
  const size_t n = f->linear->dimension, m = f->count;
  for (size_t j = 0; j < n; j++)
    for (size_t k = 0; k < m; k++) {
      f->matrix[j * m + k] = ifit_dot(f->linear->root + j * n, f->moves + k * n, n);
      f->matrix[(n + j) * m + k] = f->moves[k * n + j] / f->room[j];
    }
  f->count = ifit_svd(f->matrix, 2 * n, m, f->singular, f->v) ? m : 0;
  ifit_zero(f->axes, n * n);
  for (size_t k = 0; k < f->count; k++) {
    f->centre[k] = 0;
    for (size_t j = 0; j < n; j++) {
      f->centre[k] -= f->matrix[j * m + k] * f->linear->offset[j];
      for (size_t i = 0; i < m; i++)
        f->axes[k * n + j] += f->moves[i * n + j] * f->v[i * m + k] / fmax(f->singular[k], 1e-30);
    }
  }
}

static bool crosses_a_wall(const face *f) {
  const size_t n = f->linear->dimension;
  const double rounding = 1e-12 * sqrt(ifit_dot(f->move, f->move, n));
  for (size_t w = 0; w < f->linear->wall_count; w++)
    if (!(f->held >> w & 1) && ifit_dot(f->linear->walls + w * n, f->move, n) > rounding)
      return true;
  return false;
}

/* Extends a reach to the extreme on this face, unless that crosses another wall. */
static void extend(const face *f, const double *slope, int side, ifit_reach *reach) {
  const double sign = side == IFIT_UP ? 1 : -1;
  const size_t n = f->linear->dimension, m = f->count;
  for (size_t k = 0; k < m; k++)
    f->direction[k] = sign * ifit_dot(f->axes + k * n, slope, n);
  const double length = sqrt(ifit_dot(f->direction, f->direction, m));
  const double radius = hypot(f->linear->quantile, sqrt(ifit_dot(f->centre, f->centre, m)));
  if (length == 0)
    return;
  ifit_zero(f->move, n);
  for (size_t k = 0; k < m; k++)
    for (size_t j = 0; j < n; j++)
      f->move[j] += (f->centre[k] + radius * f->direction[k] / length) * f->axes[k * n + j];
  const double change = ifit_dot(f->direction, f->centre, m) + radius * length;
  double *end = side == IFIT_UP ? &reach->change.high : &reach->change.low;
  if (change > sign * *end && !crosses_a_wall(f)) {
    *end = sign * change;
    ifit_copy(reach->move[side], f->move, n);
  }
}

ifit_reach *ifit_linear_reach(const ifit_linear *linear, const double *room, const double *slopes,
                              size_t count, ifit_arena *arena) {
  const size_t n = linear->dimension;
  ifit_reach *reach = IFIT_NEW(arena, ifit_reach, count);
  double *moves = IFIT_NEW(arena, double, count *IFIT_SIDES *n);
  face f = {linear, room, .matrix = IFIT_NEW(arena, double, 2 * wall_rows(n) * n)};
  double **matrices[] = {&f.moves, &f.axes, &f.v};
  double **vectors[] = {&f.centre, &f.singular, &f.direction, &f.move};
  for (size_t i = 0; i < IFIT_COUNT(matrices); i++)
    *matrices[i] = IFIT_NEW(arena, double, n *n);
  for (size_t i = 0; i < IFIT_COUNT(vectors); i++)
    *vectors[i] = IFIT_NEW(arena, double, n);
  if (arena->failed)
    return NULL;
  for (size_t i = 0; i < count * IFIT_SIDES; i++)
    reach[i / IFIT_SIDES].move[i % IFIT_SIDES] = moves + i * n;
  for (f.held = 0; f.held < 1U << linear->wall_count; f.held++) {
    find_moves(&f);
    find_axes(&f);
    for (size_t q = 0; q < count; q++)
      for (int side = 0; side < IFIT_SIDES; side++)
        extend(&f, slopes + q * n, side, &reach[q]);
  }
  return reach;
}
