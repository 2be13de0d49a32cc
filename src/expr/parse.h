/* From text to a tree. */
#ifndef IFIT_EXPR_PARSE_H
#define IFIT_EXPR_PARSE_H

#include "expr/expr.h"

/* Longer or deeper input is refused before any work is spent on it. */
enum { IFIT_LONGEST_EXPR = 2000, IFIT_DEEPEST_EXPR = 64 };

/* The tree lives in `arena`, and points into `text`. NULL, with an error, if it cannot be read. */
const ifit_expr *ifit_expr_parse(const char *text, ifit_scope scope, ifit_arena *arena,
                                 ifit_error *error);

/* The same for a unit such as "N s/m^(p+1)": a space multiplies, and there are no functions. */
const ifit_expr *ifit_expr_parse_unit(const char *text, ifit_scope scope, ifit_arena *arena,
                                      ifit_error *error);

/* The next name from `text` on that is not called, and its length; or NULL. It finds the scope of
 * an expression whose names are not known beforehand. */
const char *ifit_expr_next_name(const char *text, size_t *length);

enum { IFIT_LONGEST_NAME = 40 };

/* Whether the language itself has this name, for a function or for pi. */
bool ifit_expr_reserves(const char *name);

#endif
