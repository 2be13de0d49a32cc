/* Pixels: a length whose size the file does not tell. */
#ifndef IFIT_TABLE_PIXELS_H
#define IFIT_TABLE_PIXELS_H

#include "core/words.h"

static inline bool ifit_is_pixel_unit(const char *unit) {
  return ifit_word_in("px Px PX pix pixel Pixel pixels Pixels", unit, strlen(unit));
}

#endif
