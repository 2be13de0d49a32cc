/* Draws of a fit's parameters, from its posterior or its bootstrap. */
#ifndef IFIT_RESULT_DRAWS_H
#define IFIT_RESULT_DRAWS_H

#include "core/list.h"
#include "law/scaling.h"

/* One parameter in every draw, in SI. */
typedef struct {
  const char *name, *unit;
  ifit_list values;
  /* Of a posterior: how many independent draws these are worth, and the agreement of its
   * independent runs, which is best at 1. NaN for a bootstrap, and for a constant. */
  double effective, r_hat;
} ifit_draw_column;

/* The law's physical and base parameters come first, under the names that the fit gives them. */
typedef struct {
  size_t column_count;
  ifit_draw_column *columns;
  size_t evaluations; /* of a posterior's density */
} ifit_draws;

/* The length of the shortest column. */
size_t ifit_draw_count(const ifit_draws *draws);

/* The column of that name, or NULL. */
const ifit_draw_column *ifit_draws_named(const ifit_draws *draws, const char *name);

/* The columns that are worth the fewest draws, and on which the runs agree least. Both are NULL
 * unless the draws are a posterior's. */
typedef struct {
  const ifit_draw_column *fewest, *least_agreed;
} ifit_draws_worth;

ifit_draws_worth ifit_worth_of(const ifit_draws *draws);

/* Gives a contact, which has the fit's law, mass and gauge, the base values of one draw, counted
 * from 0. False if stored draws lack one, or hold one that is not admissible. */
bool ifit_draw_contact(const ifit_draws *draws, size_t index, ifit_contact *contact);

#endif
