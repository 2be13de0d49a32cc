/* The numbers of `shake`'s runs. One list of them serves the JSON, the CSV and looking up. */
#include "command/shake/shaking.h"

#include "core/escape.h"
#include "core/number.h"
#include "io/json.h"

#include <math.h>
#include <string.h>

enum { MOST_FIELDS = 32 };

typedef struct {
  const char *key;
  double value;
  const char *word; /* stands in place of the value, if not NULL */
} field;

typedef struct {
  field items[MOST_FIELDS]; /* up to one without a key */
} field_list;

const char *ifit_shake_regime(const ifit_shake_run *run) {
  return run->control > IFIT_MEMORYLESS_ABOVE ? "I"
         : run->control >= IFIT_CHATTER_BELOW ? "II"
                                              : "III";
}

static field_list fields_of(const ifit_shake_run *run) {
  static const char *const endings[] = {[IFIT_SHAKE_ALL_FLOWN] = "flights",
                                        [IFIT_SHAKE_OUT_OF_TIME] = "time-limit",
                                        [IFIT_SHAKE_INTERRUPTED] = "interrupted"};
  const ifit_plate_state sigma = ifit_plate_sigma(run->tau_corr);
  const double *mean = run->statistics.mean, *error = run->statistics.error;
  const double v_wb = run->reference.mean, t_wb = 2 * run->lambda * v_wb;
  const double per_speed = 1 / (sigma.speed * v_wb), per_flight = sigma.speed / t_wb;
  const double seconds = ifit_shake_time_unit(run), sigma_w = ifit_shake_speed_unit(run);
  return (field_list){{
      {"cor", run->cor},
      {"tau_corr", run->tau_corr},
      {"lambda", run->lambda},
      {"alpha", ifit_plate_alpha(sigma)},
      {"alpha_measured", run->alpha_measured},
      {"v_wb", v_wb},
      {"t_wb", t_wb},
      {"control", run->control},
      {"regime", NAN, ifit_shake_regime(run)},
      {"flights", run->flights},
      {"flights_kept", run->statistics.flights},
      {"take_offs", (double)run->ball.take_offs},
      {"time", run->ball.steps * IFIT_PLATE_STEP * seconds},
      {"ended", NAN, endings[run->ending]},
      {"speed_over_v_wb", mean[IFIT_MEAN_SPEED] * per_speed},
      {"speed_over_v_wb_se", error[IFIT_MEAN_SPEED] * per_speed},
      {"flight_over_t_wb", mean[IFIT_MEAN_DURATION] * per_flight},
      {"flight_over_t_wb_se", error[IFIT_MEAN_DURATION] * per_flight},
      {"share_lower", mean[IFIT_SHARE_LOWER]},
      {"share_lower_se", error[IFIT_SHARE_LOWER]},
      /* Without a real shaker, the list ends here. */
      {run->frequency > 0 ? "frequency" : NULL, run->frequency},
      {"bandwidth", run->bandwidth},
      {"rms_height", run->rms_height},
      {"rms_speed", sigma_w},
      {"rms_acceleration", run->rms_height * sigma.acceleration / (seconds * seconds)},
      {"mean_speed", mean[IFIT_MEAN_SPEED] * sigma_w / sigma.speed},
      {"mean_speed_se", error[IFIT_MEAN_SPEED] * sigma_w / sigma.speed},
      {"mean_flight", mean[IFIT_MEAN_DURATION] * seconds},
      {"mean_flight_se", error[IFIT_MEAN_DURATION] * seconds},
  }};
}

double ifit_shake_value(const ifit_shake_run *run, const char *key) {
  const field_list fields = fields_of(run);
  for (const field *f = fields.items; f->key; f++)
    if (strcmp(f->key, key) == 0)
      return f->value;
  return NAN;
}

double ifit_shaking_value(const ifit_shaking *shaking, size_t run, const char *key) {
  return run < shaking->count ? ifit_shake_value(&shaking->runs[run], key) : NAN;
}

static json_t *run_json(const ifit_shake_run *run) {
  const field_list fields = fields_of(run);
  json_t *json = json_object();
  for (const field *f = fields.items; f->key; f++)
    if (json_object_set_new(json, f->key,
                            f->word ? json_string(f->word) : ifit_json_number(f->value)) != 0) {
      json_decref(json);
      return NULL;
    }
  return json;
}

/* A single run's keys stand at the top as well. */
static void write_json(ifit_text *text, const ifit_shaking *shaking) {
  json_t *own = shaking->count == 1 ? run_json(shaking->runs) : json_object(), *runs = json_array();
  for (size_t i = 0; i < shaking->count; i++)
    text->failed |= json_array_append_new(runs, run_json(&shaking->runs[i])) != 0;
  text->failed |= json_object_set_new(own, "seed", json_integer((json_int_t)shaking->seed)) != 0;
  text->failed |= json_object_set_new(own, "runs", runs) != 0;
  ifit_prediction_write(text, &shaking->common, "impactfit-shake", own);
}

static void write_row(ifit_text *text, const ifit_shake_run *run, bool of_keys) {
  const field_list fields = fields_of(run);
  for (const field *f = fields.items; f->key; f++) {
    if (of_keys || f->word)
      ifit_text_add(text, of_keys ? f->key : f->word);
    else if (!isnan(f->value))
      ifit_text_number(text, f->value);
    ifit_text_add(text, f[1].key ? "," : "\n");
  }
}

void ifit_write_shakes(ifit_text *text, const ifit_shaking *shaking, ifit_format format) {
  if (format == IFIT_JSON) {
    write_json(text, shaking);
    return;
  }
  write_row(text, shaking->runs, true);
  for (size_t i = 0; i < shaking->count; i++)
    write_row(text, &shaking->runs[i], false);
}

char *ifit_shaking_format(const ifit_shaking *shaking, ifit_format format, ifit_error *error) {
  ifit_text text = {0};
  ifit_write_shakes(&text, shaking, format);
  return ifit_text_finish(&text, error);
}
