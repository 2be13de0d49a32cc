/* The tables that `simulate` prints. */
#include "command/simulate/json_stored_law.h"
#include "command/simulate/simulation.h"
#include "core/escape.h"
#include "core/number.h"
#include "io/json.h"
#include "result/json_result.h"

#include <math.h>

/* An open end is an empty cell. */
static void add_csv_band(ifit_text *text, const ifit_impact_band *band) {
  for (int i = 0; i < 2 * IFIT_OUTPUT_COUNT; i++) {
    const double end = i % 2 ? band->of[i / 2].high : band->of[i / 2].low;
    ifit_text_append(text, ",", 1);
    if (isfinite(end))
      ifit_text_number(text, end);
  }
}

static void add_csv_row(ifit_text *text, double speed, const ifit_impact *impact,
                        const ifit_impact_band *band) {
  const double values[] = {impact->cor, impact->duration, impact->max_compression,
                           impact->peak_force};
  ifit_text_number(text, speed);
  ifit_text_add(text, impact->separated ? ",separated" : ",no-separation,,,,");
  for (size_t i = 0; i < IFIT_COUNT(values) && impact->separated; i++) {
    ifit_text_append(text, ",", 1);
    ifit_text_number(text, values[i]);
  }
  if (band)
    add_csv_band(text, band);
  ifit_text_append(text, "\n", 1);
}

/* Printing is a tenth of the work, so it is shared between threads too. */
static void add_csv_rows(ifit_text *text, ifit_list speeds, const ifit_impact *impacts,
                         const ifit_impact_band *bands, int threads) {
  enum { BLOCK = 2048 };
#pragma omp parallel for ordered schedule(static, 1) num_threads(threads) if (speeds.count > BLOCK)
  for (size_t first = 0; first < speeds.count; first += BLOCK) {
    ifit_text block = {0};
    for (size_t i = first; i < first + BLOCK && i < speeds.count; i++)
      add_csv_row(&block, speeds.values[i], &impacts[i], bands ? &bands[i] : NULL);
#pragma omp ordered
    {
      ifit_text_append(text, ifit_text_view(&block), block.failed ? 0 : block.length);
      text->failed |= block.failed;
    }
    ifit_text_free(&block);
  }
}

static json_t *json_band(const ifit_impact_band *band) {
  json_t *json = band ? json_object() : NULL;
  for (ifit_output output = 0; band && output < IFIT_OUTPUT_COUNT; output++)
    json_object_set_new(
        json, ifit_output_name(output),
        ifit_json_numbers((const double[]){band->of[output].low, band->of[output].high}, 2));
  return json;
}

static json_t *json_row(double speed, const ifit_impact *impact, const ifit_impact_band *band) {
  return json_pack("{sf ss so so so so so*}", "speed", speed, "status",
                   impact->separated ? "separated" : "no-separation", "cor",
                   ifit_json_number(impact->cor), "duration", ifit_json_number(impact->duration),
                   "max_compression", ifit_json_number(impact->max_compression), "peak_force",
                   ifit_json_number(impact->peak_force), "band", json_band(band));
}

static json_t *json_parameters(const ifit_contact *contact, ifit_form form) {
  json_t *values = json_object();
  for (int slot = 0; slot < contact->law->parameter_count; slot++) {
    const ifit_parameter *parameter = &contact->law->parameters[slot];
    json_object_set_new(values, form == IFIT_BASE ? parameter->base : parameter->physical,
                        ifit_json_number(ifit_contact_value(contact, slot, form)));
  }
  if (form == IFIT_PHYSICAL && contact->gauge != 1)
    json_object_set_new(values, contact->law->gauge, json_real(contact->gauge));
  return values;
}

void ifit_write_with_law(ifit_text *text, const ifit_model *model, const char *key,
                         json_t *content) {
  const ifit_contact *contact = &model->contact;
  json_t *json = json_pack("{ss sf so so so}", "model", contact->law->name, "mass", contact->mass,
                           "parameters", json_parameters(contact, IFIT_PHYSICAL), "base",
                           json_parameters(contact, IFIT_BASE), key, content);
  ifit_text_json(text, json);
  json_decref(json);
}

static bool write_impacts(const ifit_simulation *simulation, ifit_format format, ifit_text *text,
                          ifit_error *error) {
  ifit_model *model = simulation->model;
  const ifit_list speeds = simulation->speeds;
  const ifit_impact_band *bands = NULL;
  ifit_impact *impacts = IFIT_NEW(&model->arena, ifit_impact, speeds.count);
  if (!impacts)
    return ifit_no_memory(error);
  if (!ifit_model_impacts(model, speeds.values, speeds.count, impacts, error) ||
      !ifit_forecast_bands(simulation, impacts, &bands, error))
    return false;
  if (format != IFIT_JSON) {
    ifit_text_add(text, "speed,status,cor,duration,max_compression,peak_force");
    for (ifit_output output = 0; bands && output < IFIT_OUTPUT_COUNT; output++)
      ifit_text_printf(text, ",%s_low,%s_high", ifit_output_name(output), ifit_output_name(output));
    ifit_text_add(text, "\n");
    add_csv_rows(text, speeds, impacts, bands, model->threads);
    return true;
  }
  json_t *rows = json_array();
  for (size_t i = 0; i < speeds.count; i++)
    text->failed |= json_array_append_new(rows, json_row(speeds.values[i], &impacts[i],
                                                         bands ? &bands[i] : NULL)) != 0;
  ifit_write_with_law(text, model, "impacts", rows);
  return true;
}

typedef bool table_writer(const ifit_simulation *simulation, ifit_format format, ifit_text *text,
                          ifit_error *error);

static char *tabulate(const ifit_options *options, table_writer *write, ifit_format format,
                      ifit_error *error) {
  if (!ifit_options_check_uses(options, IFIT_FOR_SIMULATION, "a simulation", error))
    return NULL;
  const ifit_setting *from = ifit_options_get(options, "from");
  json_t *result = from ? ifit_result_load(from->value, error) : NULL;
  ifit_simulation simulation = {
      .options = options,
      .fit = result ? ifit_pick_fit_json(result, from->value, options, error) : NULL};
  if (simulation.fit || !from)
    simulation.model =
        ifit_stored_model_json(result, simulation.fit, from ? from->value : "", options, error);
  ifit_text text = {0};
  char *table = simulation.model &&
                        ifit_model_speeds(simulation.model, options, &simulation.speeds, error) &&
                        write(&simulation, format, &text, error)
                    ? ifit_text_finish(&text, error)
                    : NULL;
  if (table)
    ifit_forecast_warn(&simulation);
  ifit_text_free(&text);
  ifit_model_free(simulation.model);
  json_decref(result);
  return table;
}

char *ifit_simulate(const ifit_options *options, ifit_format format, ifit_error *error) {
  return tabulate(options, write_impacts, format, error);
}

char *ifit_trace(const ifit_options *options, ifit_format format, ifit_error *error) {
  return tabulate(options, ifit_write_trace, format, error);
}
