/* A law from a user's equations. */
#ifndef IFIT_LAW_TYPED_H
#define IFIT_LAW_TYPED_H

#include "core/arena.h"
#include "law/law.h"

/* A parameter or a state as it was typed. What was left out is NULL, zeros or false. */
typedef struct {
  const char *name, *unit, *meaning;
  size_t line;
  ifit_range range;
  const char *base, *within, *at_least;
  ifit_range search, starts;
  bool reciprocal, optional;
} ifit_typed_variable;

typedef struct {
  ifit_equation name;
  const char *title;
  ifit_typed_variable parameters[IFIT_MAX_PARAMETERS], states[IFIT_MAX_INTERNAL];
  int parameter_count, state_count, let_count, rate_count;
  ifit_equation lets[IFIT_MAX_LETS + 1], rates[IFIT_MAX_INTERNAL];
  int constant_count;
  ifit_material_equation material[IFIT_MAX_DECLARED + 1];
  ifit_equation force, release, stretch; /* the last two may have no text */
} ifit_typed_draft;

/* Checks a draft and makes its law, which lives in `arena` and points into the draft. Errors begin
 * with the line. */
ifit_law *ifit_typed_law(const ifit_typed_draft *draft, ifit_arena *arena, ifit_error *error);

/* The draft that gives a law which has equations, with no more said than that needs. */
void ifit_draft_of(const ifit_law *law, ifit_typed_draft *draft, ifit_arena *arena);

#endif
