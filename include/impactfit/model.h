/* Simulating impacts. */
#ifndef IMPACTFIT_MODEL_H
#define IMPACTFIT_MODEL_H

#include <impactfit/base.h>

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A contact law with its parameters, the bodies and their loading. */
typedef struct ifit_model ifit_model;

/* The outcome of one impact. Where the bodies stay together, the four numbers are NaN. */
typedef struct {
  bool separated;
  double cor, duration, max_compression, peak_force;
} ifit_impact;

/* Describes the laws, as IFIT_TEXT or IFIT_JSON. `name` picks one, and NULL all. */
char *ifit_describe_models(const char *name, ifit_format format, ifit_error *error);

/* The same with the options of `models`: "law" reads a user's law, and "to" = "yaml" gives one law
 * as a file for that option. */
char *ifit_describe_laws(const char *name, const ifit_options *options, ifit_format format,
                         ifit_error *error);

/* Builds a model from the options of `simulate`: "model" and "set", or "from"; "mass" and so on. */
ifit_model *ifit_model_new(const ifit_options *options, ifit_error *error);

/* A physical or base parameter by name, or NaN if the law has no such parameter. */
double ifit_model_parameter(const ifit_model *model, const char *name);

/* Simulates one impact at each of `count` speeds. Several threads may share a model. */
bool ifit_model_impacts(const ifit_model *model, const double *speeds, size_t count,
                        ifit_impact *impacts, ifit_error *error);

/* Releases a model. NULL is allowed. */
void ifit_model_free(ifit_model *model);

/* What `simulate` prints for these options, "speed" among them: IFIT_CSV or IFIT_JSON. */
char *ifit_simulate(const ifit_options *options, ifit_format format, ifit_error *error);

/* Writes the same to a stream, without holding it in memory. Nothing is written until every impact
 * has been simulated. */
bool ifit_simulate_to(FILE *stream, const ifit_options *options, ifit_format format,
                      ifit_error *error);

/* What `simulate --trace` prints: the course of the impact at one speed. */
char *ifit_trace(const ifit_options *options, ifit_format format, ifit_error *error);

#ifdef __cplusplus
}
#endif
#endif
