/* Cuts lines of text into cells: with libcsv, or at spaces. */
#ifndef IFIT_TABLE_TEXT_SPLIT_H
#define IFIT_TABLE_TEXT_SPLIT_H

#include "table/row.h"

#include <csv.h>

typedef struct {
  struct csv_parser parser;
  char delimiter;
  size_t width; /* of the rows that spaces separate, if known; it helps to cut their header */
  bool open;    /* a quoted cell goes on in the next line */
  ifit_row_builder row;
} ifit_splitter;

void ifit_splitter_start(ifit_splitter *splitter, char delimiter);
void ifit_splitter_stop(ifit_splitter *splitter);

/* Fills `row` from a line without its end, or goes on with it while the splitter is `open`. */
void ifit_split_line(ifit_splitter *splitter, const char *line, size_t length);

/* Ends the row even if a quote is open. */
void ifit_split_close(ifit_splitter *splitter);

/* The length of the sign, and of the blanks round it, that makes a line a comment; or 0. */
size_t ifit_comment_sign(const char *line, size_t length);

/* Steps over the LF, CR, CR LF or CR CR LF at `end`; or stays, at the end of the text. */
static inline const char *ifit_next_line(const char *end) {
  if (end[0] == '\r' && end[1] == '\r' && end[2] == '\n')
    return end + 3;
  if (end[0] == '\r' && end[1] == '\n')
    return end + 2;
  return *end ? end + 1 : end;
}

#endif
