/* `simulate`: a model from settings or from a fit, and its impacts as text or as arrays. */
#include "io/model_settings.h"
#include "io/simulation_json.h"
#include "io/simulation_settings.h"
#include "report/simulation.h"
#include "result/edits.h"
#include "result/evidence.h"
#include "result/model_impacts.h"
#include "result/validity.h"
#include "result/views.h"

#include <errno.h>
#include <impactfit/predict.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static ifit_model *make_model(const ifit_result *result, const ifit_options *options,
                              ifit_error *error) {
  ifit_simulation simulation = {0};
  ifit_read_simulation_model(&simulation, result, options, error);
  ifit_model *model = simulation.model;
  simulation.model = NULL;
  ifit_simulation_free(&simulation);
  return model;
}

ifit_model *ifit_model_new(const ifit_options *options, ifit_error *error) {
  return make_model(NULL, options, error);
}

ifit_model *ifit_result_model(const ifit_result *result, const ifit_options *options,
                              ifit_error *error) {
  return make_model(result, options, error);
}

/* One call of `simulate`. */
typedef struct {
  ifit_simulation simulation;
  const ifit_options *options;
  ifit_warnings warnings;
  ifit_band_source *sources; /* one for each law of the scope */
  ifit_band_scope scope;
  bool edited; /* one of those laws */
  ifit_progress progress;
} call;

/* False if the fit gives no band. */
static bool add_source(call *c, const ifit_fit_result *fit, const ifit_model *model) {
  const char *label = fit->place && *fit->place->label ? fit->place->label : fit->model;
  const char *edited = ifit_edited_parameter(fit, model->contact.law);
  c->edited |= edited != NULL;
  if (edited)
    ifit_warn(&c->warnings, "edited",
              "The result was edited: with the stored mass, %s of %s is not the value that was "
              "fitted. The data vouch only for that one, so there is no band. To hold a value, fit "
              "again with --fix.",
              edited, label);
  if (c->simulation.bands == IFIT_BANDS_FOR_NEW)
    c->sources[c->scope.count].scatter = IFIT_NEW(&c->simulation.arena, ifit_spread, 1);
  if (edited || c->simulation.arena.failed ||
      !ifit_band_source_init(&c->sources[c->scope.count], model, fit, c->simulation.any_mass))
    return false;
  c->scope.laws[c->scope.count++] = label;
  return true;
}

static void add_rival(call *c, const ifit_fit_result *fit) {
  ifit_error ignored;
  ifit_model *model = ifit_stored_model(fit, "", c->options, &ignored);
  if (!(model && add_source(c, fit, model)) && !c->edited)
    ifit_warn(&c->warnings, "law-failed",
              "The data do not reject %s, but the result holds too little of that law for the "
              "bands to span it.",
              fit->model);
  ifit_model_free(model);
}

/* The table's own law, and then each other of a comparison that the data cannot reject. */
static bool gather_sources(call *c) {
  const ifit_simulation *simulation = &c->simulation;
  if (simulation->changed || !add_source(c, simulation->fit, simulation->model))
    return false;
  for (size_t i = 1; simulation->spans_laws && !c->edited && i < simulation->result->fit_count; i++)
    if (ifit_is_plausible(&simulation->result->fits[i]))
      add_rival(c, &simulation->result->fits[i]);
  return !c->edited;
}

static bool tell_whose_bands(call *c, ifit_error *error) {
  const bool for_new = c->simulation.bands == IFIT_BANDS_FOR_NEW;
  if (for_new && !c->sources->scatter)
    return ifit_reject(error, "--bands new: the fit has no spread between specimens; give it "
                              "several with --group, and name what scatters with --vary");
  if (!ifit_specimens_scatter(&c->simulation.fit->specimens))
    return true;
  c->scope.specimen = for_new ? "new" : "typical";
  if (!for_new)
    ifit_warn(&c->warnings, "typical-specimen",
              "The bands are for the typical specimen. Those for a new one are wider: add --bands "
              "new.");
  return true;
}

static bool add_bands(call *c, ifit_impact_table *table, ifit_error *error) {
  const ifit_simulation *simulation = &c->simulation;
  ifit_arena *arena = &simulation->model->arena;
  if (simulation->fit && simulation->bands != IFIT_BANDS_OFF) {
    const size_t most = simulation->spans_laws ? simulation->result->fit_count : 1;
    c->sources = IFIT_NEW(arena, ifit_band_source, most);
    c->scope = (ifit_band_scope){simulation->fit->level, 0, IFIT_NEW(arena, const char *, most)};
    if (arena->failed)
      return ifit_no_memory(error);
    if (gather_sources(c)) {
      table->scope = &c->scope;
      return tell_whose_bands(c, error) &&
             (ifit_add_bands(table, c->sources, c->scope.count, arena) || ifit_no_memory(error));
    }
  }
  if (simulation->bands == IFIT_BANDS_OFF || simulation->bands == IFIT_BANDS_IF_KNOWN)
    return true;
  if (c->edited)
    return ifit_reject(error, "--bands: the result was edited after the fit, so it has none; to "
                              "hold a value, fit again with --fix");
  return ifit_reject(error,
                     "--bands: these need a law taken --from a result that has intervals, "
                     "and unchanged by --set or --specimen; fit again without --uncertainty none");
}

static void warn_beyond_data(call *c, const ifit_impact_table *table) {
  ifit_use use = {ifit_table_speeds(table), .mass = table->model->contact.mass};
  for (size_t i = 0; i < table->speeds.count; i++) {
    use.depth = fmax(use.depth, table->impacts[i].max_compression);
    use.force = fmax(use.force, table->impacts[i].peak_force);
  }
  ifit_warn_if_extrapolated(&c->warnings, c->simulation.fit, &use);
  ifit_warn_if_unmeasured(&c->warnings, c->simulation.fit, IFIT_EVERY_OUTPUT);
}

/* Fills in the table's impacts, and warns of what the fit's data do not show of them. */
static bool predict(call *c, ifit_impact_table *table, ifit_error *error) {
  ifit_model *model = c->simulation.model;
  const ifit_list speeds = c->simulation.speeds;
  *table = (ifit_impact_table){model, speeds, IFIT_NEW(&model->arena, ifit_impact, speeds.count)};
  if (!table->impacts)
    return ifit_no_memory(error);
  if (!ifit_watched_impacts(model, speeds.values, speeds.count, table->impacts, &c->progress,
                            &c->warnings, error))
    return false;
  ifit_warn_of_size(&c->warnings, c->simulation.fit, &model->sizing, model->contact.mass);
  if (c->simulation.fit)
    warn_beyond_data(c, table);
  return true;
}

static bool write_impacts(call *c, ifit_format format, ifit_text *text, ifit_error *error) {
  ifit_impact_table table;
  if (!predict(c, &table, error) || !add_bands(c, &table, error))
    return false;
  if (format == IFIT_JSON)
    ifit_write_impacts_json(&table, &c->warnings, text);
  else
    ifit_write_impacts_csv(&table, text);
  return true;
}

static bool write_trace(call *c, ifit_format format, ifit_text *text, ifit_error *error) {
  const ifit_simulation *simulation = &c->simulation;
  const ifit_list speeds = simulation->speeds;
  if (speeds.count != 1)
    return ifit_reject(error, "--speed: a trace is of one impact, so give one speed, not %zu",
                       speeds.count);
  ifit_impact_trace *trace = ifit_model_trace(simulation->model, speeds.values[0], error);
  if (!trace)
    return false;
  ifit_impact_table table;
  const bool judged = !simulation->fit || predict(c, &table, error);
  if (!simulation->fit)
    ifit_warn_of_size(&c->warnings, NULL, &simulation->model->sizing,
                      simulation->model->contact.mass);
  if (format == IFIT_JSON)
    ifit_write_trace_json(simulation->model, trace, &c->warnings, text);
  else
    ifit_write_trace_csv(trace, text);
  ifit_impact_trace_free(trace);
  return judged;
}

typedef bool table_writer(call *c, ifit_format format, ifit_text *text, ifit_error *error);

static void listen_to_progress(call *c) {
  c->progress.handler = c->simulation.listener.on_progress;
  c->progress.context = c->simulation.listener.progress_context;
}

/* With a stream, it returns only the end of the table, which that has not been given. */
static char *tabulate(const ifit_options *options, table_writer *write, ifit_format format,
                      FILE *stream, ifit_error *error) {
  ifit_arena arena = {0};
  call c = {.options = options, .warnings = {.arena = &arena}};
  ifit_text text = {.stream = stream};
  char *table = NULL;
  const bool ready = ifit_read_simulation(&c.simulation, options, error);
  listen_to_progress(&c);
  if (ready && write(&c, format, &text, error))
    table = ifit_text_finish(&text, error);
  if (table)
    ifit_announce(&c.warnings, c.simulation.listener);
  ifit_text_free(&text);
  ifit_simulation_free(&c.simulation);
  ifit_arena_free(&arena);
  return table;
}

char *ifit_simulate(const ifit_options *options, ifit_format format, ifit_error *error) {
  return tabulate(options, write_impacts, format, NULL, error);
}

bool ifit_simulate_to(FILE *stream, const ifit_options *options, ifit_format format,
                      ifit_error *error) {
  char *end = tabulate(options, write_impacts, format, stream, error);
  const bool written =
      end && ((fputs(end, stream) >= 0 && fflush(stream) == 0 && !ferror(stream)) ||
              ifit_fail(error, "cannot write the output: %s", strerror(errno)));
  free(end);
  return written;
}

char *ifit_trace(const ifit_options *options, ifit_format format, ifit_error *error) {
  return tabulate(options, write_trace, format, NULL, error);
}

struct ifit_prediction {
  call call;
  ifit_impact_table table;
  ifit_arena arena;
};

static bool take_speeds(ifit_prediction *p, const double *speeds, size_t count, ifit_error *error) {
  if (count == 0)
    return ifit_reject(error, "--speed: the array is empty; give at least one speed");
  double *copy = IFIT_NEW(&p->arena, double, count);
  if (!copy)
    return ifit_no_memory(error);
  p->call.simulation.speeds = (ifit_list){count, memcpy(copy, speeds, count * sizeof *copy)};
  return true;
}

ifit_prediction *ifit_predict(const ifit_options *options, const double *speeds, size_t count,
                              ifit_error *error) {
  ifit_prediction *p = calloc(1, sizeof *p);
  if (!p) {
    (void)ifit_no_memory(error);
    return NULL;
  }
  call *c = &p->call;
  c->options = options;
  c->warnings.arena = &p->arena;
  const bool ready = (!speeds || take_speeds(p, speeds, count, error)) &&
                     ifit_read_simulation(&c->simulation, options, error);
  listen_to_progress(c);
  if (!ready || !predict(c, &p->table, error) || !add_bands(c, &p->table, error)) {
    ifit_prediction_free(p);
    return NULL;
  }
  /* The labels lie in the result, which need not outlast this. */
  for (size_t i = 0; i < c->scope.count; i++)
    c->scope.laws[i] = ifit_phrase(&p->arena, "%s", c->scope.laws[i]);
  ifit_announce(&c->warnings, c->simulation.listener);
  return p;
}

bool ifit_view_prediction(const ifit_prediction *prediction, ifit_prediction_view *view) {
  _Static_assert(sizeof(ifit_impact_band) == 8 * sizeof(double), "the API promises eight ends");
  if (!prediction)
    return false;
  const ifit_impact_table *table = &prediction->table;
  const ifit_prediction_view filled = {.count = table->speeds.count,
                                       .speeds = table->speeds.values,
                                       .impacts = table->impacts,
                                       .bands = (const double *)table->bands};
  return ifit_give_view(view, &filled, sizeof filled);
}

char *ifit_prediction_law(const ifit_prediction *prediction, ifit_error *error) {
  ifit_impact_table empty = prediction->table;
  empty.speeds.count = 0;
  ifit_text text = {0};
  ifit_write_impacts_json(&empty, &prediction->call.warnings, &text);
  return ifit_text_finish(&text, error);
}

void ifit_prediction_free(ifit_prediction *prediction) {
  if (!prediction)
    return;
  ifit_simulation_free(&prediction->call.simulation);
  ifit_arena_free(&prediction->arena);
  free(prediction);
}
