/* Tells bounces from echoes and other clicks, by their rhythm.
 *
 * Each flight lasts a slowly changing share of the one before. Any three clicks thus foretell a
 * fourth, and a run is followed for as long as a click comes when it is due. Of runs that overlap,
 * the loudest, longest and most regular is kept. */
#ifndef IFIT_TABLE_SOUND_RHYTHM_H
#define IFIT_TABLE_SOUND_RHYTHM_H

#include "table/sound/clicks.h"

/* With fewer bounces, a rhythm can be chance. */
enum { IFIT_BOUNCES_BEYOND_DOUBT = 6 };

/* Sets `run[i]` above 0, and the same within one run, for each click that is a bounce. It must
 * start as zeros. False if memory runs out. */
bool ifit_find_bounces(const ifit_clicks *clicks, size_t *run);

/* Whether a sound between two bounces is too loud to be an echo of either. */
bool ifit_rivals(const ifit_click *sound, const ifit_click *before, const ifit_click *after);

#endif
