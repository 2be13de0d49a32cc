#include "support/sound_record.h"

#include "support/check.h"

#include <gsl/gsl_randist.h>
#include <stdio.h>
#include <stdlib.h>

enum { PITCHES = 3, MOST_ECHOES = 4 };

/* What the microphone hears of one click, whose peak is about 1. */
static double *room_response(gsl_rng *rng, int rate, size_t length) {
  double *direct = calloc(length, sizeof *direct), *heard = calloc(length, sizeof *heard);
  require(direct && heard, "no memory");
  const double decay = gsl_ran_flat(rng, 1e-3, 8e-3), tail = gsl_ran_flat(rng, 0.02, 0.06);
  for (int p = 0; p < PITCHES; p++) {
    const double step = 2 * M_PI * gsl_ran_flat(rng, 500, fmin(6000, 0.4 * rate)) / rate;
    for (size_t i = 0; (double)i < 10 * decay * rate; i++)
      direct[i] += sin(step * (double)i) * exp(-(double)i / rate / decay) / PITCHES;
  }
  const double diffuse = gsl_ran_flat(rng, 0, 0.04);
  for (size_t i = 0; i < length; i++)
    heard[i] = direct[i] + gsl_ran_gaussian_ziggurat(rng, diffuse) * exp(-(double)i / rate / tail);
  for (int e = (int)gsl_rng_uniform_int(rng, MOST_ECHOES - 1); e < MOST_ECHOES; e++) {
    const size_t delay = (size_t)(gsl_ran_flat(rng, 5e-3, 0.15) * rate);
    const double gain = gsl_ran_flat(rng, 0.2, 0.7);
    for (size_t i = delay; i < length; i++)
      heard[i] += gain * direct[i - delay];
  }
  free(direct);
  return heard;
}

static void add_click(sound_record *r, const double *response, size_t length, double time,
                      double loudness) {
  const size_t first = (size_t)round(time * r->rate);
  for (size_t i = 0; i < length && first + i < r->count; i++)
    r->samples[first + i] += loudness * response[i];
}

sound_record simulate_sound(unsigned seed, int rate) {
  gsl_rng *rng = gsl_rng_alloc(gsl_rng_mt19937);
  gsl_rng_set(rng, seed);
  sound_record r = {rate, .cor = gsl_ran_flat(rng, 0.5, 0.93)};
  double time = gsl_ran_flat(rng, 0.1, 1), flight = r.cor * gsl_ran_flat(rng, 0.45, 1);
  while (flight > 5e-3 && r.bounces < MOST_SOUNDED_BOUNCES) {
    r.times[r.bounces++] = time;
    time += flight;
    flight *= r.cor;
  }
  r.count = (size_t)((time + 0.5) * rate);
  r.samples = calloc(r.count, sizeof *r.samples);
  require(r.samples, "no memory");
  const size_t length = (size_t)(0.3 * rate);
  double *response = room_response(rng, rate, length);
  const double peak = seed % 3 == 1 ? 3 : 0.5;
  for (int b = 0; b < r.bounces; b++)
    add_click(&r, response, length, r.times[b],
              peak * pow(r.cor, b) * gsl_ran_lognormal(rng, 0, 0.15));
  for (int stray = 0; stray < 2 && seed % 3 == 2; stray++)
    add_click(&r, response, length, gsl_ran_flat(rng, 0, time), peak * gsl_ran_flat(rng, 0.1, 1));
  const double noise = peak * pow(10, -gsl_ran_flat(rng, 25, 50) / 20);
  for (size_t i = 0; i < r.count; i++) {
    const double hum = noise * sin(2 * M_PI * 50 * (double)i / rate);
    r.samples[i] = fmax(-1, fmin(1, r.samples[i] + hum + gsl_ran_gaussian_ziggurat(rng, noise)));
  }
  free(response);
  gsl_rng_free(rng);
  return r;
}

static void put(FILE *file, size_t value, int bytes) {
  for (int i = 0; i < bytes; i++)
    (void)putc_unlocked((int)(value >> (8 * i) & 0xff), file);
}

void write_wav(const char *path, const sound_record *record, size_t count, int channels) {
  FILE *file = fopen(path, "wbe");
  require(file, "cannot write %s", path);
  const size_t frame = 2 * (size_t)channels;
  (void)fputs("RIFF", file);
  put(file, 36 + count * frame, 4);
  (void)fputs("WAVEfmt ", file);
  put(file, 16, 4);
  put(file, 1, 2);
  put(file, (size_t)channels, 2);
  put(file, (size_t)record->rate, 4);
  put(file, (size_t)record->rate * frame, 4);
  put(file, frame, 2);
  put(file, 16, 2);
  (void)fputs("data", file);
  put(file, count * frame, 4);
  for (size_t i = 0; i < count * (size_t)channels; i++)
    put(file, (size_t)lround(32767 * record->samples[i % record->count]), 2);
  require(fclose(file) == 0, "cannot write %s", path);
}
