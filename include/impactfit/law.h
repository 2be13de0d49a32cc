/* A contact law of your own. */
#ifndef IMPACTFIT_LAW_H
#define IMPACTFIT_LAW_H

#include <impactfit/base.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Where a law is evaluated, in SI. Later releases may add members at the end. */
typedef struct {
  double compression; /* never below 0 */
  double velocity;    /* of the compression */
  double direction;   /* 1 on loading, -1 on unloading; smoother to use than the velocity's sign */
  double max_compression;            /* so far */
  const double *parameters, *states; /* in the order of the definition */
  double *rates;                     /* out: the states' derivatives in time, which start as 0 */
} ifit_law_point;

/* Returns the force, or NaN where the law does not hold. Several threads call it at once, for many
 * impacts and in no order of time, so it must keep nothing between calls. */
typedef double ifit_law_force(void *context, const ifit_law_point *point);

/* A parameter or an internal state. `unit` is SI, and may end in a power of metres that another
 * parameter gives: "N/m^p", "N s/m^(p+1)", "N s/m^((p+1)/2)". NULL or "" is a pure number, and only
 * such a parameter takes a range, `low` to `high`. With both 0, a parameter is 0 or more. */
typedef struct {
  const char *name, *unit;
  double low, high;
} ifit_law_variable;

/* The first of up to 8 parameters is the stiffness, in N/m^a: times the compression to that power,
 * it should be about the force. Up to 2 internal states start at 0. */
typedef struct {
  size_t size; /* sizeof(ifit_law_definition), so that later releases can add members */
  const char *name;
  ifit_law_force *force;
  void *context;
  const ifit_law_variable *parameters;
  size_t parameter_count;
  const ifit_law_variable *states;
  size_t state_count;
  bool pulls; /* the contact ends when the compression returns to 0, not when the force does */
} ifit_law_definition;

/* A checked copy of a definition. */
typedef struct ifit_own_law ifit_own_law;

/* Checks and copies a definition. Its context must last as long as the law. */
ifit_own_law *ifit_own_law_new(const ifit_law_definition *definition, ifit_error *error);

/* Lets calls that take these options use the law by its name, as they do a built-in one. */
bool ifit_options_add_law(ifit_options *options, const ifit_own_law *law, ifit_error *error);

/* Releases a law, after the last use of any options or model that has it. NULL is allowed. */
void ifit_own_law_free(ifit_own_law *law);

#ifdef __cplusplus
}
#endif
#endif
