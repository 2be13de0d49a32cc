#include "expr/expr.h"

#include <math.h>

const ifit_op_form ifit_op_forms[IFIT_OP_COUNT] = {
    [IFIT_OP_NUMBER] = {"", 0, IFIT_BINDS_WHOLE},
    [IFIT_OP_NAME] = {"", 0, IFIT_BINDS_WHOLE},
    [IFIT_OP_NEGATE] = {"-", 1, IFIT_BINDS_SIGN},
    [IFIT_OP_ADD] = {"+", 2, IFIT_BINDS_SUM},
    [IFIT_OP_SUBTRACT] = {"-", 2, IFIT_BINDS_SUM},
    [IFIT_OP_MULTIPLY] = {"*", 2, IFIT_BINDS_PRODUCT},
    [IFIT_OP_DIVIDE] = {"/", 2, IFIT_BINDS_PRODUCT},
    [IFIT_OP_POWER] = {"^", 2, IFIT_BINDS_POWER},
    [IFIT_OP_WHOLE_POWER] = {"^", 2, IFIT_BINDS_POWER},
    [IFIT_OP_LESS] = {"<", 2, IFIT_BINDS_COMPARISON},
    [IFIT_OP_AT_MOST] = {"<=", 2, IFIT_BINDS_COMPARISON},
    [IFIT_OP_GREATER] = {">", 2, IFIT_BINDS_COMPARISON},
    [IFIT_OP_AT_LEAST] = {">=", 2, IFIT_BINDS_COMPARISON},
    [IFIT_OP_EQUAL] = {"==", 2, IFIT_BINDS_COMPARISON},
    [IFIT_OP_UNEQUAL] = {"!=", 2, IFIT_BINDS_COMPARISON},
    [IFIT_OP_ABS] = {"abs", 1, IFIT_BINDS_WHOLE},
    [IFIT_OP_SIGN] = {"sign", 1, IFIT_BINDS_WHOLE},
    [IFIT_OP_SQRT] = {"sqrt", 1, IFIT_BINDS_WHOLE},
    [IFIT_OP_CBRT] = {"cbrt", 1, IFIT_BINDS_WHOLE},
    [IFIT_OP_EXP] = {"exp", 1, IFIT_BINDS_WHOLE},
    [IFIT_OP_LOG] = {"log", 1, IFIT_BINDS_WHOLE},
    [IFIT_OP_TANH] = {"tanh", 1, IFIT_BINDS_WHOLE},
    [IFIT_OP_SIN] = {"sin", 1, IFIT_BINDS_WHOLE},
    [IFIT_OP_COS] = {"cos", 1, IFIT_BINDS_WHOLE},
    [IFIT_OP_ACOS] = {"acos", 1, IFIT_BINDS_WHOLE},
    [IFIT_OP_MIN] = {"min", 2, IFIT_BINDS_WHOLE},
    [IFIT_OP_MAX] = {"max", 2, IFIT_BINDS_WHOLE},
    [IFIT_OP_SIGNED_POWER] = {"s", 2, IFIT_BINDS_WHOLE},
    [IFIT_OP_IF] = {"if", 3, IFIT_BINDS_WHOLE},
};

double ifit_op_apply(ifit_op op, double a, double b, double c) {
  switch (op) {
  case IFIT_OP_NEGATE:
    return -a;
  case IFIT_OP_ADD:
    return a + b;
  case IFIT_OP_SUBTRACT:
    return a - b;
  case IFIT_OP_MULTIPLY:
    return a * b;
  case IFIT_OP_DIVIDE:
    return a / b;
  case IFIT_OP_POWER:
  case IFIT_OP_SIGNED_POWER:
    return copysign(pow(fabs(a), b), a);
  case IFIT_OP_WHOLE_POWER:
    return pow(a, b);
  case IFIT_OP_LESS:
    return a < b;
  case IFIT_OP_AT_MOST:
    return a <= b;
  case IFIT_OP_GREATER:
    return a > b;
  case IFIT_OP_AT_LEAST:
    return a >= b;
  case IFIT_OP_EQUAL:
    return a == b;
  case IFIT_OP_UNEQUAL:
    return a != b;
  case IFIT_OP_ABS:
    return fabs(a);
  case IFIT_OP_SIGN:
    return (a > 0) - (a < 0);
  case IFIT_OP_SQRT:
    return copysign(sqrt(fabs(a)), a);
  case IFIT_OP_CBRT:
    return cbrt(a);
  case IFIT_OP_EXP:
    return exp(a);
  case IFIT_OP_LOG:
    return log(fabs(a));
  case IFIT_OP_TANH:
    return tanh(a);
  case IFIT_OP_SIN:
    return sin(a);
  case IFIT_OP_COS:
    return cos(a);
  case IFIT_OP_ACOS:
    return acos(a > 1 ? 1 : a < -1 ? -1 : a);
  case IFIT_OP_MIN:
    return a < b ? a : b;
  case IFIT_OP_MAX:
    return a > b ? a : b;
  case IFIT_OP_IF:
    return a != 0 ? b : c;
  default:
    return NAN;
  }
}

/* NOLINTBEGIN(misc-no-recursion): the parser limits the depth of a tree. */
double ifit_expr_value(const ifit_expr *expr, const double *values) {
  if (expr->op == IFIT_OP_NUMBER)
    return expr->number;
  if (expr->op == IFIT_OP_NAME)
    return values[expr->name];
  double of[IFIT_MOST_OPERANDS] = {0};
  for (int i = 0; i < ifit_op_forms[expr->op].arity; i++)
    of[i] = ifit_expr_value(expr->operand[i], values);
  return ifit_op_apply(expr->op, of[0], of[1], of[2]);
}

void ifit_expr_mark_names(const ifit_expr *expr, bool exponents_only, bool *used) {
  if (expr->op == IFIT_OP_NAME && !exponents_only)
    used[expr->name] = true;
  for (int i = 0; i < ifit_op_forms[expr->op].arity; i++)
    ifit_expr_mark_names(expr->operand[i],
                         exponents_only && !(ifit_op_is_power(expr->op) && i == 1), used);
}

bool ifit_expr_has_op(const ifit_expr *expr, ifit_op op) {
  bool found = expr->op == op;
  for (int i = 0; i < ifit_op_forms[expr->op].arity && !found; i++)
    found = ifit_expr_has_op(expr->operand[i], op);
  return found;
}
/* NOLINTEND(misc-no-recursion) */
