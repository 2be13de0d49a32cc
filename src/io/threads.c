#include "io/threads.h"

#include "core/parallel.h"

bool ifit_options_threads(const ifit_options *options, int *threads, ifit_error *error) {
  long long count = ifit_default_threads();
  const bool read = ifit_options_integer(options, "threads", 1, IFIT_MOST_THREADS, &count, error);
  *threads = (int)count;
  return read;
}
