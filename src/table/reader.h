/* Records to a table. The first records are held back until the layout is clear; the rest stream.
 */
#ifndef IFIT_TABLE_READER_H
#define IFIT_TABLE_READER_H

#include "table/cell.h"
#include "table/meaning.h"

enum { IFIT_HEAD_RECORDS = 2000 };

/* Where the table lies among the first records. */
typedef struct {
  size_t first_row;                         /* an index into the head */
  const ifit_record *typical;               /* a row of data of the commonest shape */
  const ifit_record *title, *names, *units; /* the header, top down; any may be NULL */
  bool body[IFIT_MOST_COLUMNS];             /* where the typical row has numbers */
  size_t body_count;
  size_t block_rows; /* of data, before the next text or the end of the head */
} ifit_layout;

typedef struct {
  ifit_table *table;
  const ifit_options *options;
  size_t first_line, last_line, header_line; /* from the settings; `header_line` may be 0 */
  bool no_header;
  char decimal; /* as the user gave it, or 0 */

  bool sparse;  /* a sheet, whose rows leave out their empty cells */
  bool aligned; /* spaces separate the cells, so an empty one cannot be told */
  bool probing; /* stop once the layout is known */
  bool done;    /* the source may stop */

  ifit_arena scratch;
  ifit_record head[IFIT_HEAD_RECORDS];
  size_t head_count, head_bytes;
  bool settled, after_gap;
  ifit_layout layout;
  ifit_time_base time_base;
  size_t units_remark; /* a line of the preamble that speaks of units, or 0 */

  ifit_spot footer; /* its first line */
  ifit_reading readings[IFIT_MOST_COLUMNS];
} ifit_reader;

/* A reader with an empty table, or NULL. */
ifit_reader *ifit_reader_new(const char *name, const ifit_options *options, ifit_error *error);
void ifit_reader_free(ifit_reader *reader);

/* Whether the settings ask for this line. One that they do not is accounted for. */
bool ifit_reader_wants(ifit_reader *reader, size_t line);
bool ifit_reader_add(ifit_reader *reader, ifit_row *row, size_t line, bool comment,
                     ifit_error *error);

/* Settles the layout if the records were too few to do so. */
bool ifit_reader_flush(ifit_reader *reader, ifit_error *error);

/* Hands over the table, with its meanings and in SI; or NULL. */
ifit_table *ifit_reader_finish(ifit_reader *reader, ifit_error *error);

/* The stages, in their order. */
bool ifit_find_layout(ifit_reader *reader, ifit_error *error);
bool ifit_name_fields(ifit_reader *reader, ifit_error *error);
void ifit_read_preamble(ifit_reader *reader);
bool ifit_add_body_record(ifit_reader *reader, const ifit_record *record, ifit_error *error);
bool ifit_store_row(ifit_reader *reader, const ifit_record *record, ifit_error *error);
bool ifit_check_cells(ifit_reader *reader, ifit_error *error);

/* Whether a record begins like "Mass:", and the rows of data do not. */
bool ifit_begins_with_key(const ifit_layout *layout, const ifit_record *record);

/* Records a comment line, as a suspect if it holds nothing but numbers. */
void ifit_skip_comment(ifit_reader *reader, const ifit_record *record);

/* Finds the header among the records just above `first_row`, and returns how convincing it is. */
size_t ifit_find_header(const ifit_reader *reader, size_t top, ifit_layout *layout);

/* How many cells of a record are names of known meaning. */
size_t ifit_known_names(const ifit_record *record);

#endif
