/* Times the library's number parser and printer against strtod and snprintf in the C locale, and
 * checks that they agree. Usage: number_speed [COUNT]. Under `valgrind --tool=callgrind`, the
 * inclusive costs of the four functions `parse_*` and `print_*` compare instructions instead. */
#include "core/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { LONGEST = 32 };

/* Numbers both ways. The text has a newline after each. */
typedef struct {
  size_t count;
  double *values;
  ifit_text text;
} numbers;

static void parse_ours(numbers *n) {
  const char *at = n->text.data, *const end = at + n->text.length;
  for (size_t i = 0; i < n->count; i++)
    at += ifit_number_scan(at, (size_t)(end - at), &n->values[i]) + 1;
}

static void parse_libc(numbers *n) {
  char *at = n->text.data;
  for (size_t i = 0; i < n->count; i++, at++)
    n->values[i] = strtod(at, &at);
}

static void print_ours(numbers *n) {
  n->text.length = 0;
  for (size_t i = 0; i < n->count; i++) {
    ifit_text_number(&n->text, n->values[i]);
    ifit_text_append(&n->text, "\n", 1);
  }
}

static void print_libc(numbers *n) {
  n->text.length = 0;
  for (size_t i = 0; i < n->count; i++) {
    char digits[LONGEST];
    const int length = snprintf(digits, sizeof digits, "%.9g\n", n->values[i]);
    ifit_text_append(&n->text, digits, (size_t)length);
  }
}

/* The pointer is volatile so that each job stays a function of its own in a profile. */
static double nanoseconds_each(void (*volatile job)(numbers *), numbers *n) {
  const clock_t start = clock();
  job(n);
  return 1e9 * (double)(clock() - start) / CLOCKS_PER_SEC / (double)n->count;
}

static void show(const char *task, double ours, double libc) {
  printf("%s  %.0f ns a number; the C library takes %.0f ns, %.1f times as long\n", task, ours,
         libc, libc / ours);
}

static bool compare(numbers *ours, numbers *libc) {
  for (size_t i = 0; i < ours->count; i++) /* a signal that spans six decades */
    ours->values[i] = libc->values[i] = sin((double)i) * pow(10, (double)(i % 6) - 2);
  show("printing", nanoseconds_each(print_ours, ours), nanoseconds_each(print_libc, libc));
  if (ours->text.failed || libc->text.failed || strcmp(ours->text.data, libc->text.data) != 0)
    return false;
  show("parsing ", nanoseconds_each(parse_ours, ours), nanoseconds_each(parse_libc, libc));
  for (size_t i = 0; i < ours->count; i++)
    if (ours->values[i] != libc->values[i])
      return false;
  return true;
}

int main(int count, char **arguments) {
  const size_t size = count > 1 ? strtoul(arguments[1], NULL, 10) : 2000000;
  if (size == 0) {
    fprintf(stderr, "usage: number_speed [COUNT], with a count above 0\n");
    return 2;
  }
  numbers ours = {size, calloc(size, sizeof(double))}, libc = {size, calloc(size, sizeof(double))};
  const bool agree = ours.values && libc.values && compare(&ours, &libc);
  if (!agree)
    fprintf(stderr, "the results differ, or memory ran out\n");
  ifit_text_free(&ours.text);
  ifit_text_free(&libc.text);
  free(ours.values);
  free(libc.values);
  return agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
