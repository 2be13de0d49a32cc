/* What must hold for any bytes that are offered as a law. */
#ifndef IFIT_TESTS_LAW_FUZZ_H
#define IFIT_TESTS_LAW_FUZZ_H

#include <stddef.h>

/* NULL if the bytes are refused with a line, or give a law that can be run and written again.
 * Otherwise what went wrong. */
const char *try_law(const char *path, const char *bytes, size_t length);

#endif
