/* The columns of a video track: frames for times, and pixels for lengths. */
#ifndef IFIT_TABLE_MEANING_VIDEO_H
#define IFIT_TABLE_MEANING_VIDEO_H

#include "table/contents.h"
#include "table/settings.h"

/* Whether a field numbers the frames. */
bool ifit_counts_frames(const ifit_field *field);

/* Finds the factor of a field in pixels. A position without a scale stays in pixels, for its
 * experiment to scale. */
bool ifit_pixel_factor(const ifit_table *table, ifit_field *field, const ifit_column_scale *scale,
                       ifit_error *error);

/* Of rival positions in pixels, keeps the axis along which the body goes back and forth. */
void ifit_choose_video_axis(ifit_table *table);

#endif
