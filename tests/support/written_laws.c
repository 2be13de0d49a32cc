#include "support/written_laws.h"

#include <string.h>

#define FORCE(name, formula)                                                                       \
  static double name(void *context, const ifit_law_point *at) {                                    \
    (void)context;                                                                                 \
    const double *q = at->parameters, x = at->compression, v = at->velocity;                       \
    return formula;                                                                                \
  }

// clang-format off
FORCE(spring_dashpot, q[0] * x + q[1] * v)
FORCE(hunt_crossley, pow(x, q[2]) * (q[0] + q[1] * v))
FORCE(kuwabara_kono, q[0] * pow(x, q[2]) + q[1] * pow(x, q[2] - 1) * v)
FORCE(tsuji, q[0] * pow(x, q[2]) + q[1] * pow(x, (q[2] - 1) / 2) * v)
// clang-format on

/* Past the dent's floor this gives 0, where the built-in law pulls. */
static double thornton(void *context, const ifit_law_point *at) {
  (void)context;
  const double k = at->parameters[0], yield = at->parameters[1], deepest = at->max_compression;
  if (deepest <= yield)
    return k * pow(at->compression, 1.5);
  const double most = k * sqrt(yield) * (1.5 * deepest - 0.5 * yield);
  return most * pow(fmax(0, 1 - (deepest - at->compression) * k * sqrt(deepest) / most), 1.5);
}

static double bw_shc(void *context, const ifit_law_point *at) {
  (void)context;
  enum { K, C, ALPHA, BETA, GAMMA, N, P };
  const double *q = at->parameters, z = at->states[0], v = at->velocity;
  const double x_p = pow(at->compression, q[P]), z_n = pow(fabs(z), q[N]);
  at->rates[0] = v * (1 - q[BETA] * copysign(z_n, z) * at->direction - q[GAMMA] * z_n);
  return q[K] * (q[ALPHA] * x_p + (1 - q[ALPHA]) * copysign(pow(fabs(z), q[P]), z)) +
         q[C] * x_p * v;
}

/* Linear loading, and a stiffer linear unloading that makes cor equal to e. */
static double walton_braun(void *context, const ifit_law_point *at) {
  (void)context;
  const double k = at->parameters[0], e = at->parameters[1], deepest = at->max_compression;
  return k * deepest - k / (e * e) * (deepest - at->compression);
}

#define LIST(...)                                                                                  \
  (const ifit_law_variable[]){__VA_ARGS__},                                                        \
      sizeof((const ifit_law_variable[]){__VA_ARGS__}) / sizeof(ifit_law_variable)
#define LAW(name, force, ...) sizeof(ifit_law_definition), name, force, NULL, LIST(__VA_ARGS__)
#define POWER_LAW(name, force, unit) LAW(name, force, {"k", "N/m^p"}, {"c", unit}, {"p", "", 1, 5})

const ifit_law_definition written_laws[WRITTEN_LAWS] = {
    {LAW("my-spring-dashpot", spring_dashpot, {"k", "N/m"}, {"c", "kg/s"})},
    {POWER_LAW("my-hunt-crossley", hunt_crossley, "N s/m^(p+1)")},
    {POWER_LAW("my-kuwabara-kono", kuwabara_kono, "N s/m^p")},
    {POWER_LAW("my-tsuji", tsuji, "N s/m^((p+1)/2)")},
    {LAW("my-thornton", thornton, {"k", "N/m^1.5"}, {"x_yield", "m"})},
    {LAW("my-bw-shc", bw_shc, {"k", "N/m^p"}, {"c", "N s/m^(p+1)"}, {"alpha", "", 0, 1},
         {"beta", "1/m^n"}, {"gamma", "1/m^n"}, {"n", "", 1, 5}, {"p", "", 1, 5}),
     LIST({"z", "m"})},
    {LAW("my-damper", spring_dashpot, {"k", "N/m"}, {"c", "N s/m"}), .pulls = true},
    {LAW("walton-braun", walton_braun, {"k", "N/m"}, {"e", NULL, 0.05, 1})},
};

ifit_own_law *own_law_of(const ifit_law_definition *definition) {
  ifit_error error;
  ifit_own_law *law = ifit_own_law_new(definition, &error);
  require(law, "%s", error.message);
  return law;
}

ifit_options *options_with(const ifit_own_law *law, const char *settings) {
  ifit_error error;
  ifit_options *options = ifit_options_new();
  require(!law || ifit_options_add_law(options, law, &error), "%s", error.message);
  for (const char *at = settings; *at; at += strspn(at, "; ")) {
    const int key = (int)strcspn(at, " "), whole = (int)strcspn(at, ";");
    require(ifit_options_set(options, format("%.*s", key, at),
                             format("%.*s", whole - key, at + key), &error),
            "%s", error.message);
    at += whole;
  }
  return options;
}
