#include "study.h"

static bool run(const arguments *given, ifit_error *error) {
  return run_study(ifit_fit, given, error);
}

const command fit_command = {
    .name = "fit",
    .usage = "INPUT... [FLAGS]",
    .summary = "Fit one law to a study file, or jointly to data files",
    .least_inputs = 1,
    .most_inputs = ANY_NUMBER_OF_INPUTS,
    .run = run,
};
