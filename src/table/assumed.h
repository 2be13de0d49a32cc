/* What a table leaves open about the units of its columns. */
#ifndef IFIT_TABLE_ASSUMED_H
#define IFIT_TABLE_ASSUMED_H

#include "table/table.h"

/* Whether a column's values are still in pixels. */
bool ifit_is_in_pixels(const ifit_table *table, ifit_column column);

/* Its number in the file, from 1, as --column takes it; 0 if there is no such column. */
size_t ifit_column_number(const ifit_table *table, ifit_column column);

/* The number of a column that counts frames which nothing has turned into times, or 0. */
size_t ifit_frames_column(const ifit_table *table);

/* The number of the first column of measurements that is not used, for a hint to offer; or 0. */
size_t ifit_unused_column(const ifit_table *table);

#endif
