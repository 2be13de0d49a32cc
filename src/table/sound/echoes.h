/* Takes a room's echoes out of a list of clicks.
 *
 * An echo follows every sound after the same delay, which bounces never do. The delays are learnt
 * from the loudest clicks that come out of silence. */
#ifndef IFIT_TABLE_SOUND_ECHOES_H
#define IFIT_TABLE_SOUND_ECHOES_H

#include "table/sound/clicks.h"

void ifit_drop_echoes(ifit_clicks *clicks);

#endif
