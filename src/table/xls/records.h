/* The records of a workbook's stream (BIFF, of MS-XLS), and a place in one of them. */
#ifndef IFIT_TABLE_XLS_RECORDS_H
#define IFIT_TABLE_XLS_RECORDS_H

#include "core/arena.h"
#include "table/workbook/style.h"

#include <stdint.h>

/* Reading past the end of a record goes on in the record that continues it. If there is none, it
 * gives zeros and sets `damaged`, which sticks. */
typedef struct {
  const char *at, *record_end, *end;
  bool damaged;
  int version; /* 2, 3 for Excel 3 and 4, 5 for Excel 5 and 95, or 8 for Excel 97 and later */
} ifit_biff;

/* In the first record of the part that begins at `start`. A part runs from a BOF to its EOF. */
ifit_biff ifit_biff_open(const char *stream, size_t size, size_t start);

/* Moves to the next record of the part, over any part within it such as a chart. False at its end,
 * or if it is damaged. */
bool ifit_biff_next(ifit_biff *biff, uint32_t *type);

/* An unsigned number of 1, 2 or 4 bytes. */
uint32_t ifit_biff_take(ifit_biff *biff, int bytes);
void ifit_biff_skip(ifit_biff *biff, size_t bytes);

/* A text after its length of `count_bytes`, in UTF-8; or NULL. The formatting of its characters is
 * skipped, but what `styles` says is in the Symbol font becomes Greek. `unstyled` receives the
 * number of bytes in the cell's own font. Both may be NULL. */
const char *ifit_biff_text(ifit_biff *biff, int count_bytes, const ifit_styles *styles,
                           size_t *unstyled, ifit_arena *arena);

#endif
