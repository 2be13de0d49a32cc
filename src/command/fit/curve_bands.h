/* Bands on an experiment's curves. Each end of an axis of the region gives its own curves. */
#ifndef IFIT_COMMAND_FIT_CURVE_BANDS_H
#define IFIT_COMMAND_FIT_CURVE_BANDS_H

#include "command/fit/solution.h"
#include "experiment/description.h"
#include "result/result.h"

/* Sets `low` and `high` in each curve of a description. A failure shows in the arena. */
void ifit_add_curve_bands(const ifit_solution *solution, size_t experiment,
                          ifit_description *description, ifit_arena *arena);

/* Widens the bands of a comparison's leader to span those of each law that the data cannot reject.
 * Call it once the fits have their places. */
void ifit_span_plausible_laws(ifit_result *result);

#endif
