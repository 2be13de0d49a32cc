/* What all the records together say of an effect that is nearly linear, such as a gain or a lag,
 * and that none of them shows clearly by itself. */
#ifndef IFIT_COMMAND_RIG_POOL_H
#define IFIT_COMMAND_RIG_POOL_H

#include "command/rig/inquiry.h"

/* Each record's case and finding, all under one law. */
typedef struct {
  size_t count;
  ifit_rig_case *cases;
  ifit_rig_finding *findings;
} ifit_rig_pool;

/* Adds the effect that the records show best together to the findings that lack it, and sets their
 * `pooled`. False if there is none. */
bool ifit_rig_add_pooled(const ifit_rig_pool *pool);

/* Marks the effects as `hinted` of which the records cannot rule out a usual amount. */
void ifit_rig_mark_doubts(const ifit_rig_pool *pool);

#endif
