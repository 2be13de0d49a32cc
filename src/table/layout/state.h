/* What the stages of a reader share while they turn records into a table. */
#ifndef IFIT_TABLE_LAYOUT_STATE_H
#define IFIT_TABLE_LAYOUT_STATE_H

#include "table/cell.h"
#include "table/contents.h"
#include "table/meaning/time_base.h"
#include "table/settings.h"

/* The head is the first records, which are held back until the layout is clear. */
enum { IFIT_HEAD_RECORDS = 2000 };

/* Where the table lies among the first records. */
typedef struct {
  size_t first_row;                         /* an index into the head */
  const ifit_record *reference;             /* a row of data of the commonest shape */
  const ifit_record *title, *names, *units; /* the header, top down; any may be NULL */
  bool body[IFIT_MOST_COLUMNS];             /* where the reference row has numbers */
  size_t body_count;
  size_t block_rows; /* of data, before the next text or the end of the head */
} ifit_layout;

typedef struct {
  ifit_table *table;
  const ifit_table_settings *settings;
  size_t first_line, last_line; /* that are wanted */
  size_t header_line;           /* as the user gave it, or 0 */
  char decimal;                 /* likewise */

  bool sparse;  /* a sheet, whose rows leave out their empty cells */
  bool aligned; /* spaces separate the cells, so an empty one cannot be told */
  bool probing; /* stop once the layout is known */
  bool done;    /* the source may stop */

  ifit_arena scratch; /* for the head */
  ifit_record head[IFIT_HEAD_RECORDS];
  size_t head_count, head_bytes;
  bool settled;   /* the layout is known, and records stream */
  bool after_gap; /* the last line was empty */
  ifit_layout layout;
  ifit_time_base time_base;
  size_t units_remark; /* a line of the preamble that speaks of units, or 0 */

  size_t preamble_lines; /* that the format has read itself */
  ifit_skips hidden;     /* the rows that are read though a sheet hides them */

  ifit_excerpt unknown_suffix[IFIT_MOST_COLUMNS]; /* that a sheet shows after its numbers */

  ifit_excerpt footer;                        /* its first line */
  ifit_parsed_cell parsed[IFIT_MOST_COLUMNS]; /* of the current record */
} ifit_reader;

#endif
