/* Tells bounces from echoes and other clicks, by their rhythm.
 *
 * Each flight lasts a slowly changing share of the one before. Any three clicks thus foretell a
 * fourth, and a run is followed for as long as a click comes when it is due. An echo has the same
 * rhythm but is fainter, so of runs that overlap the loudest and longest is kept. */
#ifndef IFIT_TABLE_SOUND_RHYTHM_H
#define IFIT_TABLE_SOUND_RHYTHM_H

#include "table/sound/clicks.h"

/* Three clicks have a rhythm whatever they are, so it takes a fourth to show a run. */
enum { IFIT_FEWEST_BOUNCES = 4 };

/* Sets `run[i]` above 0, and the same within one run, for each click that is a bounce. It must
 * start as zeros. False if memory runs out. */
bool ifit_find_bounces(const ifit_clicks *clicks, size_t *run);

#endif
