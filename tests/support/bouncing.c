#include "support/bouncing.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Compression and its rate; the first is negative in flight. */
typedef struct {
  double x, v;
} state;

static state rate_of(const bouncer *b, state s, bool touching) {
  const double x = fmax(0, s.x);
  const double force = touching ? b->k * pow(x, b->p) + b->c * pow(x, b->q) * s.v : 0;
  const double resistance =
      b->friction * ((s.v > 0) - (s.v < 0)) + (touching ? 0 : b->drag * s.v * fabs(s.v));
  return (state){s.v, b->gravity - resistance - (b->pulls ? force : fmax(0, force)) / b->mass};
}

static state moved(state s, double time, state rate) {
  return (state){s.x + time * rate.x, s.v + time * rate.v};
}

static state runge_kutta(const bouncer *body, state s, double h, bool touching) {
  const state a = rate_of(body, s, touching), b = rate_of(body, moved(s, h / 2, a), touching);
  const state c = rate_of(body, moved(s, h / 2, b), touching);
  const state d = rate_of(body, moved(s, h, c), touching);
  return moved(moved(moved(moved(s, h / 6, a), h / 3, b), h / 3, c), h / 6, d);
}

/* One step, which is split where the body meets or leaves the surface. */
static state take_step(const bouncer *body, state s, double time, double h, bounce_log *log) {
  const bool touching = s.x > 0;
  const state next = runge_kutta(body, s, h, touching);
  if ((next.x > 0) == touching)
    return next;
  double low = 0, high = h;
  for (int i = 0; i < 40; i++) {
    const double middle = (low + high) / 2;
    *((runge_kutta(body, s, middle, touching).x > 0) == touching ? &low : &high) = middle;
  }
  s = runge_kutta(body, s, high, touching);
  if (!touching && log->count < MOST_BOUNCES) {
    log->touch[log->count] = time + high;
    log->speed[log->count++] = s.v;
  }
  return runge_kutta(body, s, h - high, !touching);
}

bounce_log simulate_bounces(const bouncer *body, double interval, size_t count, double *heights) {
  const int steps = (int)ceil(interval / body->step);
  const double h = interval / steps;
  bounce_log log = {0};
  state s = {-body->height, 0};
  for (size_t i = 0; i < count; i++) {
    heights[i] = -s.x;
    for (int j = 0; j < steps && i + 1 < count; j++)
      s = take_step(body, s, (double)i * interval + j * h, h, &log);
  }
  return log;
}

static double seeded_uniform(uint64_t *seed) {
  uint64_t z = *seed += 0x9e3779b97f4a7c15;
  z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
  z = (z ^ z >> 27) * 0x94d049bb133111eb;
  return ldexp((double)((z ^ z >> 31) >> 11) + 0.5, -53);
}

double seeded_normal(uint64_t *seed) {
  const double radius = sqrt(-2 * log(seeded_uniform(seed)));
  return radius * cos(2 * M_PI * seeded_uniform(seed));
}

const char *simulated_track(const char *name, const bouncer *body, const recorder *how) {
  const size_t held = (size_t)(how->hold * how->rate), count = (size_t)(how->seconds * how->rate);
  double *heights = calloc(count, sizeof *heights);
  FILE *file = fopen(scratch_path(name), "w");
  require(heights && file, "cannot write %s", name);
  simulate_bounces(body, 1 / how->rate, count, heights);
  uint64_t seed = how->seed;
  fputs("time (s),position (m)\n", file);
  for (size_t row = 0; row < held + count; row++) {
    const double height = row < held ? body->height : heights[row - held];
    double time = (double)row / how->rate;
    double position = how->zero + how->sign * (height + how->noise * seeded_normal(&seed));
    if (how->spoil)
      how->spoil(row, &time, &position);
    if (!isnan(time))
      fprintf(file, "%.10g,", time);
    if (!isnan(time) && !isnan(position))
      fprintf(file, "%.10g", position);
    if (!isnan(time))
      fputc('\n', file);
  }
  fclose(file);
  free(heights);
  return name;
}

json_t *fit_json(const char *arguments) {
  return run_json("impactfit fit %s --uncertainty linear --threads 1 --json", arguments);
}

const char *warning_text(json_t *result, const char *code) {
  json_t *warnings = at_path(result, "warnings");
  size_t i = 0;
  while (i < json_array_size(warnings) &&
         strcmp(text_at(json_array_get(warnings, i), "code"), code) != 0)
    i++;
  require(i < json_array_size(warnings), "there is no warning %s", code);
  return text_at(json_array_get(warnings, i), "message");
}

bool interval_holds(json_t *result, const char *name, double value) {
  const json_t *interval = at_path(result, format("parameters/%s/interval", name));
  const json_t *low = json_array_get(interval, 0), *high = json_array_get(interval, 1);
  return (json_is_null(low) || json_number_value(low) <= value) &&
         (json_is_null(high) || value <= json_number_value(high));
}
