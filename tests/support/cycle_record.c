#include "support/cycle_record.h"

#include "support/check.h"

#include <gsl/gsl_randist.h>
#include <stdio.h>
#include <stdlib.h>

enum { STEPS_PER_CYCLE = 20000, MOST_ITERATIONS = 30 };

/* Each cycle but the last stops short, by this share of the depth for each one still to come. */
static const double shortfall = 0.2;

/* Rows are taken this share of a row late, since a force at the very corner has two values. */
static const double row_offset = 0.37;

typedef struct {
  double x, y, z, force;
} specimen;

static double stroke_time(const cycle_design *d) {
  return 1 + d->approach;
}

static double machine_at(const cycle_design *d, double time) {
  const double turns = fmax(0, time - d->wait) / (2 * stroke_time(d));
  const double cycle = fmin(floor(turns), d->cycles - 1), phase = turns - cycle;
  const double top = 1 - shortfall * (d->cycles - 1 - cycle);
  if (d->attached)
    return top * sin(2 * M_PI * phase);
  const double share = d->sine ? (1 - cos(2 * M_PI * phase)) / 2 : 1 - fabs(1 - 2 * phase);
  return (top + d->approach) * share - d->approach;
}

static double power(double x, double p) {
  return copysign(pow(fabs(x), p), x);
}

static double next_z(const cycle_design *d, double z, double stretch) {
  const double z_n = d->n > 0 ? power(z, d->n) : z;
  return z + stretch - d->beta * z_n * fabs(stretch) - d->gamma * fabs(z_n) * stretch;
}

/* The specimen one step later, if it follows a platen that is then at `platen`. */
static specimen follow(const cycle_design *d, specimen s, double platen, double step) {
  const bool lets_go = !d->attached && d->pull == 0;
  const double x = d->attached ? platen : fmax(0, platen), v = (x - s.x) / step;
  const double stretch = x - s.x - (d->in_series ? step * s.force / d->c : 0);
  specimen next = {x, s.y + stretch, next_z(d, s.z, stretch)};
  const double elastic = power(next.y, d->p);
  next.force =
      d->k * (d->beta > 0 ? d->alpha * elastic + (1 - d->alpha) * power(next.z, d->p) : elastic);
  const double spring = next.force, viscosity = d->in_series ? 0 : d->c * fabs(elastic);
  next.force += viscosity * v - (x > 0 ? d->pull : 0);
  if (!lets_go || next.force >= 0)
    return next;
  /* It stays behind, and creeps back as fast as its damper lets it. */
  const double rest = d->k * (d->alpha * power(s.y, d->p) + (1 - d->alpha) * power(s.z, d->p));
  const double creep = viscosity > 0 && rest > 0 ? fmax(x - s.x, -step * rest / viscosity) : 0;
  if (spring >= 0 || viscosity > 0)
    s = (specimen){s.x + creep, s.y + creep, next_z(d, s.z, creep)};
  s.force = 0;
  return s;
}

/* The frame gives by e = compliance * force. The force falls as e grows, so the root lies between a
 * guess and the e that its force gives, where the Illinois method finds it. */
static specimen press(const cycle_design *d, specimen s, double machine, double step) {
  double a = d->compliance * s.force;
  specimen next = follow(d, s, machine - a, step);
  double b = d->compliance * next.force, miss_a = b - a;
  for (int i = 0; i < MOST_ITERATIONS && fabs(b - a) > 1e-12; i++) {
    next = follow(d, s, machine - b, step);
    const double miss_b = d->compliance * next.force - b;
    if (fabs(miss_b) < 1e-11 || miss_a * miss_b > 0)
      break;
    const double between = b - miss_b * (b - a) / (miss_b - miss_a);
    next = follow(d, s, machine - between, step);
    const double miss = d->compliance * next.force - between;
    if (fabs(miss) < 1e-11)
      break;
    if (miss * miss_b < 0)
      a = b, miss_a = miss_b;
    else
      miss_a /= 2;
    b = between;
  }
  return next;
}

void simulate_cycle(const cycle_design *d, cycle_columns *columns) {
  const double row_time = (d->wait + 2 * stroke_time(d) * d->cycles) / d->rows;
  const int steps = 1 + (int)(STEPS_PER_CYCLE * d->cycles * stroke_time(d) / d->rows);
  const double kept = d->noise_length > 0 ? exp(-1 / d->noise_length) : 0;
  gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
  gsl_rng_set(random, d->seed);
  double noise = gsl_ran_gaussian(random, d->noise);
  specimen s = {0};
  columns->peak = 0;
  for (int row = 0; row < d->rows; row++) {
    const double time = columns->time[row] = (row + row_offset) * row_time,
                 felt = time - d->lag * row_time;
    const double x = columns->displacement[row] = machine_at(d, time);
    const bool returns = x < machine_at(d, time - row_time);
    columns->force[row] = (1 + d->gain_error) * s.force + d->tare + d->drift * time + d->tilt * x -
                          d->drag * returns + noise;
    columns->peak = fmax(columns->peak, fabs(s.force));
    noise = kept * noise + gsl_ran_gaussian(random, d->noise * sqrt(1 - kept * kept));
    for (int i = 1; i <= steps; i++)
      s = press(d, s, machine_at(d, felt + i * row_time / steps) - d->touch, row_time / steps);
  }
  gsl_rng_free(random);
}

double write_cycle(const char *name, cycle_design design) {
  cycle_columns *columns = malloc(sizeof *columns);
  FILE *file = fopen(scratch_path(name), "w");
  require(columns && file && design.rows <= MOST_CYCLE_ROWS, "cannot write %s", name);
  simulate_cycle(&design, columns);
  fputs("time (s),displacement (m),force (N)\n", file);
  for (int row = 0; row < design.rows; row++)
    fprintf(file, "%.9g,%.9g,%.9g\n", columns->time[row], columns->displacement[row],
            columns->force[row]);
  fclose(file);
  const double peak = columns->peak;
  free(columns);
  return peak;
}
