/* Fits a law to a few impacts through the public API, and predicts another. */
#include <impactfit/impactfit.h>

#include <stdio.h>

static bool fit_and_predict(ifit_study *study, ifit_options *options, ifit_error *error) {
  /* Simulated: k = 10 kN/m and c = 20 N s/m on a mass of 500 g, plus noise. */
  static const double speed[] = {0.5, 1, 1.5, 2, 3, 4};
  static const double cor[] = {0.641, 0.636, 0.640, 0.637, 0.639, 0.638};
  static const double duration[] = {22.5, 22.4, 22.5, 22.3, 22.4, 22.5};
  static const char *const headers[] = {"speed (m/s)", "cor", "duration (ms)"};
  const double *const columns[] = {speed, cor, duration};

  if (!ifit_study_add_columns(study, "simulated bumper", 3, headers, columns, 6, NULL, error) ||
      !ifit_options_set(options, "model", "damper", error) ||
      !ifit_options_set(options, "mass", "500 g", error) ||
      !ifit_options_set(options, "fix", "k3=0", error))
    return false;
  ifit_result *result = ifit_fit(study, options, error);
  if (!result)
    return false;

  ifit_fitted k;
  ifit_result_parameter(result, "k", &k);
  printf("k = %.0f %s (%.0f to %.0f, %s)\n", k.value, k.unit, k.low, k.high, k.status);

  ifit_model *model = ifit_result_model(result, NULL, error);
  ifit_impact impact;
  const bool predicted = model && ifit_model_impacts(model, &(double){5}, 1, &impact, error);
  if (predicted)
    printf("at 5 m/s: cor %.3f, peak force %.0f N\n", impact.cor, impact.peak_force);
  ifit_model_free(model);
  ifit_result_free(result);
  return predicted;
}

int main(void) {
  ifit_error error = {IFIT_FAILED, "out of memory"};
  ifit_study *study = ifit_study_new();
  ifit_options *options = ifit_options_new();
  const bool done = study && options && fit_and_predict(study, options, &error);
  if (!done)
    fprintf(stderr, "%s\n", error.message);
  ifit_options_free(options);
  ifit_study_free(study);
  return done ? 0 : (int)error.status;
}
