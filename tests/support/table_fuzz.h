/* One input to a reader, for the fuzz targets and for the tests. Each function writes the input to
 * `path`, reads it, and returns NULL or else the promise that the reader broke. The size of the
 * input chooses the settings. */
#ifndef IFIT_TESTS_TABLE_FUZZ_H
#define IFIT_TESTS_TABLE_FUZZ_H

#include <stddef.h>

const char *try_table(const char *path, const char *bytes, size_t size);

/* The input is a zip archive, or else the parts that write_workbook takes: a fuzzer would never
 * get a mutated part past the archive's checksums. */
const char *try_workbook(const char *path, const char *bytes, size_t size);

#endif
