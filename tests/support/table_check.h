/* Reading and checking tables in tests. */
#ifndef IFIT_TESTS_TABLE_CHECK_H
#define IFIT_TESTS_TABLE_CHECK_H

#include "io/table_settings.h"
#include "support/check.h"

/* `settings` is NULL, or flags in one string: "--kind pulse --column force=2 kN". */
ifit_options *options_from(const char *settings);

/* Fails the test if the file cannot be read. */
ifit_table *read_table(const char *path, const char *settings);

/* What the reader makes of a file. These strings last until the program ends. */
typedef struct {
  const char *csv, *explained, *warnings; /* all "" if it is refused */
  const char *message;                    /* "" if it is read; it was bad input if not */
} outcome;

outcome read_path(const char *path, const char *settings);

/* The same for a scratch file data.csv with this content. */
outcome read_text(const char *content, const char *settings);

const char *fixture_path(const char *name);

void check_csv(outcome read, const char *expected, const char *file, int line);
#define assert_csv(read, expected) check_csv(read, expected, __FILE__, __LINE__)

/* A content, and what should come of it. */
typedef struct {
  const char *content, *settings, *expected;
} example;

/* `expected` is the whole table as CSV. */
void check_tables(const example *examples, size_t count);

/* `expected` is part of the message, or of the warnings. */
void check_refusals(const example *examples, size_t count);
void check_warnings(const example *examples, size_t count);

/* A seeded generator (a 64-bit linear congruence), the same on every machine. */
uint32_t draw(uint64_t *seed, uint32_t below);

#endif
