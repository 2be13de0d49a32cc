/* How many threads to use. */
#ifndef IFIT_IO_THREADS_H
#define IFIT_IO_THREADS_H

#include "io/options.h"

/* The setting `threads`, or else the default of core/parallel.h. */
bool ifit_options_threads(const ifit_options *options, int *threads, ifit_error *error);

#endif
