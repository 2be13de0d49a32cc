/* Chooses the sheet of a workbook, and reads it. */
#include "table/book.h"
#include "table/sources.h"

#include "core/words.h"

#include <stdlib.h>

typedef enum { NO_TABLE, UNKNOWN_COLUMNS, KNOWN_COLUMNS } promise;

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

static const ifit_sheet *find_sheet(ifit_book *book, const ifit_setting *setting,
                                    ifit_error *error) {
  for (size_t i = 0; i < book->sheet_count; i++)
    if (same_name(book->sheets[i].name, setting->value))
      return &book->sheets[i];
  char *end = NULL;
  const size_t number = strtoul(setting->value, &end, 10);
  if (!*end && number >= 1 && number <= book->sheet_count)
    return &book->sheets[number - 1];
  const char *why = ifit_arena_printf(&book->arena, "%s: there is no sheet \"%.60s\"",
                                      setting->origin, setting->value);
  return reject_sheets(book, why ? why : "no such sheet", NULL, error);
}

/* Judges a sheet by its first rows. */
static promise probe(const ifit_book *book, const ifit_sheet *sheet, ifit_reader *reader,
                     ifit_error *error) {
  reader->probing = true;
  if (!ifit_book_read_sheet(book, sheet, reader, error))
    return reader->settled ? NO_TABLE : KNOWN_COLUMNS; /* a damaged one is not passed over */
  if (!ifit_reader_flush(reader, error))
    return NO_TABLE;
  if (2 * reader->layout.block_rows + 10 < reader->head_count)
    return UNKNOWN_COLUMNS; /* a list of settings, where a name may happen to be known */
  const ifit_table *table = reader->table;
  for (size_t i = 0; i < table->field_count; i++)
    if (table->fields[i].body && ifit_term_known(&table->fields[i].label.term))
      return KNOWN_COLUMNS;
  return UNKNOWN_COLUMNS;
}

/* `tables` counts the sheets that hold any table. */
static const ifit_sheet *only_usable_sheet(const ifit_book *book, const ifit_options *options,
                                           size_t *tables, ifit_error *error) {
  promise promises[IFIT_MOST_SHEETS] = {NO_TABLE}, best = NO_TABLE;
  for (size_t i = 0; i < book->sheet_count; i++) {
    ifit_reader *reader = ifit_reader_new(book->path, options, error);
    if (!reader)
      return NULL;
    if (!book->sheets[i].hidden)
      promises[i] = probe(book, &book->sheets[i], reader, NULL);
    best = promises[i] > best ? promises[i] : best;
    *tables += promises[i] != NO_TABLE;
    ifit_reader_free(reader);
  }
  bool usable[IFIT_MOST_SHEETS] = {false};
  size_t count = 0, last = 0;
  for (size_t i = 0; i < book->sheet_count; i++)
    if ((usable[i] = promises[i] == best))
      count++, last = i;
  if (count == 1)
    return &book->sheets[last];
  return reject_sheets(book,
                       best == NO_TABLE ? "no visible sheet holds a table of numbers"
                                        : "several sheets hold a table",
                       usable, error);
}

static ifit_table *read_book(ifit_book *book, const ifit_options *options, ifit_error *error) {
  const ifit_setting *setting = ifit_options_get(options, "sheet");
  size_t tables = 0;
  const ifit_sheet *sheet = setting ? find_sheet(book, setting, error)
                            : book->sheet_count == 1
                                ? book->sheets
                                : only_usable_sheet(book, options, &tables, error);
  ifit_reader *reader = sheet ? ifit_reader_new(book->path, options, error) : NULL;
  ifit_table *table = reader && ifit_book_read_sheet(book, sheet, reader, error)
                          ? ifit_reader_finish(reader, error)
                          : NULL;
  ifit_reader_free(reader);
  if (table && tables > 1)
    ifit_table_warn(table, 0, NULL,
                    "only this sheet has columns of known meaning, so it is read; others hold "
                    "numbers too, and --sheet chooses");
  return table;
}

ifit_table *ifit_read_workbook(const char *path, const ifit_options *options, ifit_error *error) {
  ifit_book book = {.path = path};
  ifit_table *table = ifit_book_open(&book, error) ? read_book(&book, options, error) : NULL;
  ifit_book_close(&book);
  return table;
}
