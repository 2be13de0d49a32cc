/* The library's side of the integrator benchmark. It has the baselines' arguments and prints what
 * they do, but computes all four outputs, and adds its CPU seconds as a last line.
 * Usage: impact_time MODEL B_b Gamma_b kappa sigma_b n p TOL < speeds */
#include <impactfit/impactfit.h>

#include <stdio.h>
#include <time.h>

enum { MOST_SPEEDS = 100000 };

int main(int argc, char **argv) {
  static double speeds[MOST_SPEEDS];
  static ifit_impact impacts[MOST_SPEEDS];
  if (argc != 9)
    return 2;
  size_t count = 0;
  while (count < MOST_SPEEDS && scanf("%lf", &speeds[count]) == 1)
    count++;
  char values[512];
  snprintf(values, sizeof values, "T_b=1,B_b=%s,Gamma_b=%s,kappa=%s,sigma_b=%s,n=%s,p=%s", argv[2],
           argv[3], argv[4], argv[5], argv[6], argv[7]);
  ifit_error error;
  ifit_options *options = ifit_options_new();
  const bool ready = ifit_options_set(options, "model", argv[1], &error) &&
                     ifit_options_set(options, "set", values, &error) &&
                     ifit_options_set(options, "tolerance", argv[8], &error) &&
                     ifit_options_set(options, "threads", "1", &error);
  ifit_model *model = ready ? ifit_model_new(options, &error) : NULL;
  const clock_t start = clock();
  const bool done = model && ifit_model_impacts(model, speeds, count, impacts, &error);
  const double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
  for (size_t i = 0; i < count && done; i++)
    printf("%.12g\n", impacts[i].cor);
  if (done)
    printf("%.6f\n", seconds);
  else
    fprintf(stderr, "%s\n", error.message);
  ifit_model_free(model);
  ifit_options_free(options);
  return !done;
}
