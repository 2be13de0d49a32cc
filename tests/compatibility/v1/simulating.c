#include "program.h"

#include <impactfit/bounce.h>
#include <impactfit/law.h>
#include <impactfit/model.h>
#include <impactfit/shake.h>

/* It releases the model. */
static void check_damper(ifit_model *model) {
  ifit_impact impact;
  CHECK(model && ifit_model_impacts(model, &(double){2}, 1, &impact, &error));
  CHECK(impact.separated && impact.max_compression > 0 && impact.peak_force > 0);
  CHECK(near(impact.cor, DAMPER_COR, 1e-5) && near(impact.duration, DAMPER_DURATION, 1e-5));
  CHECK(near(ifit_model_parameter(model, "k"), 1e4, 1e-12));
  ifit_model_free(model);
}

void use_models(void) {
  CHECK(holds(ifit_describe_models(NULL, IFIT_TEXT, &error), "bw-maxwell"));
  check_damper(ifit_model_new(OPTIONS(DAMPER), &error));
  CHECK(holds(ifit_simulate(OPTIONS(DAMPER, "speed", "1,2"), IFIT_CSV, &error),
              "speed,status,cor,duration,max_compression,peak_force"));
  CHECK(holds(ifit_trace(OPTIONS(DAMPER, "speed", "1"), IFIT_CSV, &error),
              "time,compression,velocity,force"));
}

/* Its state repeats the compression. */
static double own_damper(void *context, const ifit_law_point *point) {
  (void)context;
  point->rates[0] = point->velocity;
  return point->parameters[0] * point->states[0] + point->parameters[1] * point->velocity;
}

void use_own_law(void) {
  const ifit_law_variable parameters[] = {{"k", "N/m", 0, 0}, {"c", "N s/m", 0, 0}};
  const ifit_law_variable state = {"y", "m", 0, 0};
  const ifit_law_definition definition = {
      sizeof definition, "own", own_damper, NULL, parameters, 2, &state, 1, true};
  ifit_own_law *law = ifit_own_law_new(&definition, &error);
  ifit_options *options = OPTIONS("model", "own", "set", "k=1e4,c=20", "mass", "1");
  CHECK(law && ifit_options_add_law(options, law, &error));
  check_damper(ifit_model_new(options, &error));
  ifit_own_law_free(law);
}

static void use_bounce(void) {
  ifit_bouncing *drops = ifit_bounce(
      OPTIONS(DAMPER, "height", "2 m", "until", "2 s", "sweep", "c=0,20", "out", "drops"), &error);
  ifit_bounce_contact first;
  CHECK(drops && ifit_bouncing_finished(drops) && ifit_bouncing_runs(drops) == 2);
  CHECK(ifit_bouncing_value(drops, 1, "c") == 20 && ifit_bouncing_contact(drops, 0, 0, &first));
  CHECK(near(first.touch_down, sqrt(4 / 9.81), 1e-9) && near(first.apex, 2, 1e-5));
  CHECK(holds(ifit_bouncing_format(drops, IFIT_CSV, &error), "c,contact,touch_down,lift_off,apex"));
  CHECK(holds(ifit_bouncing_trace(drops, IFIT_CSV, &error), "time,"));
  CHECK(ifit_bouncing_write(drops, ifit_bouncing_folder(drops), &error));
  CHECK(exists("drops/report.html"));
  ifit_bouncing_free(drops);
}

static void use_shake(void) {
  ifit_shaking *runs = ifit_shake(
      OPTIONS("cor", "0.8", "lambda", "10", "tau-corr", "1", "flights", "500", "out", "plate"),
      &error);
  CHECK(runs && ifit_shaking_finished(runs) && ifit_shaking_runs(runs) == 1);
  CHECK(ifit_shaking_value(runs, 0, "flights") == 500);
  CHECK(near(ifit_shaking_value(runs, 0, "speed_over_v_wb"), 1, 0.3));
  CHECK(holds(ifit_shaking_format(runs, IFIT_JSON, &error), "\"share_lower\""));
  CHECK(ifit_shaking_write(runs, ifit_shaking_folder(runs), &error) && exists("plate/report.html"));
  ifit_shaking_free(runs);
}

void use_bounce_and_shake(void) {
  use_bounce();
  use_shake();
}
