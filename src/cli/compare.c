#include "study.h"

static bool run(const arguments *given, ifit_error *error) {
  return run_study(ifit_compare, given, error);
}

const command compare_command = {
    .name = "compare",
    .usage = "INPUT... [--models NAME,...] [FLAGS]",
    .summary = "Fit several laws to the same data, and rank them",
    .least_inputs = 1,
    .most_inputs = ANY_NUMBER_OF_INPUTS,
    .run = run,
};
