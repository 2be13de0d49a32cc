/* The law is integrated once a collision, at the speed v that the coast before it shows. With X(t)
 * for its compression, carried on as free motion before first touch and after release,
 *
 *   r(t) = level + gain X(t - touch) + a1 C(before touch) + a2 C(after release).
 *
 * These five numbers belong to the collision, and are eliminated by a fixed number of Gauss-Newton
 * steps, which keeps the residuals smooth in the law. The gain stands for a speed near v: that is
 * exact for a linear law, and otherwise off by the change in cor over the error of v. */
#include "experiment/two_bodies/model.h"

#include "experiment/clamp.h"
#include "experiment/signal/regression.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <stdlib.h>

enum { LEVEL, GAIN, TOUCH, LEADING, TRAILING, MISS, TERMS };

enum { PLACING_STEPS = 3, FEWEST_FOR_SCATTER = 3, MOST_TIMES = 2 * COLLISION_BINS };

/* A reversal of friction is timed on this many pieces of the contact, and takes this share of it.
 */
enum { TURNING_PIECES = 24 };
static const double ramp_share = 0.01;

/* Of each term's own squares. A contact that outlasts the record leaves some terms alike. */
static const double ridge = 1e-9;

/* The bodies did part if their rebound is this many standard deviations above 0. */
static const double parting_sds = 3;

size_t ifit_collision_residuals(const collision *c) {
  return c->bin_count + 1;
}

size_t ifit_collision_unknowns(const collision *c) {
  return (size_t)LEADING + ifit_coast_bends(&c->sides[BEFORE]) + ifit_coast_bends(&c->sides[AFTER]);
}

/* After first touch. The coast after a contact that creeps on is still taken as free. */
static double free_from(const passage *p) {
  return fmin(p->outcome.duration, fmax(0, p->collision->edges.high - p->touch));
}

/* For each time, the terms of the linearised approach. That of TOUCH is minus the speed. */
static void fill_terms(const passage *p, const double *times, size_t count,
                       double (*terms)[TERMS]) {
  double inside[MOST_TIMES];
  ifit_moment moments[MOST_TIMES] = {0};
  const double duration = p->outcome.duration, swing = p->data->swing, free = free_from(p);
  size_t within = 0;
  for (size_t i = 0; i < count; i++) {
    const double t = times[i] - p->touch;
    if (t > 0 && t < duration) {
      inside[within] = within > 0 ? fmax(t, inside[within - 1]) : t;
      within++;
    }
  }
  if (within > 0)
    ifit_sample_path(&p->job, inside, within, moments);
  const ifit_moment *next = moments;
  for (size_t i = 0; i < count; i++) {
    const double t = times[i] - p->touch;
    const coast_shape before = ifit_coast_shape(swing, fmin(0, t));
    const coast_shape after = ifit_coast_shape(swing, fmax(0, t - free));
    double x = p->speed * before.s, v = p->speed * before.rate;
    if (t > 0 && t < duration) {
      x = next->state[IFIT_X] / p->scale;
      v = next++->state[IFIT_V] / p->scale;
    } else if (t > 0) {
      const coast_shape apart = ifit_coast_shape(swing, t - duration);
      x = p->last_compression + p->exit_speed * apart.s;
      v = p->exit_speed * apart.rate;
    }
    const double speed =
        p->gain * v + p->accelerations[BEFORE] * before.s + p->accelerations[AFTER] * after.s;
    const double own[TERMS] = {1, x, -speed, before.c, after.c, after.s};
    for (int k = 0; k < TERMS; k++)
      terms[i][k] = own[k];
  }
}

static double approach_of(const passage *p, const double *terms) {
  return p->level + p->gain * terms[GAIN] + p->accelerations[BEFORE] * terms[LEADING] +
         p->accelerations[AFTER] * terms[TRAILING] + p->miss * terms[MISS];
}

void ifit_passage_at(const passage *p, const double *times, size_t count, double *approach) {
  double terms[MOST_TIMES][TERMS];
  fill_terms(p, times, count, terms);
  for (size_t i = 0; i < count; i++)
    approach[i] = approach_of(p, terms[i]);
}

/* The weighted terms and residual of each bin, from the values one deviation either side of it. The
 * last row is the prior of the miss. */
static void linearise(const passage *p, double (*terms)[TERMS], double *row) {
  const collision *c = p->collision;
  double times[MOST_TIMES] = {0}, both[MOST_TIMES][TERMS];
  for (size_t b = 0; b < c->bin_count; b++) {
    times[2 * b] = c->bins[b].time - c->bins[b].spread;
    times[2 * b + 1] = c->bins[b].time + c->bins[b].spread;
  }
  fill_terms(p, times, 2 * c->bin_count, both);
  for (size_t b = 0; b < c->bin_count; b++) {
    const double weight = bin_trust(c, b) * sqrt(c->bins[b].count);
    const double mean = (approach_of(p, both[2 * b]) + approach_of(p, both[2 * b + 1])) / 2;
    row[b] = weight * (c->bins[b].position - mean);
    for (int k = 0; k < TERMS; k++)
      terms[b][k] = weight * (both[2 * b][k] + both[2 * b + 1][k]) / 2;
  }
  const double strength = p->data->slack > 0 ? 1 / (p->data->slack * c->in.speed) : 0;
  for (int k = 0; k < TERMS; k++)
    terms[c->bin_count][k] = k == MISS ? strength : 0;
  row[c->bin_count] = -strength * p->miss;
}

/* One step. It leaves in `row` the residuals that the step is expected to give. */
static void improve(passage *p, double *row) {
  const collision *c = p->collision;
  const size_t rows = ifit_collision_residuals(c);
  double terms[COLLISION_BINS + 1][TERMS];
  linearise(p, terms, row);
  ifit_sums sums = {0};
  for (size_t i = 0; i < rows; i++)
    ifit_add_row(&sums, terms[i], TERMS, row[i]);
  const bool wanted[TERMS] = {true,
                              true,
                              true,
                              ifit_coast_bends(&c->sides[BEFORE]),
                              ifit_coast_bends(&c->sides[AFTER]),
                              p->data->slack > 0};
  unsigned used = 0;
  for (int k = 0; k < TERMS; k++) {
    used |= (unsigned)(wanted[k] && sums.products[k][k] > 0) << k;
    sums.products[k][k] *= 1 + ridge;
  }
  const ifit_regression fit = ifit_regress(&sums, used);
  const double *step = fit.coefficient, reach = c->edges.high - c->edges.low;
  const double share = fmin(1, reach / fabs(step[TOUCH]));
  for (size_t i = 0; i < rows; i++)
    for (int k = 0; k < TERMS; k++)
      row[i] -= share * step[k] * terms[i][k];
  p->level += share * step[LEVEL];
  p->gain += share * step[GAIN];
  p->touch += share * step[TOUCH];
  p->accelerations[BEFORE] += share * step[LEADING];
  p->accelerations[AFTER] += share * step[TRAILING];
  p->miss += share * step[MISS];
}

/* A law that keeps bodies which did part goes on closing them, by how far it was from release. That
 * gives the search a slope back. */
static double exit_speed_of(const passage *p) {
  const collision *c = p->collision;
  const bool parted = -c->out.speed > parting_sds * p->data->noise * sqrt(c->out.speed_variance);
  return p->outcome.ending == IFIT_ENDED_APART || parted ? -p->outcome.cor * p->speed : 0;
}

static bool has_path(const passage *p) {
  return p->outcome.ending != IFIT_GAVE_UP && p->path.count > 0 && p->path.count <= PASSAGE_STEPS &&
         p->outcome.duration > 0;
}

/* The time from first touch to the law's corner, where its straight lines in and out cross. */
static double lead_of(const passage *p) {
  const collision *c = p->collision;
  const double rebound = fmax(0, p->outcome.cor) * p->speed;
  const double lead = (p->outcome.last_compression / p->scale + rebound * p->outcome.duration) /
                      (p->speed + rebound);
  return ifit_clamp(lead, 0, c->corner - c->sides[BEFORE].bins->time);
}

/* Starts by laying the law's corner on the measured one. False if the integration failed. */
static bool place(passage *p, double *row) {
  const collision *c = p->collision;
  if (!has_path(p))
    return false;
  p->last_compression = p->outcome.last_compression / p->scale;
  p->exit_speed = exit_speed_of(p);
  const double lead = lead_of(p);
  p->touch = c->corner - lead;
  p->level = c->corner_level - p->speed * lead;
  p->gain = 1;
  p->accelerations[BEFORE] = c->in.acceleration;
  p->accelerations[AFTER] = c->out.acceleration;
  for (int step = 0; step < PLACING_STEPS; step++)
    improve(p, row);
  return true;
}

static void prepare(const ifit_experiment *experiment, const collision *c,
                    const ifit_contact *contact, double scale, passage_workspace *w, size_t j) {
  passage *p = &w->passages[j];
  *p =
      (passage){experiment->data,
                c,
                experiment->mass > 0 ? ifit_contact_with_mass(contact, experiment->mass) : *contact,
                c->loading,
                scale,
                c->in.speed,
                {w->steps[j], PASSAGE_STEPS}};
  p->loading.acceleration *= scale;
  p->job = (ifit_job){&p->contact, &p->loading, scale * c->in.speed, &p->path};
}

/* When the approach has slowed to a speed, by straight lines between moments of the contact. */
static double time_at_speed(const double *times, const ifit_moment *moments, double speed) {
  size_t i = 1;
  while (i < TURNING_PIECES && moments[i].state[IFIT_V] > speed)
    i++;
  const double early = moments[i - 1].state[IFIT_V], late = moments[i].state[IFIT_V];
  const double share = early > late ? ifit_clamp((early - speed) / (early - late), 0, 1) : 1;
  return times[i - 1] + share * (times[i] - times[i - 1]);
}

/* Puts the reversals into the loading, at the times that the path without them gives. Each is a
 * short ramp. */
static void add_reversals(passage *p) {
  const reversal *r = p->collision->reversals;
  if (r[0].change == 0 && r[1].change == 0)
    return;
  double times[TURNING_PIECES + 1];
  ifit_moment moments[TURNING_PIECES + 1];
  for (int i = 0; i <= TURNING_PIECES; i++)
    times[i] = p->outcome.duration * i / TURNING_PIECES;
  ifit_sample_path(&p->job, times, TURNING_PIECES + 1, moments);
  const double ramp = ramp_share * p->outcome.duration;
  double force = 0, earliest = 0;
  size_t count = 0;
  for (int i = 0; i < 2; i++) {
    const reversal *next = &r[(r[1].speed > r[0].speed) != i];
    if (next->change == 0)
      continue;
    const double time = time_at_speed(times, moments, p->scale * next->speed);
    p->turning_times[count] = fmax(earliest, time - ramp / 2);
    p->turning_times[count + 1] = p->turning_times[count] + ramp;
    p->turning_forces[count] = force;
    p->turning_forces[count + 1] = force += p->contact.mass * p->scale * next->change;
    earliest = p->turning_times[count + 1] + ramp;
    count += 2;
  }
  p->turning = (ifit_push_table){count, p->turning_times, p->turning_forces};
  p->loading.table = &p->turning;
}

static void integrate_once(passage_workspace *w, size_t count, const ifit_accuracy *accuracy) {
  ifit_job jobs[PASSAGE_BATCH] = {0};
  ifit_outcome outcomes[PASSAGE_BATCH];
  for (size_t j = 0; j < count; j++)
    jobs[j] = w->passages[j].job;
  ifit_integrate(jobs, count, accuracy, outcomes);
  for (size_t j = 0; j < count; j++)
    w->passages[j].outcome = outcomes[j];
}

/* Friction needs the law's timing, so a first pass finds that. */
static void integrate(passage_workspace *w, size_t count, const ifit_accuracy *accuracy) {
  integrate_once(w, count, accuracy);
  bool again = false;
  for (passage *p = w->passages; p < w->passages + count; p++) {
    if (!p->collision->feels_friction || !has_path(p))
      continue;
    add_reversals(p);
    const coast_point *in = &p->collision->in;
    const coast_shape back = ifit_coast_shape(p->data->swing, -lead_of(p));
    p->speed = fmax(in->speed / 2, in->speed * back.rate + in->acceleration * back.s);
    p->job.speed = p->scale * p->speed;
    again = true;
  }
  if (again)
    integrate_once(w, count, accuracy);
}

/* Every collision of every contact is one job, so that even a single contact fills the lanes. */
void ifit_two_bodies_residuals(const ifit_experiment *experiment, const ifit_request *request) {
  const two_bodies *data = experiment->data;
  passage_workspace *w = request->scratch;
  const size_t total = (size_t)request->count * data->count;
  double *row = request->rows;
  for (size_t done = 0; done < total; done += PASSAGE_BATCH) {
    const size_t batch = total - done < PASSAGE_BATCH ? total - done : PASSAGE_BATCH;
    for (size_t j = 0; j < batch; j++) {
      const int contact = (int)((done + j) / data->count);
      prepare(experiment, &data->collisions[(done + j) % data->count], &request->contacts[contact],
              ifit_requested_scale(experiment, &data->pixel, request, contact), w, j);
    }
    integrate(w, batch, &request->accuracy);
    for (size_t j = 0; j < batch; j++) {
      passage *p = &w->passages[j];
      const size_t count = ifit_collision_residuals(p->collision);
      if (p->collision == data->collisions)
        row = request->rows + (done + j) / data->count * request->stride;
      for (size_t i = place(p, row) ? count : 0; i < count; i++)
        row[i] = NAN;
      row += count;
    }
  }
}

const passage *ifit_pass_exactly(const ifit_experiment *experiment, const collision *c,
                                 const ifit_contact *contact, passage_workspace *w) {
  const two_bodies *data = experiment->data;
  double row[COLLISION_BINS + 1];
  prepare(experiment, c, contact, ifit_requested_scale(experiment, &data->pixel, NULL, 0), w, 0);
  /* As in the search, so that a law that it could integrate fits the room for steps here too. */
  integrate(w, 1, &(ifit_accuracy){3e-7, .searching = true});
  return place(w->passages, row) ? w->passages : NULL;
}

measured_collision ifit_passage_measured(const passage *p) {
  const collision *c = p->collision;
  const double touch = ifit_clamp(p->touch, c->edges.low, c->corner);
  const double release = ifit_clamp(p->touch + p->outcome.duration, c->corner, c->edges.high);
  const coast_point in = ifit_coast_at(&c->sides[BEFORE], p->data->swing, touch);
  const coast_point out = ifit_coast_at(&c->sides[AFTER], p->data->swing, release);
  const double cor = fmax(0, -out.speed / in.speed);
  return (measured_collision){
      in.speed, cor, (out.speed_variance + cor * cor * in.speed_variance) / (in.speed * in.speed)};
}

/* The misses in cor, each over its variance from the noise and from a scatter. */
static double chi_squared(const measured_collision *misses, size_t count, double noise,
                          double scatter) {
  double sum = 0;
  for (size_t i = 0; i < count; i++)
    sum += pow(misses[i].cor, 2) / (noise * noise * misses[i].cor_variance + scatter * scatter);
  return sum;
}

/* Paule and Mandel's estimate: the scatter at which chi-squared equals its degrees of freedom. */
static double scatter_of(const measured_collision *misses, size_t count, double noise) {
  enum { HALVINGS = 24 };
  ifit_range range = {0, 1};
  for (int i = 0; i < HALVINGS; i++) {
    const double middle = (range.low + range.high) / 2;
    const bool too_small = chi_squared(misses, count, noise, middle) > (double)(count - 1);
    *(too_small ? &range.low : &range.high) = middle;
  }
  return range.low;
}

/* The record's own noise is used, since the residuals' holds the very misses that are judged. */
bool ifit_two_bodies_reweigh(ifit_experiment *experiment, const ifit_contact *contact,
                             const double *noise) {
  (void)noise;
  two_bodies *data = experiment->data;
  passage_workspace *w = data->count >= FEWEST_FOR_SCATTER ? malloc(sizeof *w) : NULL;
  measured_collision misses[MOST_COLLISIONS];
  size_t count = 0;
  for (size_t i = 0; w && i < data->count; i++) {
    const passage *p = ifit_pass_exactly(experiment, &data->collisions[i], contact, w);
    if (!p)
      continue;
    misses[count] = ifit_passage_measured(p);
    misses[count++].cor -= fmax(0, p->outcome.cor);
  }
  free(w);
  if (count < FEWEST_FOR_SCATTER)
    return false;
  /* A scatter from few collisions is itself in doubt, as Student's t allows for. */
  const double before = data->slack, level = 0.975;
  data->scatter = scatter_of(misses, count, data->noise);
  data->slack = data->scatter / data->noise * gsl_cdf_tdist_Pinv(level, (double)(count - 1)) /
                gsl_cdf_ugaussian_Pinv(level);
  return data->slack != before;
}
