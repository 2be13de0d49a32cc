/* Turns the sound of a bouncing body into a table with one row a bounce. */
#ifndef IFIT_TABLE_SOUND_BOUNCES_H
#define IFIT_TABLE_SOUND_BOUNCES_H

#include "table/settings.h"
#include "table/sound/envelope.h"
#include "table/table.h"

/* Samples that can be played more than once. */
typedef struct {
  const char *name;
  double start, rate; /* the time of the first sample, and samples a second */
  size_t samples;     /* of each channel */
  int channels;
  /* Gives all the samples to ifit_envelope_add. */
  bool (*play)(void *context, ifit_envelope *envelope, ifit_error *error);
  void *context;
} ifit_recording;

/* NULL, with an error that names the recording, if no bounces are heard. */
ifit_table *ifit_table_of_bounces(const ifit_recording *recording,
                                  const ifit_table_settings *settings, ifit_error *error);

#endif
