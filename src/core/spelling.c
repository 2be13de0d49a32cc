#include "core/spelling.h"

#include <string.h>
#include <strings.h>

enum { LONGEST = 64 };

static size_t least(size_t a, size_t b) {
  return a < b ? a : b;
}

/* Levenshtein distance between the first LONGEST bytes, ignoring case. */
static size_t edit_distance(const char *a, const char *b) {
  const size_t a_length = strnlen(a, LONGEST), b_length = strnlen(b, LONGEST);
  size_t row[LONGEST + 1] = {0};
  for (size_t j = 0; j <= b_length; j++)
    row[j] = j;
  for (size_t i = 1; i <= a_length; i++) {
    size_t diagonal = row[0];
    row[0] = i;
    for (size_t j = 1; j <= b_length; j++) {
      const size_t replaced = diagonal + (strncasecmp(a + i - 1, b + j - 1, 1) != 0);
      diagonal = row[j];
      row[j] = least(replaced, least(row[j], row[j - 1]) + 1);
    }
  }
  return row[b_length];
}

void ifit_spelling_offer(ifit_spelling *spelling, const char *known) {
  const size_t distance = edit_distance(spelling->typed, known);
  if (!spelling->nearest || distance < spelling->distance) {
    spelling->nearest = known;
    spelling->distance = distance;
  }
}
