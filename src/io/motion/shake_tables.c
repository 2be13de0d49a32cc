/* One list of a run's fields serves the JSON, the CSV and ifit_shaking_value. */
#include "io/motion/shake_tables.h"

#include "core/number.h"
#include "io/motion/document.h"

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

static field_list fields_of(const ifit_shake_run *run) {
  static const char *const endings[] = {[IFIT_SHAKE_ALL_FLOWN] = "flights",
                                        [IFIT_SHAKE_OUT_OF_TIME] = "time-limit",
                                        [IFIT_SHAKE_INTERRUPTED] = "interrupted"};
  const ifit_shake_summary s = ifit_summarise_shake(run);
  field_list fields = {{
      {"cor", s.cor},
      {"tau_corr", s.tau_corr},
      {"lambda", s.lambda},
      {"alpha", s.alpha},
      {"alpha_measured", s.alpha_measured},
      {"v_wb", s.v_wb},
      {"t_wb", s.t_wb},
      {"control", s.control},
      {"regime", NAN, s.regime},
      {"flights", s.flights},
      {"flights_kept", s.flights_kept},
      {"take_offs", s.take_offs},
      {"time", s.time},
      {"ended", NAN, endings[run->ending]},
      {"speed_over_v_wb", s.speed_over_v_wb.value},
      {"speed_over_v_wb_se", s.speed_over_v_wb.error},
      {"flight_over_t_wb", s.flight_over_t_wb.value},
      {"flight_over_t_wb_se", s.flight_over_t_wb.error},
      {"share_lower", s.share_lower.value},
      {"share_lower_se", s.share_lower.error},
      /* Without a real shaker, the list ends here. */
      {run->frequency > 0 ? "frequency" : NULL, s.frequency},
      {"bandwidth", s.bandwidth},
      {"rms_height", s.rms_height},
      {"rms_speed", s.rms_speed},
      {"rms_acceleration", s.rms_acceleration},
      {"mean_speed", s.mean_speed.value},
      {"mean_speed_se", s.mean_speed.error},
      {"mean_flight", s.mean_flight.value},
      {"mean_flight_se", s.mean_flight.error},
  }};
  /* Last, so that the other columns keep their places. */
  field *end = fields.items;
  while (end->key)
    end++;
  end[0] = (field){"sticking", NAN, ifit_sticking_names[run->sticking]};
  end[1] = (field){NULL};
  return fields;
}

double ifit_shaking_value(const ifit_shaking *shaking, size_t run, const char *key) {
  if (run >= shaking->count)
    return NAN;
  const field_list fields = fields_of(&shaking->runs[run]);
  for (const field *f = fields.items; f->key; f++)
    if (strcmp(f->key, key) == 0)
      return f->value;
  return NAN;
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
void ifit_write_shake_json(ifit_text *text, const ifit_shaking *shaking) {
  json_t *own = shaking->count == 1 ? run_json(shaking->runs) : json_object(), *runs = json_array();
  for (size_t i = 0; i < shaking->count; i++)
    text->failed |= json_array_append_new(runs, run_json(&shaking->runs[i])) != 0;
  text->failed |= json_object_set_new(own, "seed", json_integer((json_int_t)shaking->seed)) != 0;
  text->failed |=
      json_object_set_new(own, "sticking",
                          json_string(ifit_sticking_names[shaking->runs->sticking])) != 0;
  text->failed |= json_object_set_new(own, "runs", runs) != 0;
  ifit_write_motion_json(text, &shaking->common, "impactfit-shake", own);
}

static void write_row(ifit_text *text, const ifit_shake_run *run) {
  const field_list fields = fields_of(run);
  for (const field *f = fields.items; f->key; f++) {
    if (f->word)
      ifit_text_add(text, f->word);
    else if (!isnan(f->value))
      ifit_text_number(text, f->value);
    ifit_text_add(text, f[1].key ? "," : "\n");
  }
}

void ifit_write_shake_csv(ifit_text *text, const ifit_shaking *shaking) {
  /* The first run is planned, and so gives the columns, even if it never began. */
  const field_list columns = fields_of(shaking->runs);
  for (const field *f = columns.items; f->key; f++)
    ifit_text_printf(text, "%s%s", f->key, f[1].key ? "," : "\n");
  for (size_t i = 0; i < shaking->count; i++)
    write_row(text, &shaking->runs[i]);
}
