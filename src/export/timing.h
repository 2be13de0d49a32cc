/* Giving a mapping its time steps, and making it hold at the user's. */
#ifndef IFIT_EXPORT_TIMING_H
#define IFIT_EXPORT_TIMING_H

#include "export/target.h"

/* Fills in the steps and the example of a mapping whose law is chosen. With a step of the user's,
 * it may soften that law. It rejects what cannot hold, and names the step that would work. */
bool ifit_time_mapping(const ifit_subject *subject, const ifit_target *target,
                       ifit_mapping *mapping, ifit_error *error);

/* Rounds the largest errors up, with room for those of a step that resolves the contact. */
ifit_misses ifit_stated_misses(ifit_misses most);

#endif
