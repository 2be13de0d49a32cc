#include "io/threads.h"

#include <omp.h>

bool ifit_options_threads(const ifit_options *options, int *threads, ifit_error *error) {
  long long count = omp_get_max_threads();
  const bool read = ifit_options_integer(options, "threads", 1, 1024, &count, error);
  *threads = (int)count;
  return read;
}
