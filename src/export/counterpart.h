/* A pair of bodies and a body on a wall differ in effective mass and radius, so a simulator that
 * has both needs a law for each. */
#ifndef IFIT_EXPORT_COUNTERPART_H
#define IFIT_EXPORT_COUNTERPART_H

#include "export/target.h"

/* Maps the contact that the subject is not: two of its first body, or that body on a wall. The
 * subject's steps are then shortened to suit both. */
bool ifit_map_counterpart(const ifit_subject *subject, const ifit_target *target,
                          ifit_mapping *mapping, ifit_counterpart *counterpart, ifit_error *error);

#endif
