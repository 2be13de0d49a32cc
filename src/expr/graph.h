/* Expressions as one graph of simple operations, in which equal parts are one node. A power is a
 * logarithm and an exponential, so all powers of one base share the logarithm. */
#ifndef IFIT_EXPR_GRAPH_H
#define IFIT_EXPR_GRAPH_H

#include "expr/expr.h"

/* The operations of a graph are those of a tree, less its powers, and these. */
enum {
  IFIT_OP_LOG2 = IFIT_OP_COUNT, /* of the size */
  IFIT_OP_EXP2,                 /* 2^(a b) */
  IFIT_OP_TIMES_SIGN,           /* a times the sign of b */
  IFIT_OP_MULTIPLY_ADD,         /* a b + c */
  IFIT_OP_COPY,
};

/* Where an input or an output lies: a row of one of the caller's arrays. */
typedef struct {
  unsigned short bank, row;
} ifit_row_place;

/* Operands come before their node. An input has the operation IFIT_OP_NAME. */
typedef struct {
  int op, operand[IFIT_MOST_OPERANDS];
  double number;
  ifit_row_place place;
  bool varies; /* it depends on an input that changes between evaluations */
} ifit_node;

enum { IFIT_MOST_NODES = 1024, IFIT_MOST_NOTED_KINKS = 64 };

/* Starts as {0}. `full` sticks, and every node is then 0. */
typedef struct {
  ifit_node nodes[IFIT_MOST_NODES];
  int count;
  bool full;

  /* Where one of these is 0, what has been added is not smooth. */
  int kinks[IFIT_MOST_NOTED_KINKS], kink_count;

  /* With `holds`, the sign of the node `held` is taken from the node `held_sign`, 1 or -1. The
   * caller then switches that itself, and there is no kink. */
  bool holds;
  int held, held_sign;
} ifit_graph;

/* Each gives a node's index. */
int ifit_graph_number(ifit_graph *graph, double number);
int ifit_graph_input(ifit_graph *graph, ifit_row_place place, bool varies);
int ifit_graph_apply(ifit_graph *graph, ifit_op op, int a, int b, int c);

/* `names` gives the node of each name in the scope. */
int ifit_graph_add(ifit_graph *graph, const ifit_expr *expr, const int *names);

int ifit_node_arity(int op);

/* One operation of a graph on numbers. */
double ifit_node_apply(int op, double a, double b, double c);

#endif
