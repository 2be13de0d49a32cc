/* The parameters that differ between specimens: --vary and --separate. */
#ifndef IFIT_IO_VARIATION_H
#define IFIT_IO_VARIATION_H

#include "io/fit_settings.h"
#include "model/population.h"

/* Lists in `population` those that a law has and does not fix. */
void ifit_variation_read(ifit_population *population, const ifit_law_choice *law);

/* Rejects a name that none of the laws can give to each of so many specimens. */
bool ifit_variation_check(const ifit_law_choice *const *laws, size_t count, size_t specimens,
                          ifit_error *error);

#endif
