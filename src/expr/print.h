/* From a tree to text, for a reader or in a programming language. */
#ifndef IFIT_EXPR_PRINT_H
#define IFIT_EXPR_PRINT_H

#include "core/text.h"
#include "expr/expr.h"

/* A pattern has $0, $1 and $2 for the operands, and stands as a whole, like a call. */
typedef struct {
  const char *patterns[IFIT_OP_COUNT]; /* NULL where it is written as it is typed */
  const char *truth;                   /* turns a comparison into 1 or 0 */
  const char *test;                    /* turns a number into a condition */
  bool for_reader;                     /* a product is a space, and a whole number needs no point */
} ifit_dialect;

/* As in a paper: "k x^p + c |x|^p v". */
extern const ifit_dialect ifit_reader_dialect;

/* `names` spells each name of the scope, as something that needs no brackets. */
void ifit_expr_print(const ifit_expr *expr, const char *const *names, const ifit_dialect *dialect,
                     ifit_text *text);

#endif
