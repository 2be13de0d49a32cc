/* A law whose parameters follow conditions.
 *
 * It is a copy of the plain law with more slots: one for each new name in its links, which is
 * called a coefficient. So a coefficient is fixed, bounded, searched and given an interval like any
 * parameter. A linked parameter's own slot holds its value at the central conditions. */
#ifndef IFIT_LAW_LINK_LINKS_H
#define IFIT_LAW_LINK_LINKS_H

#include "law/link/set.h"
#include "law/values.h"

/* What a name of the set stands for. Both are -1 if only links for other laws hold it. */
typedef struct {
  int condition;
  ifit_parameter_id id;
} ifit_link_meaning;

typedef struct {
  const ifit_link *typed;
  ifit_parameter_id target;
  /* The coefficient that sets the size of the whole, as c0 does in c0 * Oh^a, by its name; or -1.
   * It is solved from the target's central value, which is far better to search. */
  int level;
} ifit_bound_link;

/* It points into itself, so it must not be moved. */
typedef struct ifit_links {
  ifit_law law;
  const ifit_law *plain;
  const ifit_link_set *set;
  int count;
  ifit_bound_link items[IFIT_MAX_LINKS]; /* each after those whose targets it holds */
  ifit_link_meaning meanings[IFIT_MAX_LINK_NAMES];
  /* By slot: the form in which it stays the same while another changes. */
  ifit_form kept[IFIT_MAX_PARAMETERS];
  double stretch[IFIT_MAX_PARAMETERS]; /* see law/link/scale.h */
  ifit_parameter parameters[IFIT_MAX_PARAMETERS];
} ifit_links;

/* The link whose target is in this slot, or whose level is; or NULL. Any law will do. */
const ifit_bound_link *ifit_link_to(const ifit_law *law, int slot);
const ifit_bound_link *ifit_link_levelled_by(const ifit_law *law, int slot);

/* The value of each name of the set. `conditions` is NULL for the central ones. */
void ifit_link_values(const ifit_contact *contact, const double *conditions, double *values);

/* The nearest value that a linked parameter can have, given the earlier slots. A stiffness that is
 * not above 0 has none, and gives NaN. */
double ifit_linked_base(const ifit_contact *contact, ifit_parameter_id id, double value);

/* The plain law at these conditions, which are NULL for the central ones. A law without links is
 * returned as it is. Where no law is admissible, the first base value is NaN. */
ifit_contact ifit_contact_under(const ifit_contact *contact, const double *conditions);

/* The first link that asks there for a value which its target cannot have; or NULL. */
const ifit_bound_link *ifit_link_held_back(const ifit_contact *contact, const double *conditions);

#endif
