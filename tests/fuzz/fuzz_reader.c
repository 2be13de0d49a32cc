/* The libFuzzer target of the reader whose try_ function and file name FUZZ and FUZZ_PATH give.
 * `run` in this folder builds and starts it, in a folder of its own. */
#include "support/law_fuzz.h"
#include "support/study_fuzz.h"
#include "support/table_fuzz.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef FUZZ
#define FUZZ try_table
#define FUZZ_PATH "input.csv"
#endif

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const char *broken = FUZZ(FUZZ_PATH, (const char *)data, size);
  if (broken) {
    fprintf(stderr, "%s\n", broken);
    abort();
  }
  return 0;
}
