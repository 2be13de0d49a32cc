/* What every test includes: cmocka, assertions for doubles, and the places of files. */
#ifndef IFIT_TESTS_CHECK_H
#define IFIT_TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>

/* cmocka's failures jump out of the test, which static analysis cannot see. */
_Noreturn void check_failed(const char *file, int line, const char *pattern, ...)
    __attribute__((format(printf, 3, 4)));
#define require(condition, ...)                                                                    \
  ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, __VA_ARGS__))

/* cmocka's own is single precision and passes on NaN. */
void check_near(double actual, double expected, double absolute, double relative, const char *what,
                const char *file, int line);
#define assert_near(actual, expected, tolerance)                                                   \
  check_near(actual, expected, tolerance, 0, #actual, __FILE__, __LINE__)
#define assert_relative(actual, expected, tolerance)                                               \
  check_near(actual, expected, 0, tolerance, #actual, __FILE__, __LINE__)

void check_contains(const char *text, const char *part, const char *file, int line);
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

/* The strings below last until the test program ends. */
const char *format(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

/* A path in a folder of this run's own, which is removed at exit. */
const char *scratch_path(const char *name);

/* Writes a file in that folder and returns its path. */
const char *scratch_file(const char *name, const char *content);
const char *scratch_bytes(const char *name, const void *bytes, size_t count);

const char *read_file(const char *path);

/* The measured data lies outside the project: in $IMPACTFIT_DATA, or else ../shared/data. */
const char *measured_path(const char *name);

/* A program whose tests all need that data returns SKIPPED without it, and CTest says so. */
enum { SKIPPED = 77 };
bool have_measured_data(void);

#endif
