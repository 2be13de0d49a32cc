/* How many threads to use. */
#ifndef IFIT_CORE_THREADS_H
#define IFIT_CORE_THREADS_H

#include "core/options.h"

/* The setting `threads`, or else what OpenMP offers. */
bool ifit_options_threads(const ifit_options *options, int *threads, ifit_error *error);

#endif
