#include "expr/graph.h"

#include <math.h>
#include <string.h>

/* As in core/wide.h, so that 0^0 is 1. */
static const double log2_of_zero = -1023;

int ifit_node_arity(int op) {
  if (op < IFIT_OP_COUNT)
    return ifit_op_forms[op].arity;
  return op == IFIT_OP_MULTIPLY_ADD ? 3 : op == IFIT_OP_EXP2 || op == IFIT_OP_TIMES_SIGN ? 2 : 1;
}

double ifit_node_apply(int op, double a, double b, double c) {
  switch (op) {
  case IFIT_OP_LOG2:
    return a == 0 ? log2_of_zero : log2(fabs(a));
  case IFIT_OP_EXP2:
    return a == log2_of_zero ? pow(0, b) : exp2(a * b);
  case IFIT_OP_TIMES_SIGN:
    return signbit(b) ? -a : a;
  case IFIT_OP_MULTIPLY_ADD:
    return a * b + c;
  default:
    return ifit_op_apply((ifit_op)op, a, b, c);
  }
}

static bool is_same(const ifit_node *a, const ifit_node *b) {
  return a->op == b->op && a->number == b->number && a->place.bank == b->place.bank &&
         a->place.row == b->place.row && memcmp(a->operand, b->operand, sizeof a->operand) == 0;
}

static int intern(ifit_graph *g, ifit_node node) {
  for (int i = 0; i < g->count; i++)
    if (is_same(&g->nodes[i], &node))
      return i;
  g->full |= g->count == IFIT_MOST_NODES;
  if (g->full)
    return 0;
  g->nodes[g->count] = node;
  return g->count++;
}

int ifit_graph_number(ifit_graph *graph, double number) {
  return intern(graph, (ifit_node){IFIT_OP_NUMBER, .number = number});
}

int ifit_graph_input(ifit_graph *graph, ifit_row_place place, bool varies) {
  return intern(graph, (ifit_node){IFIT_OP_NAME, .place = place, .varies = varies});
}

static bool is_number(const ifit_graph *g, int node, double number) {
  return g->nodes[node].op == IFIT_OP_NUMBER && g->nodes[node].number == number;
}

/* A node, or its value if the operands are all numbers. */
static int make(ifit_graph *g, int op, int a, int b, int c) {
  const int given[] = {a, b, c};
  ifit_node node = {op};
  double of[IFIT_MOST_OPERANDS] = {0};
  bool known = true;
  for (int i = 0; i < IFIT_MOST_OPERANDS && i < ifit_node_arity(op); i++) {
    node.operand[i] = given[i];
    node.varies |= g->nodes[given[i]].varies;
    known &= g->nodes[given[i]].op == IFIT_OP_NUMBER;
    of[i] = g->nodes[given[i]].number;
  }
  return known ? ifit_graph_number(g, ifit_node_apply(op, of[0], of[1], of[2])) : intern(g, node);
}

static int multiply(ifit_graph *g, int a, int b) {
  if (is_number(g, a, 1) || is_number(g, b, 1))
    return is_number(g, a, 1) ? b : a;
  return make(g, IFIT_OP_MULTIPLY, a < b ? a : b, a < b ? b : a, 0);
}

static int add(ifit_graph *g, int a, int b) {
  for (int turn = 0; turn < 2; turn++) {
    const ifit_node *product = &g->nodes[turn ? a : b];
    if (product->op == IFIT_OP_MULTIPLY && product->varies)
      return make(g, IFIT_OP_MULTIPLY_ADD, product->operand[0], product->operand[1], turn ? b : a);
  }
  return make(g, IFIT_OP_ADD, a, b, 0);
}

static int subtract(ifit_graph *g, int a, int b) {
  return is_number(g, b, 0) ? a : make(g, IFIT_OP_SUBTRACT, a, b, 0);
}

static int without_abs(const ifit_graph *g, int node) {
  return g->nodes[node].op == IFIT_OP_ABS ? g->nodes[node].operand[0] : node;
}

static bool is_held(const ifit_graph *g, int node) {
  return g->holds && node == g->held;
}

static void note_kink(ifit_graph *g, int node) {
  node = without_abs(g, node);
  const int op = g->nodes[node].op;
  if (!g->nodes[node].varies || (g->holds && node == g->held_sign) ||
      (op < IFIT_OP_COUNT && ifit_op_compares((ifit_op)op)))
    return;
  for (int i = 0; i < g->kink_count; i++)
    if (g->kinks[i] == node)
      return;
  if (g->kink_count < IFIT_MOST_NOTED_KINKS)
    g->kinks[g->kink_count++] = node;
}

/* Notes where two values cross. */
static void note_crossing(ifit_graph *g, int a, int b) {
  note_kink(g, is_number(g, a, 0) ? b : subtract(g, a, b));
}

static int whole_power(ifit_graph *g, int base, double exponent) {
  const int one = ifit_graph_number(g, 1);
  int product = one;
  for (unsigned rest = (unsigned)fabs(exponent); rest; rest /= 2) {
    product = rest % 2 ? multiply(g, product, base) : product;
    base = rest > 1 ? multiply(g, base, base) : base;
  }
  return exponent < 0 ? make(g, IFIT_OP_DIVIDE, one, product, 0) : product;
}

/* sign(base) |base|^exponent. A root is quicker than a logarithm, and exact. */
static int signed_power(ifit_graph *g, int base, int exponent) {
  if (is_number(g, exponent, 1))
    return base;
  note_kink(g, base);
  if (is_number(g, exponent, 0.5))
    return make(g, IFIT_OP_SQRT, base, 0, 0);
  if (is_number(g, exponent, 1.5))
    return multiply(g, make(g, IFIT_OP_ABS, base, 0, 0), make(g, IFIT_OP_SQRT, base, 0, 0));
  const int inner = without_abs(g, base);
  const int size = make(g, IFIT_OP_EXP2, make(g, IFIT_OP_LOG2, inner, 0, 0), exponent, 0);
  return inner == base ? make(g, IFIT_OP_TIMES_SIGN, size, base, 0) : size;
}

static int compare(ifit_graph *g, ifit_op op, int a, int b) {
  a = is_held(g, a) && is_number(g, b, 0) ? g->held_sign : a;
  b = is_held(g, b) && is_number(g, a, 0) ? g->held_sign : b;
  note_crossing(g, a, b);
  return make(g, (int)op, a, b, 0);
}

static int extreme(ifit_graph *g, ifit_op op, int a, int b) {
  if ((is_held(g, a) && is_number(g, b, 0)) || (is_held(g, b) && is_number(g, a, 0))) {
    const int first = compare(g, op == IFIT_OP_MAX ? IFIT_OP_GREATER : IFIT_OP_LESS, a, b);
    return make(g, IFIT_OP_IF, first, a, b);
  }
  note_crossing(g, a, b);
  return make(g, (int)op, a, b, 0);
}

int ifit_graph_apply(ifit_graph *graph, ifit_op op, int a, int b, int c) {
  if (ifit_op_compares(op))
    return compare(graph, op, a, b);
  switch (op) {
  case IFIT_OP_ADD:
    return add(graph, a, b);
  case IFIT_OP_SUBTRACT:
    return subtract(graph, a, b);
  case IFIT_OP_MULTIPLY:
    return multiply(graph, a, b);
  case IFIT_OP_DIVIDE:
    return is_number(graph, b, 1) ? a : make(graph, (int)op, a, b, 0);
  case IFIT_OP_WHOLE_POWER:
    return whole_power(graph, a, graph->nodes[b].number);
  case IFIT_OP_POWER:
  case IFIT_OP_SIGNED_POWER:
    return signed_power(graph, a, b);
  case IFIT_OP_SQRT:
  case IFIT_OP_CBRT:
    return signed_power(graph, a, ifit_graph_number(graph, op == IFIT_OP_SQRT ? 0.5 : 1.0 / 3));
  case IFIT_OP_EXP:
    return make(graph, IFIT_OP_EXP2, ifit_graph_number(graph, M_LOG2E), a, 0);
  case IFIT_OP_LOG:
    return multiply(graph, make(graph, IFIT_OP_LOG2, without_abs(graph, a), 0, 0),
                    ifit_graph_number(graph, M_LN2));
  case IFIT_OP_MIN:
  case IFIT_OP_MAX:
    return extreme(graph, op, a, b);
  case IFIT_OP_ABS:
  case IFIT_OP_SIGN:
    if (is_held(graph, a))
      return op == IFIT_OP_SIGN ? graph->held_sign : multiply(graph, a, graph->held_sign);
    note_kink(graph, a);
    return make(graph, (int)op, a, 0, 0);
  default:
    return make(graph, (int)op, a, b, c);
  }
}

/* NOLINTNEXTLINE(misc-no-recursion): the parser limits the depth of a tree. */
int ifit_graph_add(ifit_graph *graph, const ifit_expr *expr, const int *names) {
  if (graph->full)
    return 0;
  if (expr->op == IFIT_OP_NUMBER)
    return ifit_graph_number(graph, expr->number);
  if (expr->op == IFIT_OP_NAME)
    return names[expr->name];
  int of[IFIT_MOST_OPERANDS] = {0};
  for (int i = 0; i < ifit_op_forms[expr->op].arity; i++)
    of[i] = ifit_graph_add(graph, expr->operand[i], names);
  return graph->full ? 0 : ifit_graph_apply(graph, expr->op, of[0], of[1], of[2]);
}
