/* Solving an equation for a name that stands in it once, by undoing each operation in turn. */
#ifndef IFIT_EXPR_SOLVE_H
#define IFIT_EXPR_SOLVE_H

#include "expr/expr.h"

/* How often the name stands in the expression. */
int ifit_expr_count_name(const ifit_expr *expr, int name);

/* The value of `name` at which the expression is `target`, given `values` for the others. NaN if it
 * does not stand there once, or stands in an exponent, or under an operation with no inverse. */
double ifit_expr_solve(const ifit_expr *expr, int name, double target, const double *values);

/* How indirectly the name acts: 0 for a term of a sum, and more for each factor or function. */
int ifit_expr_indirection(const ifit_expr *expr, int name);

/* Whether the name stands in a divisor, or under a power, a root or a logarithm. */
bool ifit_expr_shuns_zero(const ifit_expr *expr, int name);

#endif
