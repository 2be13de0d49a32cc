/* The primal active-set method (Nocedal and Wright, Numerical Optimization, section 16.5). */
#include "solve/qp.h"

#include "core/algebra.h"

#include <math.h>
#include <stdint.h>

#define NONE SIZE_MAX

/* A row that depends on those already held is approached by rounding alone, at about this angle. */
static const double parallel_angle = 1e-11;

/* The weight of a start's length against its violation. It only breaks ties. */
static const double length_weight = 1e-9;

ifit_qp ifit_qp_in(ifit_pool *pool, size_t size, size_t row_count) {
  const size_t n = size + 1, limits = n + row_count; /* with room for a slack variable */
  ifit_qp qp = {size, row_count, n};
  qp.hessian = IFIT_TAKE(pool, double, n *n);
  qp.gradient = IFIT_TAKE(pool, double, n);
  qp.lower = IFIT_TAKE(pool, double, n);
  qp.upper = IFIT_TAKE(pool, double, n);
  qp.rows = IFIT_TAKE(pool, double, row_count *n);
  qp.limit = IFIT_TAKE(pool, double, row_count);
  qp.x = IFIT_TAKE(pool, double, n);
  qp.side = IFIT_TAKE(pool, int, limits);
  qp.unknowns = IFIT_TAKE(pool, size_t, limits);
  qp.multiplier = IFIT_TAKE(pool, double, limits);
  qp.move = IFIT_TAKE(pool, double, n);
  qp.slope = IFIT_TAKE(pool, double, n);
  qp.system = IFIT_TAKE(pool, double, (limits + 1) * limits);
  qp.slack_hessian = IFIT_TAKE(pool, double, n *n);
  qp.slack_gradient = IFIT_TAKE(pool, double, n);
  return qp;
}

static double *row_of(const ifit_qp *qp, size_t r) {
  return qp->rows + r * qp->stride;
}

/* Gaussian elimination with partial pivoting, on n rows of n + 1 numbers. The last column is the
 * right side, and then the answer. */
static bool solve_linear(double *a, size_t n) {
  const size_t width = n + 1;
  for (size_t k = 0; k < n; k++) {
    double *top = a + k * width, *pivot = top;
    for (size_t i = k + 1; i < n; i++)
      pivot = fabs(a[i * width + k]) > fabs(pivot[k]) ? a + i * width : pivot;
    if (!(fabs(pivot[k]) > 0))
      return false;
    for (size_t j = k; j <= n; j++) {
      const double held = top[j];
      top[j] = pivot[j];
      pivot[j] = held;
    }
    for (double *row = top + width; row < a + n * width; row += width) {
      const double factor = row[k] / top[k];
      for (size_t j = k; j <= n; j++)
        row[j] -= factor * top[j];
    }
  }
  for (size_t i = n; i-- > 0;) {
    double *row = a + i * width;
    for (size_t j = i + 1; j < n; j++)
      row[n] -= row[j] * a[j * width + n];
    row[n] /= row[i];
    if (!isfinite(row[n]))
      return false;
  }
  return true;
}

/* Entry (i, j), for j <= i, of the Karush-Kuhn-Tucker matrix [H A'; A 0]. */
static double kkt_entry(const ifit_qp *qp, size_t i, size_t j) {
  if (j >= qp->size)
    return 0;
  return i < qp->size ? qp->hessian[i * qp->stride + j] : row_of(qp, i - qp->size)[j];
}

/* Finds the move to the minimum with the working set held, and the multipliers there. */
static bool solve_held(ifit_qp *qp) {
  const size_t size = qp->size;
  size_t n = 0;
  for (size_t i = 0; i < size + qp->row_count; i++)
    if ((qp->side[i] == 0) == (i < size))
      qp->unknowns[n++] = i;
  for (size_t i = 0; i < size; i++)
    qp->slope[i] = qp->gradient[i] + ifit_dot(qp->hessian + i * qp->stride, qp->x, size);
  double *system = qp->system;
  for (size_t a = 0; a < n; a++) {
    const size_t i = qp->unknowns[a];
    for (size_t b = 0; b <= a; b++)
      system[a * (n + 1) + b] = system[b * (n + 1) + a] = kkt_entry(qp, i, qp->unknowns[b]);
    system[a * (n + 1) + n] = i < size ? -qp->slope[i] : 0;
  }
  if (!solve_linear(system, n))
    return false;

  ifit_zero(qp->move, size);
  for (size_t a = 0; a < n; a++) {
    double *answers = qp->unknowns[a] < size ? qp->move : qp->multiplier;
    answers[qp->unknowns[a]] = system[a * (n + 1) + n];
  }
  for (size_t i = 0; i < size; i++) {
    double pull = qp->slope[i] + ifit_dot(qp->hessian + i * qp->stride, qp->move, size);
    for (size_t r = 0; r < qp->row_count; r++)
      pull += qp->side[size + r] ? qp->multiplier[size + r] * row_of(qp, r)[i] : 0;
    qp->multiplier[i] = -qp->side[i] * pull;
  }
  return true;
}

/* How far bound or row i is from `x`, in the direction of the move. */
static double room_before(const ifit_qp *qp, size_t i) {
  if (i >= qp->size)
    return qp->limit[i - qp->size] - ifit_dot(row_of(qp, i - qp->size), qp->x, qp->size);
  return qp->move[i] > 0 ? qp->upper[i] - qp->x[i] : qp->x[i] - qp->lower[i];
}

/* Moves as far as the first limit in the way, and adds that to the set. False if there is none. */
static bool advance(ifit_qp *qp) {
  const size_t size = qp->size;
  const double *move = qp->move, length = sqrt(ifit_dot(move, move, size));
  double share = 1;
  size_t blocker = NONE;
  for (size_t i = 0; i < size + qp->row_count; i++) {
    const double *row = i < size ? NULL : row_of(qp, i - size);
    const double rate = row ? ifit_dot(row, move, size) : fabs(move[i]);
    const double least_rate = row ? parallel_angle * length * sqrt(ifit_dot(row, row, size)) : 0;
    if (qp->side[i] || rate <= least_rate)
      continue;
    const double room = room_before(qp, i);
    if (room < share * rate) {
      share = fmax(0, room / rate);
      blocker = i;
    }
  }
  for (size_t i = 0; i < size; i++)
    qp->x[i] += share * move[i];
  if (blocker == NONE)
    return false;
  qp->side[blocker] = blocker < size && move[blocker] < 0 ? -1 : 1;
  if (blocker < size)
    qp->x[blocker] = move[blocker] < 0 ? qp->lower[blocker] : qp->upper[blocker];
  return true;
}

void ifit_qp_solve(ifit_qp *qp) {
  /* Rounding can make the working set cycle. */
  const size_t limits = qp->size + qp->row_count, most_changes = 100 * (1 + qp->size / 16);
  memset(qp->side, 0, limits * sizeof *qp->side);
  /* A variable that is pressed against its bound mostly stays there. */
  for (size_t i = 0; i < qp->size; i++)
    qp->side[i] = (qp->x[i] == qp->upper[i] && qp->gradient[i] < 0) -
                  (qp->x[i] == qp->lower[i] && qp->gradient[i] > 0);
  for (size_t change = 0; change < most_changes && solve_held(qp); change++) {
    if (advance(qp))
      continue;
    size_t loosest = NONE;
    for (size_t i = 0; i < limits; i++)
      if (qp->side[i] && qp->multiplier[i] < (loosest == NONE ? 0 : qp->multiplier[loosest]))
        loosest = i;
    if (loosest == NONE)
      return;
    qp->side[loosest] = 0;
  }
}

/* Minimises s^2 over one more variable, the slack s, for row x - s <= limit. */
void ifit_qp_find_start(ifit_qp *qp) {
  const size_t slack = qp->size;
  double *x = qp->x;
  ifit_zero(x, slack + 1);
  for (size_t r = 0; r < qp->row_count; r++)
    x[slack] = fmax(x[slack], -qp->limit[r]);
  if (x[slack] == 0)
    return;

  ifit_qp elastic = *qp;
  elastic.size++;
  elastic.hessian = qp->slack_hessian;
  elastic.gradient = qp->slack_gradient;
  ifit_zero(elastic.hessian, qp->stride * qp->stride);
  ifit_zero(elastic.gradient, qp->stride);
  for (size_t i = 0; i <= slack; i++)
    elastic.hessian[i * qp->stride + i] = i < slack ? length_weight : 1;
  elastic.lower[slack] = 0;
  elastic.upper[slack] = 2 * x[slack];
  for (size_t r = 0; r < qp->row_count; r++)
    row_of(qp, r)[slack] = -1;
  ifit_qp_solve(&elastic);
  for (size_t r = 0; r < qp->row_count; r++)
    qp->limit[r] = fmax(qp->limit[r] + x[slack], ifit_dot(row_of(qp, r), x, slack));
}
