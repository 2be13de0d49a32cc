/* The tables that `simulate` prints. */
#include "core/escape.h"
#include "core/json.h"
#include "core/number.h"
#include "study/model.h"

#include <math.h>

enum { TRACE_ROWS = 1001, MOST_TRACE_COLUMNS = IFIT_MAX_STATES + 4 };

static void add_csv_row(ifit_text *text, double speed, const ifit_impact *impact) {
  const double values[] = {impact->cor, impact->duration, impact->max_compression,
                           impact->peak_force};
  ifit_text_number(text, speed);
  ifit_text_add(text, impact->separated ? ",separated" : ",no-separation,,,,");
  for (size_t i = 0; i < IFIT_COUNT(values) && impact->separated; i++) {
    ifit_text_append(text, ",", 1);
    ifit_text_number(text, values[i]);
  }
  ifit_text_append(text, "\n", 1);
}

/* Printing is a tenth of the work, so it is shared between threads too. */
static void add_csv_rows(ifit_text *text, ifit_list speeds, const ifit_impact *impacts,
                         int threads) {
  enum { BLOCK = 2048 };
#pragma omp parallel for ordered schedule(static, 1) num_threads(threads) if (speeds.count > BLOCK)
  for (size_t first = 0; first < speeds.count; first += BLOCK) {
    ifit_text block = {0};
    for (size_t i = first; i < first + BLOCK && i < speeds.count; i++)
      add_csv_row(&block, speeds.values[i], &impacts[i]);
#pragma omp ordered
    {
      ifit_text_append(text, ifit_text_view(&block), block.failed ? 0 : block.length);
      text->failed |= block.failed;
    }
    ifit_text_free(&block);
  }
}

static json_t *json_row(double speed, const ifit_impact *impact) {
  return json_pack("{sf ss so so so so}", "speed", speed, "status",
                   impact->separated ? "separated" : "no-separation", "cor",
                   ifit_json_number(impact->cor), "duration", ifit_json_number(impact->duration),
                   "max_compression", ifit_json_number(impact->max_compression), "peak_force",
                   ifit_json_number(impact->peak_force));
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

/* The law in both its forms, and `content` under `key`. */
static void add_json(ifit_text *text, const ifit_model *model, const char *key, json_t *content) {
  const ifit_contact *contact = &model->contact;
  json_t *json = json_pack("{ss sf so so so}", "model", contact->law->name, "mass", contact->mass,
                           "parameters", json_parameters(contact, IFIT_PHYSICAL), "base",
                           json_parameters(contact, IFIT_BASE), key, content);
  ifit_text_json(text, json);
  json_decref(json);
}

static bool write_impacts(ifit_model *model, ifit_list speeds, ifit_format format, ifit_text *text,
                          ifit_error *error) {
  ifit_impact *impacts = IFIT_NEW(&model->arena, ifit_impact, speeds.count);
  if (!impacts)
    return ifit_no_memory(error);
  if (!ifit_model_impacts(model, speeds.values, speeds.count, impacts, error))
    return false;
  if (format != IFIT_JSON) {
    ifit_text_add(text, "speed,status,cor,duration,max_compression,peak_force\n");
    add_csv_rows(text, speeds, impacts, model->threads);
    return true;
  }
  json_t *rows = json_array();
  for (size_t i = 0; i < speeds.count; i++)
    text->failed |= json_array_append_new(rows, json_row(speeds.values[i], &impacts[i])) != 0;
  add_json(text, model, "impacts", rows);
  return true;
}

typedef struct {
  int count;
  const char *names[MOST_TRACE_COLUMNS];
  double columns[MOST_TRACE_COLUMNS][TRACE_ROWS];
  ifit_moment moments[TRACE_ROWS];
} trace;

static double *add_column(trace *t, const char *name) {
  t->names[t->count] = name;
  return t->columns[t->count++];
}

/* Body 2 starts at rest. Their centre of mass feels only the outside forces. */
static void add_bodies(trace *t, const ifit_setup *setup, double speed) {
  double *first = add_column(t, "velocity1"), *second = add_column(t, "velocity2");
  const double total = setup->mass1 + setup->mass2,
               gravity = isnan(setup->gravity) ? 0 : setup->gravity;
  for (int i = 0; i < TRACE_ROWS; i++) {
    const double time = t->columns[0][i], approach = t->moments[i].state[IFIT_V];
    const double impulse = setup->total_push ? ifit_push_impulse(setup->total_push, time) : 0;
    const double gained = impulse / total + gravity * time;
    second[i] = setup->mass1 * (speed - approach) / total + gained;
    first[i] = second[i] + approach;
  }
}

static bool record_trace(ifit_model *model, double speed, trace *t, ifit_error *error) {
  ifit_path path = {0};
  const ifit_job job = {&model->contact, &model->setup.loading, speed, &path};
  ifit_outcome outcome;
  /* The first run only counts the steps. */
  ifit_integrate(&job, 1, &model->accuracy, &outcome);
  if (outcome.ending == IFIT_GAVE_UP)
    return ifit_model_gave_up(speed, error);
  path = (ifit_path){IFIT_NEW(&model->arena, ifit_segment, path.count), path.count};
  if (!path.segments)
    return ifit_no_memory(error);
  ifit_integrate(&job, 1, &model->accuracy, &outcome);
  if (outcome.ending == IFIT_ENDED_TOGETHER && model->on_warning)
    model->on_warning(model->warning_context, "no-separation",
                      "The bodies do not separate. The trace ends where that became certain.");

  const ifit_law *law = model->contact.law;
  double *time = add_column(t, "time");
  for (int i = 0; i < TRACE_ROWS; i++)
    time[i] = outcome.duration * i / (TRACE_ROWS - 1);
  ifit_sample_path(&job, time, TRACE_ROWS, t->moments);
  /* The law's powers leave a trace of force, about 1e-271, at zero compression. */
  if (t->moments[0].force < 1e-9 * outcome.peak_force)
    t->moments[0].force = 0;
  for (int k = 0; k < law->state_count; k++) {
    double *column = add_column(t, k == IFIT_X   ? "compression"
                                   : k == IFIT_V ? "velocity"
                                                 : law->internal_names[k - IFIT_INTERNAL]);
    double *force = k == IFIT_V ? add_column(t, "force") : NULL;
    for (int i = 0; i < TRACE_ROWS; i++) {
      column[i] = t->moments[i].state[k];
      if (force)
        force[i] = t->moments[i].force;
    }
  }
  if (model->setup.mass2 > 0)
    add_bodies(t, &model->setup, speed);
  return true;
}

static bool write_trace(ifit_model *model, ifit_list speeds, ifit_format format, ifit_text *text,
                        ifit_error *error) {
  if (speeds.count != 1)
    return ifit_reject(error, "--speed: a trace is of one impact, so give one speed, not %zu",
                       speeds.count);
  trace *t = IFIT_NEW(&model->arena, trace, 1);
  if (!t)
    return ifit_no_memory(error);
  if (!record_trace(model, speeds.values[0], t, error))
    return false;
  if (format == IFIT_JSON) {
    json_t *columns = json_object();
    for (int c = 0; c < t->count; c++)
      json_object_set_new(columns, t->names[c], ifit_json_numbers(t->columns[c], TRACE_ROWS));
    add_json(text, model, "trace", columns);
    return true;
  }
  for (int c = 0; c < t->count; c++)
    ifit_text_join(text, ",", t->names[c]);
  for (int i = 0; i < TRACE_ROWS; i++)
    for (int c = 0; c < t->count; c++) {
      ifit_text_add(text, c == 0 ? "\n" : ",");
      ifit_text_number(text, t->columns[c][i]);
    }
  ifit_text_add(text, "\n");
  return true;
}

typedef bool table_writer(ifit_model *model, ifit_list speeds, ifit_format format, ifit_text *text,
                          ifit_error *error);

static char *tabulate(const ifit_options *options, table_writer *write, ifit_format format,
                      ifit_error *error) {
  ifit_model *model = ifit_model_new(options, error);
  ifit_list speeds = {0};
  ifit_text text = {0};
  char *table = model && ifit_model_speeds(model, options, &speeds, error) &&
                        write(model, speeds, format, &text, error)
                    ? ifit_text_finish(&text, error)
                    : NULL;
  ifit_text_free(&text);
  ifit_model_free(model);
  return table;
}

char *ifit_simulate(const ifit_options *options, ifit_format format, ifit_error *error) {
  return tabulate(options, write_impacts, format, error);
}

char *ifit_trace(const ifit_options *options, ifit_format format, ifit_error *error) {
  return tabulate(options, write_trace, format, error);
}
