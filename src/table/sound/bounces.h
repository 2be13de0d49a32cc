/* Turns the sound of a bouncing body into a table with one row a bounce. */
#ifndef IFIT_TABLE_SOUND_BOUNCES_H
#define IFIT_TABLE_SOUND_BOUNCES_H

#include "table/settings.h"
#include "table/sound/envelope.h"
#include "table/table.h"

/* `start` is the time of the first sample. NULL, with an error that names the file, if no bounces
 * are heard. */
ifit_table *ifit_table_of_bounces(const ifit_envelope *envelope, double start, const char *name,
                                  const ifit_table_settings *settings, ifit_error *error);

#endif
