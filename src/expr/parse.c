/* Precedence climbing. A power binds to the right, and more tightly than a sign: -x^2 is -(x^2). */
#include "expr/parse.h"

#include "core/number.h"
#include "core/spelling.h"
#include "core/words.h"

#include <math.h>
#include <string.h>

enum { LONGEST_QUOTE = 40 };

/* A larger whole exponent is not worth its multiplications, nor meant. */
static const double largest_whole_power = 64;

typedef struct {
  const char *at, *last_end; /* the next token, and the end of the one before it */
  ifit_scope scope;
  bool is_unit;
  int nesting;
  ifit_arena *arena;
  ifit_error *error;
} parser;

static void advance(parser *p, size_t count) {
  p->last_end = p->at + count;
  p->at = p->last_end + strspn(p->last_end, " \t\r\n");
}

static bool take(parser *p, const char *token) {
  if (strncmp(p->at, token, strlen(token)) != 0)
    return false;
  advance(p, strlen(token));
  return true;
}

static const ifit_expr *expected(const parser *p, const char *what) {
  if (*p->at)
    (void)ifit_reject(p->error, "expected %s at \"%.*s\"", what, LONGEST_QUOTE, p->at);
  else
    (void)ifit_reject(p->error, "expected %s, but the expression ends", what);
  return NULL;
}

static const ifit_expr *too_deep(const parser *p) {
  (void)ifit_reject(p->error, "the expression is deeper than the limit of %d levels",
                    IFIT_DEEPEST_EXPR);
  return NULL;
}

/* A copy of `node` that spans the text from `start` to what was last taken. */
static const ifit_expr *finish(parser *p, ifit_expr node, const char *start) {
  for (int i = 0; i < ifit_op_forms[node.op].arity; i++) {
    if (!node.operand[i])
      return NULL;
    if (node.operand[i]->depth >= node.depth)
      node.depth = node.operand[i]->depth + 1;
  }
  if (node.depth > IFIT_DEEPEST_EXPR)
    return too_deep(p);
  ifit_expr *kept = IFIT_NEW(p->arena, ifit_expr, 1);
  if (!kept) {
    (void)ifit_no_memory(p->error);
    return NULL;
  }
  node.text = start;
  node.length = (int)(p->last_end - start);
  *kept = node;
  return kept;
}

static ifit_op function_named(const char *name) {
  ifit_op op = IFIT_OP_ABS;
  while (op < IFIT_OP_COUNT && strcmp(name, ifit_op_forms[op].spelling) != 0)
    op++;
  return op;
}

bool ifit_expr_reserves(const char *name) {
  return function_named(name) != IFIT_OP_COUNT || strcmp(name, "pi") == 0;
}

static size_t name_length(const char *start) {
  size_t length = 0;
  while (ifit_is_letter(start[length]) || ifit_is_digit(start[length]) || start[length] == '_')
    length++;
  return length;
}

const char *ifit_expr_next_name(const char *text, size_t *length) {
  for (; *text; text += *length > 0 ? *length : 1) {
    double number = 0;
    if (!ifit_is_letter(*text)) {
      *length = ifit_number_scan(text, strnlen(text, IFIT_LONGEST_EXPR), &number);
      continue;
    }
    *length = name_length(text);
    if (text[*length + strspn(text + *length, " \t\r\n")] != '(')
      return text;
  }
  return NULL;
}

static const ifit_expr *unknown(const parser *p, const char *name, bool called) {
  ifit_spelling spelling = {.typed = name};
  for (int i = 0; i < p->scope.count && !called; i++)
    ifit_spelling_offer(&spelling, p->scope.names[i]);
  for (ifit_op op = IFIT_OP_ABS; op < IFIT_OP_COUNT && called; op++)
    ifit_spelling_offer(&spelling, ifit_op_forms[op].spelling);
  (void)ifit_reject(p->error, "unknown %s \"%s\"; the nearest known one is \"%s\"",
                    called ? "function" : "name", name, spelling.nearest ? spelling.nearest : "pi");
  return NULL;
}

/* NOLINTBEGIN(misc-no-recursion): `nesting` is limited. */
static const ifit_expr *parse_from(parser *p, ifit_binding loosest);

/* After the opening bracket. min and max take two arguments or more. */
static const ifit_expr *parse_call(parser *p, ifit_op op, const char *start) {
  const ifit_op_form *form = &ifit_op_forms[op];
  ifit_expr node = {op};
  int count = 0;
  bool more = true;
  while (more && count < form->arity) {
    node.operand[count] = parse_from(p, IFIT_BINDS_COMPARISON);
    if (!node.operand[count++])
      return NULL;
    more = take(p, ",");
    if (more && count == 2 && (op == IFIT_OP_MIN || op == IFIT_OP_MAX)) {
      node.operand[0] = finish(p, node, start);
      if (!node.operand[0])
        return NULL;
      count = 1;
    }
  }
  if (!more && !take(p, ")"))
    return expected(p, "an operator or \")\"");
  if (!more && count == form->arity)
    return finish(p, node, start);
  (void)ifit_reject(p->error, "%s takes %d argument%s", form->spelling, form->arity,
                    form->arity > 1 ? "s" : "");
  return NULL;
}

static const ifit_expr *parse_name(parser *p) {
  const char *start = p->at;
  const size_t length = name_length(start);
  char name[IFIT_LONGEST_NAME + 1] = "";
  memcpy(name, start, length < IFIT_LONGEST_NAME ? length : IFIT_LONGEST_NAME);
  advance(p, length);
  for (int i = 0; i < p->scope.count; i++)
    if (strcmp(name, p->scope.names[i]) == 0)
      return finish(p, (ifit_expr){IFIT_OP_NAME, .name = i}, start);
  if (p->is_unit)
    return unknown(p, name, false);
  if (strcmp(name, "pi") == 0)
    return finish(p, (ifit_expr){IFIT_OP_NUMBER, M_PI}, start);
  const ifit_op op = function_named(name);
  const bool called = take(p, "(");
  return called && op != IFIT_OP_COUNT ? parse_call(p, op, start) : unknown(p, name, called);
}

static const ifit_expr *parse_operand(parser *p) {
  const char *start = p->at;
  if (take(p, "-"))
    return finish(p, (ifit_expr){IFIT_OP_NEGATE, .operand = {parse_from(p, IFIT_BINDS_SIGN)}},
                  start);
  if (take(p, "+"))
    return parse_from(p, IFIT_BINDS_SIGN);
  if (take(p, "(")) {
    const ifit_expr *inner = parse_from(p, IFIT_BINDS_COMPARISON);
    if (!inner)
      return NULL;
    return take(p, ")") ? finish(p, *inner, start) : expected(p, "an operator or \")\"");
  }
  if (ifit_is_letter(*start))
    return parse_name(p);
  double number = 0;
  const size_t length = ifit_number_scan(start, strlen(start), &number);
  if (length == 0)
    return expected(p, "a name, a finite number or \"(\"");
  advance(p, length);
  return finish(p, (ifit_expr){IFIT_OP_NUMBER, number}, start);
}

/* The operator that comes next, and its length; or IFIT_OP_COUNT. */
static ifit_op next_operator(const parser *p, size_t *length) {
  *length = 2;
  if (strncmp(p->at, "**", 2) == 0)
    return IFIT_OP_POWER;
  ifit_op found = IFIT_OP_COUNT;
  *length = 0;
  for (ifit_op op = IFIT_OP_ADD; op < IFIT_OP_ABS; op++) {
    const size_t own = strlen(ifit_op_forms[op].spelling);
    if (own > *length && strncmp(p->at, ifit_op_forms[op].spelling, own) == 0)
      found = op, *length = own;
  }
  return p->is_unit && (ifit_is_letter(*p->at) || *p->at == '(') ? IFIT_OP_MULTIPLY : found;
}

static bool is_whole(const ifit_expr *exponent) {
  const ifit_expr *size = exponent->op == IFIT_OP_NEGATE ? exponent->operand[0] : exponent;
  return size && size->op == IFIT_OP_NUMBER && size->number == round(size->number) &&
         size->number <= largest_whole_power;
}

static const ifit_expr *parse_from(parser *p, ifit_binding loosest) {
  if (++p->nesting > IFIT_DEEPEST_EXPR)
    return too_deep(p);
  const char *start = p->at;
  const ifit_expr *left = parse_operand(p);
  for (bool compared = false; left;) {
    size_t length = 0;
    const ifit_op op = next_operator(p, &length);
    if (op == IFIT_OP_COUNT || ifit_op_forms[op].binding < loosest)
      break;
    if (compared && ifit_op_compares(op))
      return expected(p, "no second comparison (write (a < b) * (b < c))");
    compared = ifit_op_compares(op);
    advance(p, length);
    const ifit_expr *right =
        parse_from(p, op == IFIT_OP_POWER ? IFIT_BINDS_SIGN : ifit_op_forms[op].binding + 1);
    const bool whole = op == IFIT_OP_POWER && right && is_whole(right);
    left =
        finish(p, (ifit_expr){whole ? IFIT_OP_WHOLE_POWER : op, .operand = {left, right}}, start);
  }
  p->nesting--;
  return left;
}
/* NOLINTEND(misc-no-recursion) */

static const ifit_expr *parse_all(parser *p) {
  if (strnlen(p->at, IFIT_LONGEST_EXPR + 1) > IFIT_LONGEST_EXPR) {
    (void)ifit_reject(p->error, "the expression is longer than the limit of %d characters",
                      IFIT_LONGEST_EXPR);
    return NULL;
  }
  advance(p, 0);
  const ifit_expr *whole = parse_from(p, IFIT_BINDS_COMPARISON);
  return whole && *p->at ? expected(p, "an operator, such as *,") : whole;
}

const ifit_expr *ifit_expr_parse(const char *text, ifit_scope scope, ifit_arena *arena,
                                 ifit_error *error) {
  return parse_all(&(parser){text, text, scope, .arena = arena, .error = error});
}

const ifit_expr *ifit_expr_parse_unit(const char *text, ifit_scope scope, ifit_arena *arena,
                                      ifit_error *error) {
  return parse_all(&(parser){text, text, scope, true, .arena = arena, .error = error});
}
