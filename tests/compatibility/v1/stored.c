/* Results that impactfit 0.1 wrote, in every call that takes one. */
#include "program.h"

#include <impactfit/compare.h>
#include <impactfit/export.h>
#include <impactfit/suggest.h>

#include <string.h>

/* The stored law must still give the impact that it gave then. */
static void check_impact(const ifit_result *result, const ifit_options *loading, double cor,
                         double duration) {
  ifit_model *model = ifit_result_model(result, loading, &error);
  ifit_impact impact;
  CHECK(model && ifit_model_impacts(model, &(double){0.5}, 1, &impact, &error));
  CHECK(near(impact.cor, cor, 1e-5) && near(impact.duration, duration, 1e-5));
  ifit_model_free(model);
}

static void check_outputs(const char *name) {
  ifit_result *result = ifit_report(kept(name), OPTIONS("out", name), &error);
  CHECK(result && strcmp(ifit_result_folder(result), name) == 0 && exists(name));
  CHECK(holds(ifit_result_format(result, IFIT_TEXT, &error), "simulated data"));
  CHECK(holds(ifit_result_format(result, IFIT_JSON, &error), "\"impactfit-result\""));
  CHECK(holds(ifit_result_format(result, IFIT_CSV, &error), "measured,fitted,residual"));
  CHECK(holds(ifit_suggest(result, OPTIONS("count", "2"), IFIT_JSON, &error), "\"speed\""));
  CHECK(holds(ifit_export(result, OPTIONS("to", "python"), IFIT_TEXT, &error), "def "));
  ifit_result_free(result);
}

void use_stored_result(void) {
  ifit_result *result = ifit_result_read(kept("result.json"), &error);
  ifit_fitted p;
  CHECK(result && ifit_result_finished(result) && ifit_result_parameter(result, "p", &p));
  CHECK(near(p.value, 1.0859043, 1e-6) && near(p.low, 1.0775385, 1e-6) &&
        near(p.high, 1.0947316, 1e-6));
  CHECK(near(ifit_result_rmse(result, 0, "cor"), 0.0017489761, 1e-6));
  check_impact(result, OPTIONS("incline", "2 deg"), 0.82866125, 0.15341479);
  ifit_result_free(result);
  check_outputs("result.json");
}

void use_stored_comparison(void) {
  ifit_result *result = ifit_result_read(kept("comparison.json"), &error);
  ifit_ranked first, second;
  CHECK(result && ifit_result_ranked(result, 0, &first) && ifit_result_ranked(result, 1, &second));
  CHECK(strcmp(first.model, "damper") == 0 && strcmp(second.label, "hunt-crossley") == 0);
  CHECK(first.free_parameters == 3 && !second.tied && first.cv_error < second.cv_error);
  CHECK(near(first.aicc, 91.918003, 1e-6) && near(first.bic, 95.458068, 1e-6));
  check_impact(result, NULL, 0.58571401, 0.071125923);
  ifit_result_free(result);
  check_outputs("comparison.json");
}
