/* The built-in laws. */
#ifndef IFIT_LAW_CATALOGUE_H
#define IFIT_LAW_CATALOGUE_H

#include "law/law.h"

/* The catalogue, in the variant for an instruction set. NULL past the last. */
const ifit_law *ifit_law_at(size_t index, ifit_isa isa);

/* The fastest variant of a built-in law that this processor runs. NULL for an unknown name. */
const ifit_law *ifit_law_find(const char *name);

#endif
