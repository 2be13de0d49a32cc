#ifndef IFIT_TESTS_STUDY_FUZZ_H
#define IFIT_TESTS_STUDY_FUZZ_H

#include <stddef.h>

/* Reads the bytes as the study file at `path`, and parses its limits and constraints. It opens no
 * file. Returns NULL, or else the promise that the reader broke. */
const char *try_study(const char *path, const char *bytes, size_t size);

#endif
