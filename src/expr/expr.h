/* An arithmetic expression as a tree, over the names of a scope.
 *
 * Every function gives a number for any sign of its argument, because an integrator's trial points
 * overshoot: a power that is not a written whole number, and a root, keep the sign of their base;
 * log takes the size; and acos clamps to -1 and 1. */
#ifndef IFIT_EXPR_EXPR_H
#define IFIT_EXPR_EXPR_H

#include "core/arena.h"

typedef enum {
  IFIT_OP_NUMBER,
  IFIT_OP_NAME,
  IFIT_OP_NEGATE,
  IFIT_OP_ADD,
  IFIT_OP_SUBTRACT,
  IFIT_OP_MULTIPLY,
  IFIT_OP_DIVIDE,
  IFIT_OP_POWER,
  IFIT_OP_WHOLE_POWER, /* the exponent is a written whole number */
  IFIT_OP_LESS,
  IFIT_OP_AT_MOST,
  IFIT_OP_GREATER,
  IFIT_OP_AT_LEAST,
  IFIT_OP_EQUAL,
  IFIT_OP_UNEQUAL,
  IFIT_OP_ABS, /* the first that is written as a call */
  IFIT_OP_SIGN,
  IFIT_OP_SQRT,
  IFIT_OP_CBRT,
  IFIT_OP_EXP,
  IFIT_OP_LOG,
  IFIT_OP_TANH,
  IFIT_OP_SIN,
  IFIT_OP_COS,
  IFIT_OP_ACOS,
  IFIT_OP_MIN,
  IFIT_OP_MAX,
  IFIT_OP_SIGNED_POWER,
  IFIT_OP_IF,
  IFIT_OP_COUNT
} ifit_op;

/* How tightly an operation binds. */
typedef enum {
  IFIT_BINDS_COMPARISON,
  IFIT_BINDS_SUM,
  IFIT_BINDS_PRODUCT,
  IFIT_BINDS_SIGN,
  IFIT_BINDS_POWER,
  IFIT_BINDS_WHOLE
} ifit_binding;

typedef struct {
  const char *spelling;
  int arity;
  ifit_binding binding;
} ifit_op_form;

extern const ifit_op_form ifit_op_forms[IFIT_OP_COUNT];

enum { IFIT_MOST_OPERANDS = 3 };

typedef struct ifit_expr {
  ifit_op op;
  double number;
  int name; /* its place in the scope */
  const struct ifit_expr *operand[IFIT_MOST_OPERANDS];
  const char *text; /* as it was typed, for messages; not terminated */
  int length, depth;
} ifit_expr;

typedef struct {
  const char *const *names;
  int count;
} ifit_scope;

/* One operation on numbers. */
double ifit_op_apply(ifit_op op, double a, double b, double c);

/* The value, given one for each name. */
double ifit_expr_value(const ifit_expr *expr, const double *values);

/* Sets `used` for each name in the expression; with `exponents_only`, for those in an exponent. */
void ifit_expr_mark_names(const ifit_expr *expr, bool exponents_only, bool *used);

bool ifit_expr_has_op(const ifit_expr *expr, ifit_op op);

static inline bool ifit_op_is_power(ifit_op op) {
  return op == IFIT_OP_POWER || op == IFIT_OP_WHOLE_POWER || op == IFIT_OP_SIGNED_POWER;
}

static inline bool ifit_op_compares(ifit_op op) {
  return op >= IFIT_OP_LESS && op <= IFIT_OP_UNEQUAL;
}

#endif
