/* A study's links as they were typed, such as "c = c0 * Oh^a", and the conditions that they name.
 * Nothing here depends on a law. */
#ifndef IFIT_LAW_LINK_SET_H
#define IFIT_LAW_LINK_SET_H

#include "core/dimension.h"
#include "expr/expr.h"
#include "law/law.h"

enum { IFIT_MAX_LINKS = 12, IFIT_MAX_LINK_NAMES = 40, IFIT_MAX_CONDITIONS = 7 };

/* A column of the data, or a constant of each experiment. */
typedef struct {
  const char *name;
  const char *unit; /* SI; or one that is not known, such as K, whose numbers stay as written */
  ifit_range range; /* of the fitted data */
  double central;   /* where the linked parameters are searched and listed */
} ifit_condition;

typedef struct {
  const char *target, *text; /* the two sides */
  const char *origin;        /* for messages */
  const ifit_expr *expr;     /* over the set's names */
  bool uses[IFIT_MAX_LINK_NAMES];
} ifit_link;

/* Starts as {0}. */
typedef struct {
  int count, name_count, condition_count;
  ifit_link items[IFIT_MAX_LINKS];
  const char *names[IFIT_MAX_LINK_NAMES]; /* on the right of the links, as they first appear */
  ifit_condition conditions[IFIT_MAX_CONDITIONS];
  ifit_range radii;    /* effective, of all the experiments; zeros if they have none */
  const char *columns; /* that the data have, for a message about a name that is none; or NULL */
} ifit_link_set;

/* The texts must outlast the set. */
bool ifit_link_add(ifit_link_set *set, const char *target, const char *text, const char *origin,
                   ifit_arena *arena, ifit_error *error);

/* Puts the link before the message of an error. Returns false. */
bool ifit_link_blame(const ifit_link *link, ifit_error *error);

/* Its place among the names, or among the conditions; or -1. */
int ifit_link_name(const ifit_link_set *set, const char *name);
int ifit_link_condition(const ifit_link_set *set, const char *name);

/* Whether a name stands for the first body's size. */
bool ifit_names_size(const char *name);

/* False, with a pure number's dimension, if the unit is not known. */
bool ifit_condition_dimension(const char *unit, ifit_dimension *dimension);

#endif
