/* A sound that was saved as a table of samples. */
#ifndef IFIT_TABLE_SOUND_WAVEFORM_H
#define IFIT_TABLE_SOUND_WAVEFORM_H

#include "table/settings.h"
#include "table/table.h"

/* If a table is a waveform, frees it and returns its bounces, or NULL on an error. Any other table
 * is returned as it is. A waveform is sampled evenly and fast, and either its header says that it
 * is sound, or the user has asked for bounce times. */
ifit_table *ifit_hear_waveform(ifit_table *table, const ifit_table_settings *settings,
                               ifit_error *error);

#endif
