/* Links in the search space.
 *
 * The coefficients of a link are badly scaled and move together. So a linked parameter keeps its
 * coordinate, as its value at the central conditions, and the link's level is derived from that.
 * Where there is no level, or it is fixed, the parameter is derived from the coefficients instead.
 */
#ifndef IFIT_MODEL_LINKED_SPACE_H
#define IFIT_MODEL_LINKED_SPACE_H

#include "model/limits.h"

/* Whether a slot follows from others, and so has no coordinate although it is not fixed. */
bool ifit_is_derived(const ifit_limits *limits, int slot);

/* Its base value, from the slots that come before it in the order below. */
double ifit_derived_base(const ifit_contact *contact, int slot);

/* As ifit_slot_order, with each derived slot after those that it follows from. Returns a slot for
 * which that cannot be done, or -1. */
int ifit_linked_order(const ifit_limits *limits, int *order);

/* Rejects links that cannot be searched within these limits, and turns a start for a level into one
 * for its target. It does nothing to a law without links. */
bool ifit_settle_links(ifit_limits *limits, ifit_error *error);

#endif
