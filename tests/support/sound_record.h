/* Simulated recordings of a bouncing ball in a room. */
#ifndef IFIT_TESTS_SOUND_RECORD_H
#define IFIT_TESTS_SOUND_RECORD_H

#include <stdbool.h>
#include <stddef.h>

enum { MOST_SOUNDED_BOUNCES = 80 };

typedef struct {
  int rate;
  size_t count;
  double *samples; /* from -1 to 1; the caller frees it */
  double cor;
  int bounces;
  double times[MOST_SOUNDED_BOUNCES];
} sound_record;

/* A constant cor from 0.5 to 0.93. Each bounce rings at three pitches, with 2 to 4 echoes of 20% to
 * 70% after 5 to 150 ms, and a reverberant tail. The first stands 25 to 50 dB above white noise and
 * as much mains hum. A third of the recordings clip, and a third have two stray clicks. */
sound_record simulate_sound(unsigned seed, int rate);

/* Writes 16-bit PCM, with `count` frames of `channels` samples. The samples repeat as needed. */
void write_wav(const char *path, const sound_record *record, size_t count, int channels);

#endif
