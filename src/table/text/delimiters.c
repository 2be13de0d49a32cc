#include "table/text/delimiters.h"

#include <string.h>

const char ifit_delimiters[] = {'\t', ';', '|', ',', IFIT_SPACES, IFIT_NO_DELIMITER};
const char *const ifit_delimiter_names[] = {"tab",   "semicolon", "bar", "comma",
                                            "space", "none",      NULL};

int ifit_delimiter_index(char delimiter) {
  const char *found = memchr(ifit_delimiters, delimiter, sizeof ifit_delimiters);
  return found ? (int)(found - ifit_delimiters) : -1;
}
