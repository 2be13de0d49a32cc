#include "expr/print.h"

#include "core/number.h"

#include <math.h>
#include <string.h>

const ifit_dialect ifit_reader_dialect = {
    {[IFIT_OP_ABS] = "|$0|", [IFIT_OP_SIGNED_POWER] = "s($0,$1)"}, "($0)", "$0", true};

typedef struct {
  const char *const *names;
  const ifit_dialect *dialect;
  ifit_text *text;
  bool tight; /* within an exponent, where a reader expects no spaces */
} printer;

static void add_number(const printer *p, double number) {
  if (p->dialect->for_reader && number == M_PI) {
    ifit_text_add(p->text, "pi");
    return;
  }
  const size_t start = p->text->length;
  ifit_text_full_number(p->text, number, 0);
  if (!p->dialect->for_reader && !p->text->failed && !strpbrk(p->text->data + start, ".e"))
    ifit_text_add(p->text, ".0");
}

/* NOLINTBEGIN(misc-no-recursion): the parser limits the depth of a tree. */
static void add_operation(printer p, const ifit_expr *e);

/* As `pattern` says, with the bare operation for $0. */
static void add_within(printer p, const char *pattern, const ifit_expr *e) {
  const char *mark = strstr(pattern, "$0");
  ifit_text_append(p.text, pattern, (size_t)(mark - pattern));
  add_operation(p, e);
  ifit_text_add(p.text, mark + 2);
}

/* A number, in brackets if it binds less tightly than `least`. */
static void add_value(printer p, const ifit_expr *e, ifit_binding least) {
  const bool loose = !p.dialect->patterns[e->op] && ifit_op_forms[e->op].binding < least;
  add_within(p, ifit_op_compares(e->op) ? p.dialect->truth : loose ? "($0)" : "$0", e);
}

static void add_argument(printer p, const ifit_expr *e, int index) {
  const ifit_expr *operand = e->operand[index];
  if (e->op == IFIT_OP_IF && index == 0)
    add_within(p, ifit_op_compares(operand->op) ? "$0" : p.dialect->test, operand);
  else
    add_value(p, operand, IFIT_BINDS_SUM);
}

static void add_pattern(printer p, const char *pattern, const ifit_expr *e) {
  for (const char *mark = strchr(pattern, '$'); mark; mark = strchr(pattern, '$')) {
    ifit_text_append(p.text, pattern, (size_t)(mark - pattern));
    add_argument(p, e, mark[1] - '0');
    pattern = mark + 2;
  }
  ifit_text_add(p.text, pattern);
}

static void add_call(printer p, const ifit_expr *e) {
  ifit_text_printf(p.text, "%s(", ifit_op_forms[e->op].spelling);
  for (int i = 0; i < ifit_op_forms[e->op].arity; i++) {
    ifit_text_add(p.text, i > 0 ? ", " : "");
    add_argument(p, e, i);
  }
  ifit_text_add(p.text, ")");
}

/* Whether a reader would misread a product that is only a space: 2 3, or a/b c. */
static bool needs_times(const ifit_expr *product) {
  const ifit_expr *right = product->operand[1];
  return product->operand[0]->op == IFIT_OP_DIVIDE ||
         (ifit_op_is_power(right->op) ? right->operand[0] : right)->op == IFIT_OP_NUMBER;
}

static void add_infix(printer p, const ifit_expr *e) {
  const ifit_op_form *form = &ifit_op_forms[e->op];
  const bool power = form->binding == IFIT_BINDS_POWER, reader = p.dialect->for_reader;
  add_value(p, e->operand[0], power ? IFIT_BINDS_WHOLE : form->binding);
  if (reader && e->op == IFIT_OP_MULTIPLY && !needs_times(e))
    ifit_text_add(p.text, " ");
  else
    ifit_text_printf(p.text,
                     reader && (power || p.tight || e->op == IFIT_OP_DIVIDE) ? "%s" : " %s ",
                     form->spelling);
  p.tight |= power;
  const bool signed_operand = e->operand[1]->op == IFIT_OP_NEGATE;
  add_value(p, e->operand[1], power || signed_operand ? IFIT_BINDS_WHOLE : form->binding + 1);
}

static void add_operation(printer p, const ifit_expr *e) {
  if (p.dialect->patterns[e->op]) {
    add_pattern(p, p.dialect->patterns[e->op], e);
  } else if (e->op == IFIT_OP_NUMBER) {
    add_number(&p, e->number);
  } else if (e->op == IFIT_OP_NAME) {
    ifit_text_add(p.text, p.names[e->name]);
  } else if (e->op == IFIT_OP_NEGATE) {
    ifit_text_add(p.text, "-");
    add_value(p, e->operand[0], IFIT_BINDS_POWER);
  } else if (e->op >= IFIT_OP_ABS) {
    add_call(p, e);
  } else {
    add_infix(p, e);
  }
}
/* NOLINTEND(misc-no-recursion) */

void ifit_expr_print(const ifit_expr *expr, const char *const *names, const ifit_dialect *dialect,
                     ifit_text *text) {
  add_value((printer){names, dialect, text}, expr, IFIT_BINDS_SUM);
}
