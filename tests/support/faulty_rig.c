#include "support/faulty_rig.h"

#include "core/algebra.h"
#include "io/options.h"
#include "support/contacts.h"

#include <gsl/gsl_randist.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* The true signal is tabulated this finely, over so many durations from first touch. */
enum {
  NODES_PER_CONTACT = 1600,
  CONTACTS = 5,
  NODES = CONTACTS * NODES_PER_CONTACT,
  MOST_STEPS = 4096
};
enum { PULSE_ROWS_PER_CONTACT = 400, PULSE_CONTACTS = 7, CONTACTS_BEFORE = 3 };

static const double mass = 0.058, speed = 4;

typedef struct {
  double times[NODES], position[NODES], force[NODES];
  ifit_moment moments[NODES];
  ifit_segment steps[MOST_STEPS];
} workspace;

static ifit_contact draw_law(gsl_rng *rng, const char *model) {
  const bool is_bouc_wen = strncmp(model, "bw-", 3) == 0;
  const double amount = gsl_ran_flat(rng, 0.3, 0.9), lean = amount * gsl_ran_flat(rng, -0.5, 0.5);
  char text[300];
  const int length = snprintf(
      text, sizeof text, "T_b=%.6g,sigma_b=%.6g,p=%.6g", gsl_ran_flat(rng, 1.2e-3, 2e-3),
      gsl_ran_flat(rng, 0.05, 0.12) * (is_bouc_wen ? 0.5 : 1), gsl_ran_flat(rng, 1.3, 1.7));
  if (is_bouc_wen)
    (void)snprintf(text + length, sizeof text - (size_t)length,
                   ",kappa=%.6g,B_b=%.6g,Gamma_b=%.6g,n=%.6g", gsl_ran_flat(rng, 0.2, 0.6), amount,
                   lean, gsl_ran_flat(rng, 1.1, 1.6));
  return contact_of(model, mass, text);
}

static void draw_fault(gsl_rng *rng, faulty_record *r) {
  const double sign = gsl_rng_uniform(rng) < 0.5 ? -1 : 1, share = gsl_rng_uniform(rng);
  const double sizes[] = {[RINGING] = (3 + 7 * share) / r->duration,
                          [LOW_PASS] = (2 + 3 * share) / r->duration,
                          [WRONG_GAIN] = 1 + 0.03 * sign,
                          [LAGGING] = (share < 0.5 ? 1 : 2) * r->duration / 200,
                          [GIVING] = 0.1 * r->depth / r->peak,
                          [GIVING_LITTLE] = 0.03 * r->depth / r->peak,
                          [SLOPING] = sign * (0.005 + 0.025 * share) * r->peak / r->duration};
  r->size[0] = sizes[r->design.fault];
  r->size[1] = gsl_ran_flat(rng, 0.03, 0.1);
}

/* y'' + 2 zeta w y' + w^2 y = w^2 u, by the classical Runge-Kutta method. */
static void second_order(double frequency, double zeta, double step, double *signal) {
  const double h = 2 * M_PI * frequency * step;
  double y = 0, v = 0, before = 0;
  for (size_t i = 0; i < NODES; i++) {
    const double after = signal[i], middle = (before + after) / 2;
    const double a1 = before - y - 2 * zeta * v, v2 = v + h / 2 * a1;
    const double a2 = middle - (y + h / 2 * v) - 2 * zeta * v2, v3 = v + h / 2 * a2;
    const double a3 = middle - (y + h / 2 * v2) - 2 * zeta * v3, v4 = v + h * a3;
    const double a4 = after - (y + h * v3) - 2 * zeta * v4;
    y += h / 6 * (v + 2 * v2 + 2 * v3 + v4);
    v += h / 6 * (a1 + 2 * a2 + 2 * a3 + a4);
    before = after;
    signal[i] = y;
  }
}

static void tabulate(const faulty_record *r, double step, workspace *w) {
  ifit_path path = {w->steps, MOST_STEPS};
  const ifit_job job = {&r->truth, &(ifit_loading){0}, speed, &path};
  ifit_outcome outcome;
  ifit_integrate(&job, 1, &(ifit_accuracy){1e-10}, &outcome);
  size_t count = 0;
  for (; count < NODES && (double)count * step < outcome.duration; count++)
    w->times[count] = (double)count * step;
  ifit_sample_path(&job, w->times, count, w->moments);
  const rig_fault fault = r->design.fault;
  const double compliance = fault == GIVING || fault == GIVING_LITTLE ? r->size[0] : 0;
  for (size_t i = 0; i < NODES; i++) {
    w->force[i] = i < count ? w->moments[i].force : 0;
    w->position[i] = i < count ? w->moments[i].state[IFIT_X] + compliance * w->force[i]
                               : w->moments[count - 1].state[IFIT_X] -
                                     outcome.cor * speed * step * (double)(i + 1 - count);
  }
  if (fault == RINGING)
    second_order(r->size[0], r->size[1], step, w->force);
  for (int k = 1; fault == LOW_PASS && k <= 3; k += 2)
    second_order(r->size[0], cos(k * M_PI / 8), step, w->force);
}

static double value_at(const double *values, double place) {
  if (place <= 0 || place >= NODES - 1)
    return 0;
  const size_t i = (size_t)place;
  return values[i] + (place - (double)i) * (values[i + 1] - values[i]);
}

/* The record without its noise. */
static void simulate(faulty_record *r) {
  workspace *w = malloc(sizeof *w);
  require(w, "out of memory");
  const double step = r->duration / NODES_PER_CONTACT;
  const faulty_design *d = &r->design;
  tabulate(r, step, w);
  for (size_t i = 0; i < d->rows; i++) {
    const double time =
        r->duration * (double)i / (d->is_loop ? (double)d->rows : PULSE_ROWS_PER_CONTACT);
    const double since = time - r->onset, lag = d->fault == LAGGING ? r->size[0] : 0;
    r->axis[i] = d->is_loop ? value_at(w->position, since / step) : time;
    r->force[i] =
        (d->fault == WRONG_GAIN ? r->size[0] : 1) * value_at(w->force, (since - lag) / step) +
        (d->fault == SLOPING ? r->size[0] * time : 0);
  }
  free(w);
}

void draw_faulty_record(unsigned seed, const char *model, faulty_design design, faulty_record *r) {
  gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
  gsl_rng_set(rng, seed);
  r->design = design;
  r->design.rows = design.is_loop ? design.rows : (size_t)PULSE_CONTACTS * PULSE_ROWS_PER_CONTACT;
  r->truth = draw_law(rng, model);
  const ifit_outcome outcome = impact_of(&r->truth, speed, 0);
  r->speed = speed;
  r->duration = outcome.duration;
  r->depth = outcome.max_compression;
  r->peak = outcome.peak_force;
  r->onset = r->duration * (design.is_loop ? -0.5 / (double)design.rows
                                           : CONTACTS_BEFORE + 0.01 * gsl_rng_uniform(rng));
  draw_fault(rng, r);
  simulate(r);
  for (size_t i = 0; i < r->design.rows; i++) {
    r->force[i] += gsl_ran_gaussian(rng, design.force_noise * r->peak);
    r->axis[i] += design.is_loop ? gsl_ran_gaussian(rng, design.depth_noise * r->depth) : 0;
  }
  gsl_rng_free(rng);
}

ifit_result *fit_faulty_record(const faulty_record *r, const char *const *settings,
                               ifit_result *(*job)(const ifit_study *, const ifit_options *,
                                                   ifit_error *),
                               ifit_error *error) {
  const char *const headers[] = {r->design.is_loop ? "displacement" : "time", "force"};
  const double *const columns[] = {r->axis, r->force};
  ifit_study *study = ifit_study_new();
  ifit_options options = {0};
  bool ready = ifit_study_add_columns(study, "simulated record", 2, headers, columns,
                                      r->design.rows, NULL, error) &&
               ifit_options_set(&options, "threads", "1", error);
  for (; ready && *settings; settings += 2)
    ready = ifit_options_set(&options, settings[0], settings[1], error);
  ready =
      ready &&
      (ifit_options_get(&options, "mass") || ifit_options_set(&options, "mass", "58g", error)) &&
      (ifit_options_get(&options, "speed") || ifit_options_set(&options, "speed", "4", error));
  ifit_result *result = ready ? job(study, &options, error) : NULL;
  ifit_arena_free(&options.arena);
  ifit_study_free(study);
  return result;
}

/* Moves unknown `index` by a small share: the law's, then the onset, then the fault's. */
static void nudge(faulty_record *r, int index, double share) {
  const ifit_contact before = r->truth;
  const int count = before.law->parameter_count;
  if (index == count)
    r->onset += share * r->duration;
  if (index > count)
    r->size[index - count - 1] *= 1 + share;
  int order[IFIT_MAX_PARAMETERS];
  ifit_slot_order(before.law, order);
  for (int i = 0; i < count; i++) {
    const double value =
        ifit_contact_value(&before, order[i], IFIT_PHYSICAL) * (order[i] == index ? 1 + share : 1);
    r->truth.base[order[i]] = ifit_to_base(&r->truth, order[i], IFIT_PHYSICAL, value);
  }
  simulate(r);
}

/* Writes the slopes of the rows along one unknown, each axis over its noise. */
static void slopes_along(const faulty_record *r, int index, double *along_axis,
                         double *along_force) {
  const double share = 1e-4;
  faulty_record *moved = malloc(sizeof *moved);
  require(moved, "out of memory");
  for (int side = -1; side <= 1; side += 2) {
    *moved = *r;
    nudge(moved, index, side * share);
    for (size_t i = 0; i < r->design.rows; i++) {
      along_force[i] += side * moved->force[i] / (2 * share * r->design.force_noise * r->peak);
      along_axis[i] += r->design.is_loop
                           ? side * moved->axis[i] / (2 * share * r->design.depth_noise * r->depth)
                           : 0;
    }
  }
  free(moved);
}

void bound_faulty_record(const faulty_record *r, double *deviations) {
  enum { MOST = 12 };
  const size_t count = (size_t)r->truth.law->parameter_count, rows = r->design.rows;
  const size_t n = count + 1 + (r->design.fault != NO_FAULT) + (r->design.fault == RINGING);
  double *axis = calloc((size_t)2 * MOST * rows, sizeof *axis), *force = axis + MOST * rows,
         information[MOST * MOST];
  require(axis, "out of memory");
  for (size_t j = 0; j < n; j++)
    slopes_along(r, (int)j, axis + j * rows, force + j * rows);
  /* The time of each row of a loop is unknown, so only a move across the curve shows. */
  for (size_t i = 0; i < rows && r->design.is_loop; i++) {
    const double dx = axis[count * rows + i], df = force[count * rows + i];
    for (size_t j = 0; j < n; j++)
      force[j * rows + i] =
          (force[j * rows + i] * dx - axis[j * rows + i] * df) / fmax(1e-300, hypot(dx, df));
  }
  /* A pulse has a baseline, and a loop no onset. */
  const size_t size = r->design.is_loop ? n : n + 1;
  for (size_t i = 0; i < rows; i++)
    force[n * rows + i] = 1;
  for (size_t j = 0; j < size; j++)
    for (size_t k = 0; k < size; k++)
      information[j * size + k] = ifit_dot(force + j * rows, force + k * rows, rows) +
                                  (r->design.is_loop && j == count && k == count);
  require(ifit_cholesky(information, size), "the information is singular");
  for (size_t j = 0; j < count; j++) {
    double unit[MOST] = {0};
    unit[j] = 1;
    ifit_solve_lower(information, size, unit);
    deviations[j] = sqrt(ifit_dot(unit, unit, size)) *
                    fabs(ifit_contact_value(&r->truth, (int)j, IFIT_PHYSICAL));
  }
  free(axis);
}
