#include "experiment/expectations.h"

#include "core/error.h"

#include <string.h>

static const struct {
  const char *kind;
  ifit_expectation expectation;
} kinds[] = {
    {"impacts", {.row_per_impact = true}},
    {"loop", {.length = IFIT_LENGTH_IS_DISPLACEMENT}},
    {"cycle", {.length = IFIT_LENGTH_IS_DISPLACEMENT}},
    {"pulse", {.time_first = true, .signal = IFIT_SIGNAL_IS_FORCE}},
    {"track",
     {.length = IFIT_LENGTH_IS_POSITION, .time_first = true, .signal = IFIT_SIGNAL_IS_POSITION}},
    {"bounce-times", {.time_first = true, .time_alone = true}},
};

const ifit_expectation *ifit_expectation_of(const char *kind) {
  static const ifit_expectation nothing = {0};
  for (size_t i = 0; i < IFIT_COUNT(kinds); i++)
    if (strcmp(kind, kinds[i].kind) == 0)
      return &kinds[i].expectation;
  return &nothing;
}

const ifit_expectation *ifit_expectation_with_onset(void) {
  return ifit_expectation_of("pulse");
}
