/* --sheet all and --run all: one entry of a study for each sheet or run of a file. */
#ifndef IFIT_IO_ALL_PARTS_H
#define IFIT_IO_ALL_PARTS_H

#include "io/study.h"

/* A whole file, or a sheet or a run of it. */
typedef struct ifit_piece {
  const ifit_entry *entry; /* whose options choose it */
  const char *name;        /* such as "sheet Monday, run 2"; NULL for a whole file */
  struct ifit_piece *next;
} ifit_piece;

/* The pieces that an entry's options ask for, between those `below` and `above` them, either of
 * which may be NULL. The list lives in `arena`, and needs the entry. NULL after an error. */
const ifit_piece *ifit_pieces_of(const ifit_entry *entry, const ifit_options *below,
                                 const ifit_options *above, ifit_arena *arena, ifit_error *error);

/* Fills `options`, which starts as {0}, with those `below` and the piece's choices over them. */
bool ifit_piece_options(const ifit_piece *piece, const ifit_options *below, ifit_options *options,
                        ifit_error *error);

/* Like ifit_entry_read. Later messages about the table name the piece. */
ifit_table *ifit_piece_read(const ifit_piece *piece, const ifit_options *options,
                            ifit_error *error);

#endif
