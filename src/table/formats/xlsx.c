/* An .xlsx workbook: chooses its sheet, and reads that. */
#include "core/words.h"
#include "table/formats/format.h"
#include "table/layout/reader.h"
#include "table/messages.h"
#include "table/vocabulary.h"
#include "table/xlsx/book.h"
#include "table/xlsx/sheet.h"

#include <string.h>

/* From the least useful to the most. */
typedef enum { NO_TABLE, UNKNOWN_COLUMNS, KNOWN_COLUMNS } sheet_content;

static bool same_name(const char *a, const char *b) {
  a += strspn(a, " ");
  while (*a && ifit_lower(*a) == ifit_lower(*b))
    a++, b++;
  return !a[strspn(a, " ")] && !*b;
}

static const ifit_sheet *reject_sheets(const ifit_book *book, const char *why, const bool *listed,
                                       ifit_error *error) {
  ifit_text list = {0};
  for (size_t i = 0; i < book->sheet_count; i++)
    if (!listed || listed[i])
      ifit_text_printf(&list, "%s\"%.40s\"", list.length ? ", " : "", book->sheets[i].name);
  (void)ifit_reject(error, "%.300s: %s; choose with --sheet NAME from: %.500s", book->path, why,
                    ifit_text_view(&list));
  ifit_text_free(&list);
  return NULL;
}

static const ifit_sheet *find_sheet(ifit_book *book, const ifit_part_choice *choice,
                                    ifit_error *error) {
  for (size_t i = 0; i < book->sheet_count; i++)
    if (same_name(book->sheets[i].name, choice->name))
      return &book->sheets[i];
  if (choice->number >= 1 && choice->number <= book->sheet_count)
    return &book->sheets[choice->number - 1];
  const char *why = ifit_arena_printf(&book->arena, "%s: there is no sheet \"%.60s\"",
                                      choice->setting->origin, choice->name);
  return reject_sheets(book, why ? why : "no such sheet", NULL, error);
}

/* Judges a sheet by its first rows. */
static sheet_content probe(const ifit_book *book, const ifit_sheet *sheet, ifit_reader *reader,
                           ifit_error *error) {
  reader->probing = true;
  if (!ifit_book_read_sheet(book, sheet, reader, error))
    return reader->settled ? NO_TABLE : KNOWN_COLUMNS; /* a damaged one is not passed over */
  if (!ifit_reader_flush(reader, error))
    return NO_TABLE;
  /* A table that fills less than half of the rows, beyond a short preamble, is part of a list of
   * settings, where a name may happen to be known. */
  enum { SHORT_PREAMBLE = 10 };
  if (2 * reader->layout.block_rows + SHORT_PREAMBLE < reader->head_count)
    return UNKNOWN_COLUMNS;
  const ifit_table *table = reader->table;
  for (size_t i = 0; i < table->field_count; i++)
    if (table->fields[i].body && ifit_term_known(&table->fields[i].label.term))
      return KNOWN_COLUMNS;
  return UNKNOWN_COLUMNS;
}

/* `tables` counts the sheets that hold any table. */
static const ifit_sheet *only_usable_sheet(const ifit_book *book,
                                           const ifit_table_settings *settings, size_t *tables,
                                           ifit_error *error) {
  sheet_content contents[IFIT_MOST_SHEETS] = {NO_TABLE}, best = NO_TABLE;
  for (size_t i = 0; i < book->sheet_count; i++) {
    ifit_reader *reader = ifit_reader_new(book->path, settings, error);
    if (!reader)
      return NULL;
    if (!book->sheets[i].hidden)
      contents[i] = probe(book, &book->sheets[i], reader, NULL);
    best = contents[i] > best ? contents[i] : best;
    *tables += contents[i] != NO_TABLE;
    ifit_reader_free(reader);
  }
  bool usable[IFIT_MOST_SHEETS] = {false};
  size_t count = 0, last = 0;
  for (size_t i = 0; i < book->sheet_count; i++) {
    usable[i] = contents[i] == best;
    if (usable[i]) {
      count++;
      last = i;
    }
  }
  if (count == 1)
    return &book->sheets[last];
  return reject_sheets(book,
                       best == NO_TABLE ? "no visible sheet holds a table of numbers"
                                        : "several sheets hold a table",
                       usable, error);
}

static const ifit_sheet *choose_sheet(ifit_book *book, const ifit_table_settings *settings,
                                      size_t *tables, ifit_error *error) {
  if (settings->file.sheet.setting)
    return find_sheet(book, &settings->file.sheet, error);
  if (book->sheet_count == 1)
    return book->sheets;
  return only_usable_sheet(book, settings, tables, error);
}

static ifit_table *read_book(ifit_book *book, const ifit_table_settings *settings,
                             ifit_error *error) {
  size_t tables = 0;
  const ifit_sheet *sheet = choose_sheet(book, settings, &tables, error);
  ifit_reader *reader = sheet ? ifit_reader_new(book->path, settings, error) : NULL;
  if (!reader)
    return NULL;
  const bool read = ifit_book_read_sheet(book, sheet, reader, error);
  ifit_table *table = read ? ifit_reader_finish(reader, error) : NULL;
  ifit_reader_free(reader);
  if (table && tables > 1)
    ifit_table_warn(table, 0, NULL,
                    "only this sheet has columns of known meaning, so it is read; others hold "
                    "numbers too, and --sheet chooses");
  return table;
}

static ifit_table *read_workbook(const ifit_data_file *file, const ifit_table_settings *settings,
                                 ifit_error *error) {
  ifit_book book = {.path = file->path, .location = file->location};
  ifit_table *table = ifit_book_open(&book, error) ? read_book(&book, settings, error) : NULL;
  ifit_book_close(&book);
  return table;
}

/* Any zip archive, with entries or without. One that is not a workbook is refused when it is read.
 */
static bool recognises(const ifit_data_file *file) {
  return ifit_file_starts_with(file, "PK\x03\x04") || ifit_file_starts_with(file, "PK\x05\x06");
}

const ifit_file_format ifit_xlsx_format = {.recognises = recognises, .read = read_workbook};
