#include "support/population_study.h"

#include "io/law_settings.h"
#include "support/random_impact.h"

#include <gsl/gsl_randist.h>
#include <impactfit/impactfit.h>
#include <math.h>

enum {
  SPEEDS = 8,
  SAMPLES = 200,
  PADDING = 50,
  MOST_ROWS = SPEEDS * MOST_DRAWN,
  MOST_STEPS = 4000
};
enum { SPEED, COR, DURATION, SPECIMEN, COLUMNS };

const char *const specimen_layout_names[] = {"table",     "grouped-files", "files", "own-speeds",
                                             "one-speed", "cor-alone",     "pulses"};

static const double mass = 0.1, fastest = 8;
static const double most_correlation = 0.8; /* of the noise of neighbouring samples */
static const ifit_accuracy accuracy = {1e-9, .find_peak = true};
static const ifit_loading unloaded = {0};

typedef struct {
  const population_design *design;
  gsl_rng *rng;
  double noise; /* of a duration or a peak force; cor has half of it */
  size_t rows;
  double column[COLUMNS][MOST_ROWS];
  ifit_moment moments[SAMPLES];
  ifit_segment steps[MOST_STEPS];
  ifit_study *study;
  ifit_arena arena;
} maker;

static int slot_of(const ifit_law *law, const char *name) {
  ifit_parameter_id id;
  return ifit_parameter_find(law, name, &id, NULL) ? id.slot : 0;
}

/* The damping leaves a cor of 0.5 to 0.8 at the fastest speed. */
static ifit_contact draw_typical(maker *m, const ifit_law *law) {
  ifit_contact contact = {.law = law, .mass = mass, .gauge = 1};
  contact.base[slot_of(law, "k")] = random_scale(m->rng, 5e-4, 5e-3);
  contact.base[slot_of(law, "p")] = random_between(m->rng, 1.25, 1.8);
  ifit_outcome outcome = {0};
  while (!(outcome.cor > 0.5 && outcome.cor < 0.8)) {
    contact.base[slot_of(law, "c")] = random_scale(m->rng, 0.01, 1);
    ifit_integrate(&(ifit_job){&contact, &unloaded, fastest}, 1, &accuracy, &outcome);
  }
  return contact;
}

static ifit_contact draw_specimen(maker *m, const ifit_contact *typical) {
  ifit_contact own = *typical;
  for (const char *const *name = (const char *[]){"k", "c", NULL}; *name; name++) {
    const int slot = slot_of(own.law, *name);
    const double factor = exp(m->design->scatter * gsl_ran_ugaussian(m->rng));
    own.base[slot] = ifit_to_base(&own, slot, IFIT_PHYSICAL,
                                  factor * ifit_contact_value(typical, slot, IFIT_PHYSICAL));
  }
  return own;
}

static double speed_of(const population_design *design, size_t specimen, size_t row) {
  const double within = (double)row / (SPEEDS - 1), count = (double)design->count;
  if (design->layout == OWN_SPEEDS)
    return pow(fastest, ((double)specimen + within) / count);
  if (design->layout == ONE_SPEED_EACH || design->layout == PULSE_FILES)
    return pow(fastest, (double)specimen / (count - 1));
  return pow(fastest, within);
}

static void add_impacts(maker *m, const ifit_contact *contact, size_t specimen) {
  for (size_t row = 0; row < SPEEDS; row++, m->rows++) {
    const double speed = speed_of(m->design, specimen, row);
    ifit_outcome outcome;
    ifit_integrate(&(ifit_job){contact, &unloaded, speed}, 1, &accuracy, &outcome);
    m->column[SPEED][m->rows] = speed;
    m->column[COR][m->rows] = outcome.cor + gsl_ran_gaussian(m->rng, m->noise / 2);
    m->column[DURATION][m->rows] = outcome.duration * (1 + gsl_ran_gaussian(m->rng, m->noise));
    m->column[SPECIMEN][m->rows] = (double)specimen + 1;
  }
}

static bool add_table(maker *m, const char *name, bool labelled, ifit_error *error) {
  const char *names[] = {"speed", "cor", "duration", "specimen"};
  const double *columns[] = {m->column[SPEED], m->column[COR], m->column[DURATION],
                             m->column[SPECIMEN]};
  size_t count = labelled ? COLUMNS : SPECIMEN;
  if (m->design->layout == COR_ALONE) {
    names[DURATION] = names[--count];
    columns[DURATION] = columns[count];
  }
  const size_t rows = m->rows;
  m->rows = 0;
  return ifit_study_add_columns(m->study, name, count, names, columns, rows, NULL, error);
}

static bool add_pulse(maker *m, const char *name, const ifit_contact *contact, double speed,
                      ifit_error *error) {
  ifit_path path = {m->steps, MOST_STEPS};
  const ifit_job job = {contact, &unloaded, speed, &path};
  ifit_outcome outcome;
  ifit_integrate(&job, 1, &accuracy, &outcome);
  double *time = m->column[0], *force = m->column[1];
  const double kept = random_between(m->rng, 0, most_correlation);
  double noise = gsl_ran_ugaussian(m->rng);
  for (size_t i = 0; i < SAMPLES + 2 * PADDING; i++) {
    noise = kept * noise + gsl_ran_gaussian(m->rng, sqrt(1 - kept * kept));
    time[i] = outcome.duration * ((double)i - PADDING + 0.5) / SAMPLES;
    force[i] = noise * m->noise * outcome.peak_force;
  }
  ifit_sample_path(&job, time + PADDING, SAMPLES, m->moments);
  for (size_t i = 0; i < SAMPLES; i++)
    force[PADDING + i] += m->moments[i].force;
  ifit_options own = {0};
  const bool added =
      ifit_options_set(&own, "speed", ifit_arena_printf(&m->arena, "%.17g", speed), error) &&
      ifit_study_add_columns(m->study, name, 2, (const char *[]){"time", "force"},
                             (const double *[]){time, force}, SAMPLES + 2 * PADDING, &own, error);
  ifit_arena_free(&own.arena);
  return added;
}

static bool add_specimens(maker *m, population_truth *truth, ifit_error *error) {
  const population_design *design = m->design;
  const bool files = design->layout == GROUPED_FILES || design->layout == UNGROUPED_FILES;
  bool added = true;
  for (size_t g = 0; g < design->count && added; g++) {
    const char *name = ifit_arena_printf(&m->arena, "simulated %zu", g + 1);
    truth->own[g] = draw_specimen(m, &truth->typical);
    if (design->layout == PULSE_FILES) {
      added = add_pulse(m, name, &truth->own[g], speed_of(design, g, 0), error);
      continue;
    }
    add_impacts(m, &truth->own[g], g);
    added = !files || add_table(m, name, false, error);
  }
  truth->unseen = draw_specimen(m, &truth->typical);
  return added && (m->rows == 0 || add_table(m, "simulated table", true, error));
}

static ifit_result *fit(const maker *m, ifit_error *error) {
  const population_design *design = m->design;
  const bool by_file = design->layout == GROUPED_FILES || design->layout == PULSE_FILES;
  ifit_options options = {0};
  bool ready = ifit_options_set(&options, "mass", "0.1", error) &&
               ifit_options_set(&options, "threads", "1", error) &&
               (!by_file || ifit_options_set(&options, "group", "file", error));
  for (size_t i = 0; i < IFIT_COUNT(design->options) && design->options[i][0] && ready; i++) {
    ifit_options_remove(&options, design->options[i][0], NULL);
    ready = ifit_options_set(&options, design->options[i][0], design->options[i][1], error);
  }
  ifit_result *result = NULL;
  if (ready && ifit_options_get(&options, "models"))
    result = ifit_compare(m->study, &options, error);
  else if (ready && (ifit_options_get(&options, "model") ||
                     ifit_options_set(&options, "model", design->model, error)))
    result = ifit_fit(m->study, &options, error);
  ifit_arena_free(&options.arena);
  return result;
}

ifit_result *fit_population(const population_design *design, population_truth *truth,
                            ifit_error *error) {
  const ifit_law *law = ifit_law_named(NULL, design->model, error);
  ifit_arena arena = {0};
  maker *m = law ? IFIT_NEW(&arena, maker, 1) : NULL;
  if (!m)
    return NULL;
  m->design = design;
  m->rng = gsl_rng_alloc(gsl_rng_mt19937);
  gsl_rng_set(m->rng, design->seed);
  m->noise = random_scale(m->rng, 0.003, 0.02);
  m->study = ifit_study_new();
  truth->typical = draw_typical(m, law);
  ifit_result *result = add_specimens(m, truth, error) ? fit(m, error) : NULL;
  ifit_study_free(m->study);
  gsl_rng_free(m->rng);
  ifit_arena_free(&m->arena);
  ifit_arena_free(&arena);
  return result;
}
