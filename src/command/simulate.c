/* `simulate`: a model from settings or from a fit, and its impacts as text. */
#include "io/simulation_json.h"
#include "io/simulation_settings.h"
#include "report/simulation.h"

static ifit_model *make_model(const ifit_result *result, const ifit_options *options,
                              ifit_error *error) {
  ifit_simulation simulation = {0};
  ifit_read_simulation_model(&simulation, result, options, error);
  ifit_result_free(simulation.source);
  return simulation.model;
}

ifit_model *ifit_model_new(const ifit_options *options, ifit_error *error) {
  return make_model(NULL, options, error);
}

ifit_model *ifit_result_model(const ifit_result *result, const ifit_options *options,
                              ifit_error *error) {
  return make_model(result, options, error);
}

static bool add_bands(const ifit_simulation *simulation, ifit_impact_table *table,
                      ifit_error *error) {
  if (simulation->bands == IFIT_BANDS_OFF)
    return true;
  ifit_model *model = simulation->model;
  ifit_spread *spread = IFIT_NEW(&model->arena, ifit_spread, 1);
  if (!spread)
    return ifit_no_memory(error);
  const bool as_fitted = simulation->fit && !simulation->changed;
  if (as_fitted && ifit_model_spread(model, simulation->fit, simulation->any_mass, spread))
    return ifit_add_bands(table, spread, &model->arena) || ifit_no_memory(error);
  if (simulation->bands == IFIT_BANDS_ON)
    return ifit_reject(error, "--bands: these need a law taken --from a result that has intervals, "
                              "and unchanged by --set; fit again without --uncertainty none");
  return true;
}

static bool write_impacts(const ifit_simulation *simulation, ifit_format format, ifit_text *text,
                          ifit_error *error) {
  ifit_model *model = simulation->model;
  const ifit_list speeds = simulation->speeds;
  ifit_impact_table table = {model, speeds, IFIT_NEW(&model->arena, ifit_impact, speeds.count)};
  if (!table.impacts)
    return ifit_no_memory(error);
  if (!ifit_model_impacts(model, speeds.values, speeds.count, table.impacts, error))
    return false;
  if (!add_bands(simulation, &table, error))
    return false;
  if (format == IFIT_JSON)
    ifit_write_impacts_json(&table, text);
  else
    ifit_write_impacts_csv(&table, text);
  return true;
}

static bool write_trace(const ifit_simulation *simulation, ifit_format format, ifit_text *text,
                        ifit_error *error) {
  const ifit_list speeds = simulation->speeds;
  if (speeds.count != 1)
    return ifit_reject(error, "--speed: a trace is of one impact, so give one speed, not %zu",
                       speeds.count);
  ifit_impact_trace *trace = ifit_model_trace(simulation->model, speeds.values[0], error);
  if (!trace)
    return false;
  if (format == IFIT_JSON)
    ifit_write_trace_json(simulation->model, trace, text);
  else
    ifit_write_trace_csv(trace, text);
  ifit_impact_trace_free(trace);
  return true;
}

typedef bool table_writer(const ifit_simulation *simulation, ifit_format format, ifit_text *text,
                          ifit_error *error);

static char *tabulate(const ifit_options *options, table_writer *write, ifit_format format,
                      ifit_error *error) {
  ifit_simulation simulation = {0};
  ifit_text text = {0};
  char *table = NULL;
  if (ifit_read_simulation(&simulation, options, error) && write(&simulation, format, &text, error))
    table = ifit_text_finish(&text, error);
  if (table && simulation.fit)
    ifit_warn_beyond_data(simulation.model, simulation.fit, simulation.speeds);
  ifit_text_free(&text);
  ifit_simulation_free(&simulation);
  return table;
}

char *ifit_simulate(const ifit_options *options, ifit_format format, ifit_error *error) {
  return tabulate(options, write_impacts, format, error);
}

char *ifit_trace(const ifit_options *options, ifit_format format, ifit_error *error) {
  return tabulate(options, write_trace, format, error);
}
