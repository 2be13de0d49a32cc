/* A law of the program's own, in the calls and with the members that ../v1/ leaves out. */
#include "program.h"

#include <impactfit/bounce.h>
#include <impactfit/compare.h>
#include <impactfit/law.h>

#include <math.h>
#include <string.h>

/* The damper of the data, with an exponent that is 1 there. `context` scales the damping. */
static double own_damper(void *context, const ifit_law_point *point) {
  const double *q = point->parameters;
  return q[0] * pow(point->compression, q[2]) + *(const double *)context * q[1] * point->velocity;
}

/* Walton and Braun: it unloads along a line four times as steep, so cor = sqrt(1/4). */
static double bilinear(void *context, const ifit_law_point *point) {
  (void)context;
  const double k = point->parameters[0], deepest = point->max_compression;
  if (point->direction > 0)
    return k * point->compression;
  return k * deepest - 4 * k * (deepest - point->compression);
}

static void fit_and_compare(void) {
  const ifit_law_variable parameters[] = {{"k", "N/m^p"}, {"c", "N s/m"}, {"p", "", 0.5, 2}};
  double half = 0.5;
  const ifit_law_definition definition = {.size = sizeof definition,
                                          .name = "own",
                                          .force = own_damper,
                                          .context = &half,
                                          .parameters = parameters,
                                          .parameter_count = 3,
                                          .pulls = true};
  ifit_own_law *law = ifit_own_law_new(&definition, &error);
  ifit_study *study = ifit_study_new();
  CHECK(law && study &&
        ifit_study_add_file(study, "data/impacts.csv", OPTIONS("mass", "1"), &error));
  ifit_options *options = OPTIONS("models", "own,hunt-crossley", "uncertainty", "linear");
  CHECK(ifit_options_add_law(options, law, &error));
  ifit_result *result = ifit_compare(study, options, &error);
  ifit_ranked first;
  ifit_fitted c, p;
  CHECK(result && ifit_result_ranked(result, 0, &first) && strcmp(first.model, "own") == 0);
  CHECK(ifit_result_parameter(result, "c", &c) && near(c.value, 40, 0.03));
  CHECK(ifit_result_parameter(result, "p", &p) && near(p.value, 1, 0.03));
  CHECK(ifit_result_write(result, "own", &error));
  ifit_result_free(result);
  ifit_study_free(study);

  options = OPTIONS("from", "own/result.json", "height", "1 m", "contacts", "2");
  CHECK(ifit_options_add_law(options, law, &error));
  ifit_bouncing *drop = ifit_bounce(options, &error);
  ifit_bounce_contact contact;
  CHECK(drop && ifit_bouncing_contact(drop, 0, 0, &contact) && near(contact.apex, 0.52, 0.05));
  ifit_bouncing_free(drop);
  ifit_own_law_free(law);
}

static void simulate_unloading(void) {
  const ifit_law_variable stiffness = {"k", "N/m"};
  const ifit_law_definition definition = {.size = sizeof definition,
                                          .name = "bilinear",
                                          .force = bilinear,
                                          .parameters = &stiffness,
                                          .parameter_count = 1};
  ifit_own_law *law = ifit_own_law_new(&definition, &error);
  ifit_options *options = OPTIONS("model", "bilinear", "set", "k=1e4", "mass", "1");
  CHECK(law && ifit_options_add_law(options, law, &error));
  ifit_model *model = ifit_model_new(options, &error);
  ifit_impact impact;
  CHECK(model && ifit_model_impacts(model, &(double){1}, 1, &impact, &error));
  CHECK(near(impact.cor, 0.5, 1e-4) && near(impact.max_compression, 0.01, 1e-4) &&
        near(impact.peak_force, 100, 1e-4));
  ifit_model_free(model);
  ifit_own_law_free(law);
}

void use_own_law_in_every_way(void) {
  subject = "a law of its own";
  fit_and_compare();
  simulate_unloading();
}
