/* Whether a study's radii and a law's material constants can be used together. */
#ifndef IFIT_MODEL_SIZE_H
#define IFIT_MODEL_SIZE_H

#include "model/map.h"

/* Rejects a --radius that the law has no use for, a --radius2 alone, and a limit on a modulus or
 * the like in a study without a mass. */
bool ifit_check_size(const ifit_map_source *source, ifit_error *error);

#endif
