/* The inside of a table, for the stages that fill it and the functions that show it. */
#ifndef IFIT_TABLE_CONTENTS_H
#define IFIT_TABLE_CONTENTS_H

#include "core/arena.h"
#include "table/groups.h"
#include "table/label.h"

#include <stdint.h>

/* A cell or a row that a message may have to quote. Line 0 means that there is none. */
typedef struct {
  size_t line;
  const char *text;
} ifit_excerpt;

/* One column of the file. */
typedef struct {
  const char *header; /* as written, with the unit from a row of units; "" if there is none */
  const char *group;  /* the title above it, where runs lie side by side; or NULL */
  ifit_label label;
  size_t run; /* from 1; 0 if all runs share it */

  bool body;      /* the reference row of the layout has a number here */
  bool settings;  /* it lists an instrument's settings beside the data */
  bool generated; /* it is a time base, and not in the file */

  double *values;           /* NULL until it has a number */
  size_t numbers, words;    /* how many of its cells are of each sort */
  ifit_words groups;        /* of its words; or of all its cells, if it `keeps_text` */
  bool keeps_text;          /* it will be read as labels, in which 1.1 is not 1.10 */
  bool text_is_cut;         /* it has words below the rows that `groups` follows */
  double last_decimal;      /* the finest place typed in its first cells, zeros included; or 0 */
  char mark;                /* the decimal mark, once a cell has shown it for certain */
  bool has_integers;        /* before the mark was known, a cell other than 0 had none */
  bool mixed_marks;         /* its cells have shown both */
  size_t unit_in_cells;     /* the line of the cell that gave the unit; else 0 */
  ifit_excerpt doubtful[2]; /* the first like 1.234, and the first like 1,234 */
  ifit_excerpt missing, bare, cut; /* the first "n/a", number without a unit, and short row */
  bool resumed;                    /* it has numbers below that short row */
  ifit_excerpt repeated;           /* the first number that merged cells repeat */
  ifit_excerpt fault;              /* the first cell that cannot be read, */
  const char *problem;             /* and the rest of the sentence about it */

  int meaning;      /* an ifit_column, or IFIT_ROLE_NONE */
  const char *note; /* why it has this meaning or none; or NULL */
  bool picked;      /* the user gave the meaning */
  bool scaled;      /* and a factor */
  bool root;        /* the meaning is the square root of the cells */
  bool unknown;     /* it holds measurements, and nothing tells what they are */
  bool claimed;     /* something uses it by name */
  bool converted;   /* the values are in SI: the cells times `factor` */
  double factor;
} ifit_field;

typedef enum {
  IFIT_SKIP_UNWANTED,
  IFIT_SKIP_PREAMBLE,
  IFIT_SKIP_COMMENT,
  IFIT_SKIP_BLANK,
  IFIT_SKIP_HEADER_AGAIN,
  IFIT_SKIP_NO_VALUES,
  IFIT_SKIP_FILTERED,
  IFIT_SKIP_SUMMARY,
  IFIT_SKIP_FOOTER,
  IFIT_SKIP_HIDDEN,
  IFIT_SKIP_COUNT,
  IFIT_NOT_SKIPPED = IFIT_SKIP_COUNT
} ifit_skip_reason;

enum { IFIT_MOST_RANGES = 200, IFIT_MOST_WARNINGS = 40 };

/* In place of a decimal mark: the file has both. */
enum { IFIT_BOTH_MARKS = '?' };

/* The lines left out for one reason. All are counted, and the first ranges are listed. */
typedef struct {
  size_t lines, range_count;
  struct {
    uint32_t first, last;
  } ranges[IFIT_MOST_RANGES];
  size_t suspects; /* those that might have been data */
  ifit_excerpt first_suspect;
} ifit_skips;

/* From `row` on, rows come from consecutive lines. */
typedef struct {
  uint32_t row, line;
} ifit_line_span;

typedef struct ifit_table {
  ifit_arena arena;
  const char *name;
  const char *sheet, *encoding, *delimiter;   /* NULL where they do not apply */
  char decimal;                               /* '.', ',' or IFIT_BOTH_MARKS */
  size_t header_line, units_line, title_line; /* 0 where there is none */
  bool has_header;
  bool heard;            /* its rows are the bounces in a recording of sound */
  const char *variables; /* of a .mat file, that were read; or NULL */

  ifit_field *fields;
  size_t field_count;
  size_t runs, chosen_run;       /* that lie side by side; and the one read, from 1, or 0 for all */
  bool declined[IFIT_COL_COUNT]; /* the user wants no column to have this meaning */
  size_t rows, capacity;
  ifit_line_span *spans;
  size_t span_count, span_capacity;

  ifit_skips skips[IFIT_SKIP_COUNT];
  const char *warnings[IFIT_MOST_WARNINGS];
  size_t warning_count;
  size_t unknown_warning; /* the one about columns of unknown meaning, from 1; or 0 */
} ifit_table;

#endif
