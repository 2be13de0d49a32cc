/* Whether a sound file has all the bytes that it states. libsndfile reads what is left of one in
 * silence, passes over damaged pages of Ogg, and leaks memory on a damaged first page. */
#ifndef IFIT_TABLE_FORMATS_SOUND_FRAMING_H
#define IFIT_TABLE_FORMATS_SOUND_FRAMING_H

#include "table/formats/format.h"

/* True of FLAC and MP3, whose decoders notice it themselves. */
bool ifit_sound_is_whole(const ifit_data_file *file);

#endif
