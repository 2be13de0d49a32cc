/* The primal active-set method (Nocedal and Wright, Numerical Optimization, section 16.5). */
#include "solve/qp.h"

#include "core/algebra.h"

#include <math.h>
#include <string.h>

enum { MOST_UNKNOWNS = 2 * IFIT_QP_SIZE, MOST_CHANGES = 100, NONE = -1 };

/* Index i below qp->size is the bound of variable i; the rows follow. */
typedef struct {
  int side[IFIT_QP_SIZE + IFIT_MAX_CONSTRAINTS]; /* -1 lower, +1 upper or row, 0 inactive */
  double multiplier[IFIT_QP_SIZE + IFIT_MAX_CONSTRAINTS];
} working_set;

/* Gaussian elimination with partial pivoting. The last column is the right side, then the answer.
 */
static bool solve_linear(double a[MOST_UNKNOWNS][MOST_UNKNOWNS + 1], int n) {
  for (int k = 0; k < n; k++) {
    int pivot = k;
    for (int i = k + 1; i < n; i++)
      pivot = fabs(a[i][k]) > fabs(a[pivot][k]) ? i : pivot;
    if (!(fabs(a[pivot][k]) > 0))
      return false;
    for (int j = k; j <= n; j++) {
      const double held = a[k][j];
      a[k][j] = a[pivot][j];
      a[pivot][j] = held;
    }
    for (int i = k + 1; i < n; i++) {
      const double factor = a[i][k] / a[k][k];
      for (int j = k; j <= n; j++)
        a[i][j] -= factor * a[k][j];
    }
  }
  for (int i = n - 1; i >= 0; i--) {
    for (int j = i + 1; j < n; j++)
      a[i][n] -= a[i][j] * a[j][n];
    a[i][n] /= a[i][i];
    if (!isfinite(a[i][n]))
      return false;
  }
  return true;
}

/* The move to the minimum with the working set held, and the multipliers there. */
static bool solve_held(const ifit_qp *qp, const double *x, working_set *set, double *move) {
  const int size = qp->size;
  int unknown[IFIT_QP_SIZE + IFIT_MAX_CONSTRAINTS], n = 0;
  for (int i = 0; i < size + qp->row_count; i++)
    if ((set->side[i] == 0) == (i < size))
      unknown[n++] = i;
  if (n > MOST_UNKNOWNS)
    return false;
  double slope[IFIT_QP_SIZE], system[MOST_UNKNOWNS][MOST_UNKNOWNS + 1];
  for (int i = 0; i < size; i++)
    slope[i] = qp->gradient[i] + ifit_dot(qp->hessian[i], x, (size_t)size);
  for (int a = 0; a < n; a++) {
    const int i = unknown[a];
    for (int b = 0; b <= a; b++) {
      const int j = unknown[b];
      system[a][b] = system[b][a] = j >= size  ? 0
                                    : i < size ? qp->hessian[i][j]
                                               : qp->row[i - size][j];
    }
    system[a][n] = i < size ? -slope[i] : 0;
  }
  if (!solve_linear(system, n))
    return false;

  memset(move, 0, IFIT_QP_SIZE * sizeof *move);
  for (int a = 0; a < n; a++)
    *(unknown[a] < size ? &move[unknown[a]] : &set->multiplier[unknown[a]]) = system[a][n];
  for (int i = 0; i < size; i++) {
    double pull = slope[i] + ifit_dot(qp->hessian[i], move, (size_t)size);
    for (int r = 0; r < qp->row_count; r++)
      pull += set->side[size + r] ? set->multiplier[size + r] * qp->row[r][i] : 0;
    set->multiplier[i] = -set->side[i] * pull;
  }
  return true;
}

/* Moves as far as the first limit in the way, and adds that to the set. False if there is none. */
static bool advance(const ifit_qp *qp, double *x, const double *move, working_set *set) {
  const int size = qp->size;
  const double length = sqrt(ifit_dot(move, move, (size_t)size));
  double share = 1;
  int blocker = NONE;
  for (int i = 0; i < size + qp->row_count; i++) {
    const double *row = i < size ? NULL : qp->row[i - size];
    const double rate = row ? ifit_dot(row, move, (size_t)size) : fabs(move[i]);
    /* A limit that depends on those already held is approached by rounding alone. */
    if (set->side[i] || rate <= 1e-11 * length * (row ? sqrt(ifit_dot(row, row, (size_t)size)) : 0))
      continue;
    const double room = row           ? qp->limit[i - size] - ifit_dot(row, x, (size_t)size)
                        : move[i] > 0 ? qp->upper[i] - x[i]
                                      : x[i] - qp->lower[i];
    if (room < share * rate) {
      share = fmax(0, room / rate);
      blocker = i;
    }
  }
  for (int i = 0; i < size; i++)
    x[i] += share * move[i];
  if (blocker == NONE)
    return false;
  set->side[blocker] = blocker < size && move[blocker] < 0 ? -1 : 1;
  if (blocker < size)
    x[blocker] = move[blocker] < 0 ? qp->lower[blocker] : qp->upper[blocker];
  return true;
}

void ifit_qp_solve(const ifit_qp *qp, double *x) {
  working_set set = {{0}};
  double move[IFIT_QP_SIZE];
  for (int change = 0; change < MOST_CHANGES && solve_held(qp, x, &set, move); change++) {
    if (advance(qp, x, move, &set))
      continue;
    int loosest = NONE;
    for (int i = 0; i < qp->size + qp->row_count; i++)
      if (set.side[i] && set.multiplier[i] < (loosest == NONE ? 0 : set.multiplier[loosest]))
        loosest = i;
    if (loosest == NONE)
      return;
    set.side[loosest] = 0;
  }
}

void ifit_qp_find_start(ifit_qp *qp, double *x) {
  const int slack = qp->size;
  memset(x, 0, IFIT_QP_SIZE * sizeof *x);
  for (int r = 0; r < qp->row_count; r++)
    x[slack] = fmax(x[slack], -qp->limit[r]);
  if (x[slack] == 0)
    return;

  ifit_qp elastic = *qp;
  elastic.size++;
  memset(elastic.hessian, 0, sizeof elastic.hessian);
  memset(elastic.gradient, 0, sizeof elastic.gradient);
  for (int i = 0; i <= slack; i++)
    elastic.hessian[i][i] = i < slack ? 1e-9 : 1;
  elastic.lower[slack] = 0;
  elastic.upper[slack] = 2 * x[slack];
  for (int r = 0; r < qp->row_count; r++)
    elastic.row[r][slack] = -1;
  ifit_qp_solve(&elastic, x);
  for (int r = 0; r < qp->row_count; r++)
    qp->limit[r] = fmax(qp->limit[r] + x[slack], ifit_dot(qp->row[r], x, (size_t)slack));
  x[slack] = 0;
}
