/* Tables that share a noise level. A level of its own, from a few rows, would weight each specimen
 * by chance, and the intervals would be too narrow. */
#ifndef IFIT_COMMAND_SPECIMENS_POOLS_H
#define IFIT_COMMAND_SPECIMENS_POOLS_H

#include "infer/linearised.h"
#include "io/study_load.h"

/* Lets the specimens of each table share the noise of each quantity. */
void ifit_pool_specimens(ifit_part *parts, size_t count);

/* Lets three or more tables share it too, unless they clearly differ in it. Returns whether that
 * changed anything. */
bool ifit_pool_files(ifit_part *parts, size_t count, const ifit_specimen_noise *noise);

#endif
