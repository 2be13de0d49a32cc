/* A fit's links, and the conditions that its data covered. */
#ifndef IFIT_RESULT_LINKS_H
#define IFIT_RESULT_LINKS_H

#include "law/link/set.h"

typedef struct {
  const char *target, *text;
} ifit_link_result;

/* Empty for a fit without links. With them, the fit's parameters are at the central conditions. */
typedef struct {
  size_t count, condition_count;
  ifit_link_result *items;
  ifit_condition *conditions;

  /* Only in a fit that was taken to other conditions (result/linked_fit.h), and has a plain law. */
  const double *applied; /* one value for each condition */
  const char *outside;   /* sentences on those beyond the data, or NULL */
} ifit_links_result;

/* Such as "Oh = 0.1 and T = 300 K": the applied conditions, or else the central ones. */
const char *ifit_conditions_text(const ifit_links_result *links, ifit_arena *arena);

/* Such as "0.014 to 0.79", with the unit. */
const char *ifit_condition_range_text(const ifit_condition *condition, ifit_arena *arena);

/* The condition that is the body's radius or diameter, or NULL. */
const ifit_condition *ifit_size_condition(const ifit_links_result *links);

/* For a verdict: what is linked, and where the listed values hold. "" without links. */
const char *ifit_links_sentence(const ifit_links_result *links, ifit_arena *arena);

#endif
