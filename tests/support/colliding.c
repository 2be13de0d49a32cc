#include "support/colliding.h"

#include "support/check.h"

#include <gsl/gsl_randist.h>
#include <stdio.h>

/* Positions along the path, and then speeds. The contact begins where the positions are equal. */
typedef struct {
  double of[4];
} state;

typedef struct {
  const colliding *setup;
  double c, time;
  state now;
  collided found;
} motion;

static double contact_force(const motion *m, const state *s) {
  const double x = s->of[0] - s->of[1];
  return x > 0 ? fmax(0, pow(x, m->setup->p) * (m->setup->k + m->c * (s->of[2] - s->of[3]))) : 0;
}

static state rates_of(const motion *m, const state *s) {
  const colliding *setup = m->setup;
  const double force = contact_force(m, s), stop_rate = 60;
  state rate = {{s->of[2], s->of[3], -force / setup->masses[0], force / setup->masses[1]}};
  for (int body = 0; body < 2; body++) {
    rate.of[2 + body] -= setup->friction * tanh(s->of[2 + body] / 5e-5);
    if (setup->length > 0)
      rate.of[2 + body] -= 9.81 * sin(s->of[body] / setup->length);
  }
  if (m->time >= setup->push_from && m->time < setup->push_until)
    rate.of[2] += setup->speeds[0] / (setup->push_until - setup->push_from);
  if (setup->bumper > 0)
    rate.of[3] -= stop_rate * stop_rate * fmax(0, s->of[1] - setup->bumper);
  return rate;
}

static state moved(state from, const state *rate, double step) {
  for (int i = 0; i < 4; i++)
    from.of[i] += step * rate->of[i];
  return from;
}

static void advance(motion *m, double step) {
  const double weights[] = {1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6}, places[] = {0.5, 0.5, 1, 0};
  state at = m->now, sum = m->now;
  for (int stage = 0; stage < 4; stage++) {
    const state rate = rates_of(m, &at);
    sum = moved(sum, &rate, weights[stage] * step);
    at = moved(m->now, &rate, places[stage] * step);
  }
  m->now = sum;
  m->time += step;
}

/* Steps are short in and near a contact: a 300th of its duration at 1 m/s. */
static void advance_to(motion *m, double time, gsl_rng *random) {
  const colliding *s = m->setup;
  const double mass = s->masses[0] * s->masses[1] / (s->masses[0] + s->masses[1]);
  const double longest = 1e-3, shortest = fmin(longest, pow(mass / s->k, 1 / (s->p + 1)) / 100);
  while (m->time < time - 1e-12) {
    const double gap = m->now.of[1] - m->now.of[0], speed = m->now.of[2] - m->now.of[3];
    const bool pressed = contact_force(m, &m->now) > 0;
    advance(m, fmin(time - m->time, gap > 2 * longest * fabs(speed) ? longest : shortest));
    if (gap >= 0 && m->now.of[0] > m->now.of[1]) {
      m->c = s->c * (1 + gsl_ran_gaussian(random, s->scatter));
      if (m->found.collisions++ == 0)
        m->found = (collided){1, m->time, speed};
    }
    if (pressed && contact_force(m, &m->now) == 0 && m->found.duration == 0) {
      m->found.duration = m->time - m->found.time;
      m->found.cor = (m->now.of[3] - m->now.of[2]) / m->found.speed;
    }
  }
}

collided write_colliding(const colliding *setup, const char *header, const char *name) {
  const double radii = 0.12;
  gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
  FILE *file = fopen(scratch_path(name), "w");
  require(file && random, "cannot write %s", name);
  gsl_rng_set(random, setup->seed + 1);
  motion m = {setup,
              setup->c,
              0,
              {{-setup->gap, 0, setup->push_until > 0 ? 0 : setup->speeds[0], setup->speeds[1]}}};
  fprintf(file, "%s\n", header);
  for (int row = 0; row < setup->seconds * setup->rate; row++) {
    advance_to(&m, row / setup->rate, random);
    fprintf(file, "%.9g", row / setup->rate);
    for (int body = 0; body < 2; body++)
      fprintf(file, ",%.9g",
              (setup->axes[body] != 0 ? setup->axes[body] : 1) *
                  (m.now.of[body] + body * radii + gsl_ran_gaussian(random, setup->noise)));
    fputc('\n', file);
  }
  fclose(file);
  gsl_rng_free(random);
  return m.found;
}

static double log_uniform(gsl_rng *random, double low, double high) {
  return low * pow(high / low, gsl_rng_uniform(random));
}

colliding random_colliding(colliding_design design, unsigned seed) {
  gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
  require(random, "no memory");
  gsl_rng_set(random, COLLIDING_DESIGNS * seed + design + 1);
  const bool soft = design == SOFT_CARTS || design == BUSY_CARTS;
  colliding c = {.p = 1.5, .seed = seed, .seconds = 2};
  c.k = soft ? log_uniform(random, 500, 3000) : log_uniform(random, 1e7, 1e8);
  c.c = c.k * log_uniform(random, 0.1, 1.5);
  for (int body = 0; body < 2; body++)
    c.masses[body] = log_uniform(random, 0.25, 1);
  c.rate = soft ? log_uniform(random, 100, 1000) : log_uniform(random, 30, 240);
  c.noise = log_uniform(random, 5e-5, 5e-4);
  c.speeds[0] = log_uniform(random, 0.4, 1);
  c.friction = log_uniform(random, 0.005, 0.05);
  c.gap = c.speeds[0] * gsl_ran_flat(random, 0.6, 1);
  if (design == BUSY_CARTS) {
    c.push_from = 0.3;
    c.push_until = 0.6;
    c.bumper = 0.4;
    c.seconds = 3;
    c.axes[1] = -1;
  } else if (design == PENDULUMS) {
    c.length = log_uniform(random, 0.5, 2);
    c.gap = c.length * gsl_ran_flat(random, 0.1, 0.3);
    c.speeds[0] = c.friction = 0;
    c.c /= 3;
    c.scatter = 0.05;
    c.seconds = 6;
  }
  gsl_rng_free(random);
  return c;
}
