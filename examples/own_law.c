/* Defines a contact law, fits it to a few impacts, and predicts another.
 *
 * The law is a standard linear solid: a spring k, beside a spring k2 in series with a dashpot. Its
 * internal state is the force in that second arm, which relaxes in the time tau. */
#include <impactfit/impactfit.h>
#include <impactfit/law.h>

#include <stdio.h>

enum { K, K2, TAU };

static double solid_force(void *context, const ifit_law_point *at) {
  (void)context;
  const double *q = at->parameters, arm = at->states[0];
  at->rates[0] = q[K2] * at->velocity - arm / q[TAU];
  return q[K] * at->compression + arm;
}

static ifit_own_law *define_solid(ifit_error *error) {
  const ifit_law_variable parameters[] = {{"k", "N/m"}, {"k2", "N/m"}, {"tau", "s"}};
  const ifit_law_variable arm = {"arm", "N"};
  const ifit_law_definition definition = {.size = sizeof definition,
                                          .name = "linear-solid",
                                          .force = solid_force,
                                          .parameters = parameters,
                                          .parameter_count = 3,
                                          .states = &arm,
                                          .state_count = 1};
  return ifit_own_law_new(&definition, error);
}

static ifit_result *fit(const ifit_own_law *law, ifit_error *error) {
  /* Simulated: k = 10 kN/m, k2 = 20 kN/m and tau = 2 ms, plus noise. */
  static const double speed[] = {1, 1, 1, 1, 1};
  static const double mass[] = {0.02, 0.05, 0.2, 0.5, 2};
  static const double cor[] = {0.702, 0.611, 0.525, 0.559, 0.692};
  static const double duration[] = {2.63, 4.30, 9.83, 17.70, 40.08};
  static const char *const headers[] = {"speed (m/s)", "mass (kg)", "cor", "duration (ms)"};
  const double *const columns[] = {speed, mass, cor, duration};

  ifit_study *study = ifit_study_new();
  ifit_options *options = ifit_options_new();
  const bool ready =
      study && options && ifit_options_add_law(options, law, error) &&
      ifit_options_set(options, "model", "linear-solid", error) &&
      ifit_study_add_columns(study, "simulated pad", 4, headers, columns, 5, NULL, error);
  ifit_result *result = ready ? ifit_fit(study, options, error) : NULL;
  ifit_options_free(options);
  ifit_study_free(study);
  return result;
}

static void print_parameters(const ifit_result *result) {
  static const char *const names[] = {"k", "k2", "tau"};
  ifit_fitted fitted;
  for (int i = 0; i < 3; i++)
    if (ifit_result_parameter(result, names[i], &fitted))
      printf("%s = %.3g %s (%s)\n", names[i], fitted.value, fitted.unit, fitted.status);
}

/* A result holds only the law's name, so the options bring the law again. */
static bool predict(const ifit_own_law *law, const ifit_result *result, ifit_error *error) {
  ifit_options *options = ifit_options_new();
  const bool ready = options && ifit_options_add_law(options, law, error) &&
                     ifit_options_set(options, "mass", "1 kg", error);
  ifit_model *model = ready ? ifit_result_model(result, options, error) : NULL;
  ifit_impact impact;
  const bool predicted = model && ifit_model_impacts(model, &(double){2}, 1, &impact, error);
  if (predicted)
    printf("1 kg at 2 m/s: cor %.2f, peak force %.0f N\n", impact.cor, impact.peak_force);
  ifit_model_free(model);
  ifit_options_free(options);
  return predicted;
}

int main(void) {
  ifit_error error = {IFIT_FAILED, "out of memory"};
  ifit_own_law *law = define_solid(&error);
  ifit_result *result = law ? fit(law, &error) : NULL;
  if (result)
    print_parameters(result);
  const bool done = result && predict(law, result, &error);
  if (!done)
    fprintf(stderr, "%s\n", error.message);
  ifit_result_free(result);
  ifit_own_law_free(law);
  return done ? 0 : (int)error.status;
}
