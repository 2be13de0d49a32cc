#include "expr/solve.h"

#include <math.h>

/* NOLINTNEXTLINE(misc-no-recursion): the parser limits the depth of a tree. */
int ifit_expr_count_name(const ifit_expr *expr, int name) {
  int count = expr->op == IFIT_OP_NAME && expr->name == name;
  for (int i = 0; i < ifit_op_forms[expr->op].arity; i++)
    count += ifit_expr_count_name(expr->operand[i], name);
  return count;
}

/* The first operand that holds the name, which the expression must. */
static int side_of(const ifit_expr *expr, int name) {
  int side = 0;
  while (ifit_expr_count_name(expr->operand[side], name) == 0)
    side++;
  return side;
}

/* What the operand on `side` must be, for the operation to give `y`. */
static double undo(const ifit_expr *expr, int side, double y, const double *values) {
  const bool has_two = ifit_op_forms[expr->op].arity > 1;
  const double other = has_two ? ifit_expr_value(expr->operand[side == 0], values) : NAN;
  switch (expr->op) {
  case IFIT_OP_NEGATE:
    return -y;
  case IFIT_OP_ADD:
    return y - other;
  case IFIT_OP_SUBTRACT:
    return side == 0 ? y + other : other - y;
  case IFIT_OP_MULTIPLY:
    return y / other;
  case IFIT_OP_DIVIDE:
    return side == 0 ? y * other : other / y;
  case IFIT_OP_POWER:
  case IFIT_OP_WHOLE_POWER:
  case IFIT_OP_SIGNED_POWER:
    return side == 0 && expr->operand[1]->op == IFIT_OP_NUMBER && y >= 0 ? pow(y, 1 / other) : NAN;
  case IFIT_OP_SQRT:
    return y * fabs(y);
  case IFIT_OP_CBRT:
    return y * y * y;
  case IFIT_OP_EXP:
    return log(y);
  case IFIT_OP_IF:
    return side == (other != 0 ? 1 : 2) ? y : NAN;
  default:
    return NAN;
  }
}

double ifit_expr_solve(const ifit_expr *expr, int name, double target, const double *values) {
  if (ifit_expr_count_name(expr, name) != 1)
    return NAN;
  while (expr->op != IFIT_OP_NAME) {
    const int side = side_of(expr, name);
    target = undo(expr, side, target, values);
    expr = expr->operand[side];
  }
  return target;
}

int ifit_expr_indirection(const ifit_expr *expr, int name) {
  int steps = 0;
  for (; expr->op != IFIT_OP_NAME; expr = expr->operand[side_of(expr, name)])
    steps += expr->op != IFIT_OP_ADD && expr->op != IFIT_OP_SUBTRACT;
  return steps;
}

bool ifit_expr_shuns_zero(const ifit_expr *expr, int name) {
  while (expr->op != IFIT_OP_NAME) {
    const ifit_op op = expr->op;
    const int side = side_of(expr, name);
    if (side == 0
            ? ifit_op_is_power(op) || op == IFIT_OP_SQRT || op == IFIT_OP_CBRT || op == IFIT_OP_LOG
            : op == IFIT_OP_DIVIDE)
      return true;
    expr = expr->operand[side];
  }
  return false;
}
