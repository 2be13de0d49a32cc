/* Finds the sharp sounds in a recording: bounces, their echoes, and whatever else clicks. */
#ifndef IFIT_TABLE_SOUND_CLICKS_H
#define IFIT_TABLE_SOUND_CLICKS_H

#include "table/sound/envelope.h"

typedef struct {
  double time;     /* s, from the first sample to its onset */
  double loudness; /* the amplitude that it adds */
  double contrast; /* its energy over that of what came just before */
} ifit_click;

typedef struct {
  size_t count;
  ifit_click *items; /* in order of time; the caller frees it */
} ifit_clicks;

/* False if memory runs out. */
bool ifit_find_clicks(const ifit_envelope *envelope, ifit_clicks *clicks);

#endif
