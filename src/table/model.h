/* The inside of a table, for the stages that fill it and the functions that show it. */
#ifndef IFIT_TABLE_MODEL_H
#define IFIT_TABLE_MODEL_H

#include "table/label.h"
#include "table/record.h"

#include <stdint.h>

/* A cell or a row that a message may have to quote. Line 0 means that there is none. */
typedef struct {
  size_t line;
  const char *text;
} ifit_spot;

/* One column of the file. */
typedef struct {
  const char *header; /* as written, with the unit from a row of units; "" if there is none */
  const char *group;  /* the title above it, where runs lie side by side; or NULL */
  ifit_label label;
  size_t run; /* from 1; 0 if all runs share it */

  bool body;     /* a typical row has a number here */
  bool settings; /* it lists an instrument's settings beside the data */
  bool made;     /* it is a time base, and not in the file */

  double *values; /* NULL until it has a number */
  size_t numbers, words;
  char mark;                    /* the decimal mark, once a cell has shown it for certain */
  bool has_integers;            /* before the mark was known, a cell other than 0 had none */
  bool mixed_marks;             /* its cells have shown both */
  size_t unit_in_cells;         /* the line of the cell that gave the unit; else 0 */
  ifit_spot doubtful[2];        /* the first like 1.234, and the first like 1,234 */
  ifit_spot missing, bare, cut; /* the first "n/a", number without a unit, and short row */
  bool resumed;                 /* it has numbers below that short row */
  ifit_spot fault;              /* the first cell that cannot be read, */
  const char *problem;          /* and the rest of the sentence about it */

  int meaning;      /* an ifit_column, or IFIT_ROLE_NONE */
  const char *note; /* why it has this meaning or none; or NULL */
  bool picked;      /* the user gave the meaning */
  bool root;        /* the meaning is the square root of the cells */
  bool unknown;     /* it holds measurements, and nothing tells what they are */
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
  IFIT_SKIP_COUNT
} ifit_skip_reason;

enum { IFIT_MOST_RANGES = 200, IFIT_MOST_WARNINGS = 40 };

/* The lines left out for one reason. All are counted, and the first ranges are listed. */
typedef struct {
  size_t lines, range_count;
  struct {
    uint32_t first, last;
  } ranges[IFIT_MOST_RANGES];
  size_t suspects; /* those that might have been data */
  ifit_spot first_suspect;
} ifit_skips;

/* From `row` on, rows come from consecutive lines. */
typedef struct {
  uint32_t row, line;
} ifit_stretch;

struct ifit_table {
  ifit_arena arena;
  const char *name;
  const char *sheet, *encoding, *delimiter; /* NULL where they do not apply */
  char decimal;
  size_t header_line, units_line, title_line; /* 0 where there is none */
  bool has_header;

  ifit_field *fields;
  size_t field_count, runs, chosen_run;
  bool declined[IFIT_COL_COUNT]; /* the user wants no column to have this meaning */
  size_t rows, capacity;
  ifit_stretch *stretches;
  size_t stretch_count, stretch_capacity;

  ifit_skips skips[IFIT_SKIP_COUNT];
  const char *warnings[IFIT_MOST_WARNINGS];
  size_t warning_count;
};

/* NULL if memory ran out. */
ifit_table *ifit_table_new(const char *name);

/* Makes room for `most` columns and a time base. */
bool ifit_table_reserve_fields(ifit_table *table, size_t most);
ifit_field *ifit_table_add_field(ifit_table *table, const char *header);

/* Gives a field its values, with every row so far empty. */
bool ifit_field_allocate(ifit_table *table, ifit_field *field, ifit_error *error);

/* Counts one more row, and makes room for it in the fields that have values. */
bool ifit_table_add_row(ifit_table *table, size_t line, ifit_error *error);
bool ifit_table_note_line(ifit_table *table, size_t row, size_t line);

/* Whether a field is mostly numbers. */
bool ifit_field_is_numeric(const ifit_field *field);

/* How many fields have a meaning, and the first of them or NULL. */
size_t ifit_table_candidates(const ifit_table *table, int meaning);
ifit_field *ifit_table_field(const ifit_table *table, int meaning);

/* From 1. */
size_t ifit_field_number(const ifit_table *table, const ifit_field *field);

/* Adds `3 ("Load (N)")`. */
void ifit_field_mention(const ifit_table *table, const ifit_field *field, ifit_text *text);

/* Puts the file, and any line and field, before the message of an error. */
void ifit_table_place(const ifit_table *table, size_t line, const ifit_field *field,
                      ifit_error *error);
#define ifit_table_reject(table, line, field, error, ...)                                          \
  (ifit_error_set(error, IFIT_BAD_INPUT, __VA_ARGS__),                                             \
   ifit_table_place(table, line, field, error), false)

void ifit_table_warn(ifit_table *table, size_t line, const ifit_field *field, const char *format,
                     ...) IFIT_PRINTF(4, 5);

/* Keeps the start of `text` in `spot`, unless that is taken. */
void ifit_table_spot(ifit_table *table, ifit_spot *spot, size_t line, const char *text);

/* Records a line that is left out. `suspect` is the record if it might have been data, else NULL.
 */
void ifit_table_skip(ifit_table *table, ifit_skip_reason reason, size_t line,
                     const ifit_record *suspect);
void ifit_table_warn_of_skips(ifit_table *table);
const char *ifit_skip_name(ifit_skip_reason reason);

/* Adds "1-3, 7 and 20 more", with at most `most` ranges. */
void ifit_skips_list(const ifit_skips *skips, size_t most, ifit_text *text);

#endif
