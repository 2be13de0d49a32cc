/* What the sheets of an .xlsx workbook share: their list, the strings and the number formats.
 * The format is SpreadsheetML, of ECMA-376. */
#ifndef IFIT_TABLE_BOOK_H
#define IFIT_TABLE_BOOK_H

#include "table/package.h"
#include "table/reader.h"

enum { IFIT_MOST_SHEETS = 1000 };

typedef enum { IFIT_SHOWN_PLAIN, IFIT_SHOWN_PERCENT, IFIT_SHOWN_DATE } ifit_shown_as;

typedef struct {
  const char *name, *id;
  const char *part; /* NULL if it has no cells, like a chart */
  bool hidden;
} ifit_sheet;

/* Starts as {.path = ...}. */
typedef struct {
  const char *path;
  zip_t *package;
  ifit_arena arena;
  ifit_sheet sheets[IFIT_MOST_SHEETS];
  size_t sheet_count;
  ifit_text strings; /* each with its terminator */
  ifit_text starts;  /* a uint32_t for each: where it starts */
  ifit_text styles;  /* a byte for each: an ifit_shown_as */
} ifit_book;

bool ifit_book_open(ifit_book *book, ifit_error *error);
void ifit_book_close(ifit_book *book);

/* NULL if there is no such string. */
const char *ifit_book_string(const ifit_book *book, size_t index);

bool ifit_book_read_styles(ifit_book *book, const char *part, ifit_error *error);

/* Streams the rows of a sheet into a reader. */
bool ifit_book_read_sheet(const ifit_book *book, const ifit_sheet *sheet, ifit_reader *reader,
                          ifit_error *error);

/* Collects a string's runs of text, without its phonetic guides. Starts as {0}. */
typedef struct {
  ifit_text content, whole;
  bool phonetic;
} ifit_rich_text;

void ifit_rich_text_start(ifit_rich_text *text, const char *element);
void ifit_rich_text_end(ifit_rich_text *text, const char *element);
void ifit_rich_text_free(ifit_rich_text *text);

#endif
