/* The libFuzzer target of the table reader or, with -DFUZZ_WORKBOOK, of the workbook reader.
 * `run` in this folder builds and starts it, in a folder of its own. */
#include "support/table_fuzz.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
#ifdef FUZZ_WORKBOOK
  const char *broken = try_workbook("input.xlsx", (const char *)data, size);
#else
  const char *broken = try_table("input.csv", (const char *)data, size);
#endif
  if (broken) {
    fprintf(stderr, "%s\n", broken);
    abort();
  }
  return 0;
}
