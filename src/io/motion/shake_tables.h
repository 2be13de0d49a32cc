/* The runs of `shake` as CSV and as JSON. */
#ifndef IFIT_IO_MOTION_SHAKE_TABLES_H
#define IFIT_IO_MOTION_SHAKE_TABLES_H

#include "core/text.h"
#include "result/motion/shaking.h"

void ifit_write_shake_csv(ifit_text *text, const ifit_shaking *shaking);
void ifit_write_shake_json(ifit_text *text, const ifit_shaking *shaking);

#endif
