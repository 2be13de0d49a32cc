#include "table/workbook/choice.h"

#include "core/words.h"
#include "table/layout/reader.h"
#include "table/messages.h"
#include "table/vocabulary.h"

#include <stdio.h>

/* From the least useful to the most. */
typedef enum { NO_TABLE, UNKNOWN_COLUMNS, KNOWN_COLUMNS } sheet_content;

bool ifit_workbook_add_sheet(ifit_workbook *book, const char *name, bool hidden,
                             ifit_error *error) {
  if (book->sheet_count == IFIT_MOST_SHEETS)
    return ifit_reject(error, "more than %d sheets; export the one you need as CSV",
                       IFIT_MOST_SHEETS);
  book->sheets[book->sheet_count++] = (ifit_sheet){name, hidden};
  return name || ifit_no_memory(error);
}

static bool read_sheet(const ifit_workbook *book, const ifit_sheet *sheet, ifit_reader *reader,
                       ifit_error *error) {
  reader->table->sheet = ifit_arena_printf(&reader->table->arena, "%s", sheet->name);
  ifit_grid *grid = ifit_grid_new(reader, error);
  const bool read = grid && book->read_sheet(book->source, (size_t)(sheet - book->sheets), grid,
                                             &reader->done, error);
  ifit_grid_free(grid);
  return read;
}

static bool same_name(const char *a, const char *b) {
  a += strspn(a, " ");
  while (*a && ifit_lower(*a) == ifit_lower(*b))
    a++, b++;
  return !a[strspn(a, " ")] && !*b;
}

static const ifit_sheet *reject_sheets(const ifit_workbook *book, const char *why,
                                       const bool *listed, ifit_error *error) {
  ifit_text list = {0};
  for (size_t i = 0; i < book->sheet_count; i++)
    if (!listed || listed[i])
      ifit_text_printf(&list, "%s\"%.40s\"", list.length ? ", " : "", book->sheets[i].name);
  (void)ifit_reject(error, "%.300s: %s; choose with --sheet NAME from: %.500s", book->path, why,
                    ifit_text_view(&list));
  ifit_text_free(&list);
  return NULL;
}

static const ifit_sheet *find_sheet(const ifit_workbook *book, const ifit_part_choice *choice,
                                    ifit_error *error) {
  for (size_t i = 0; i < book->sheet_count; i++)
    if (same_name(book->sheets[i].name, choice->name))
      return &book->sheets[i];
  if (choice->number >= 1 && choice->number <= book->sheet_count)
    return &book->sheets[choice->number - 1];
  char why[400];
  snprintf(why, sizeof why, "%.300s: there is no sheet \"%.60s\"", choice->setting->origin,
           choice->name);
  return reject_sheets(book, why, NULL, error);
}

/* Judges a sheet by its first rows. */
static sheet_content probe(const ifit_workbook *book, const ifit_sheet *sheet, ifit_reader *reader,
                           ifit_error *error) {
  reader->probing = true;
  if (!read_sheet(book, sheet, reader, error))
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
static const ifit_sheet *only_usable_sheet(const ifit_workbook *book,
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
  for (size_t i = 0; i < book->sheet_count && settings->file.sheet_names && best != NO_TABLE; i++)
    if (usable[i])
      ifit_text_append(settings->file.sheet_names, book->sheets[i].name,
                       strlen(book->sheets[i].name) + 1);
  if (count == 1)
    return &book->sheets[last];
  return reject_sheets(book,
                       best == NO_TABLE ? "no visible sheet holds a table of numbers"
                                        : "several sheets hold a table",
                       usable, error);
}

static const ifit_sheet *choose_sheet(const ifit_workbook *book,
                                      const ifit_table_settings *settings, size_t *tables,
                                      ifit_error *error) {
  if (settings->file.sheet.setting)
    return find_sheet(book, &settings->file.sheet, error);
  if (book->sheet_count == 1 && !settings->file.sheet_names)
    return book->sheets;
  return only_usable_sheet(book, settings, tables, error);
}

ifit_table *ifit_workbook_read(const ifit_workbook *book, const ifit_table_settings *settings,
                               ifit_error *error) {
  size_t tables = 0;
  const ifit_sheet *sheet = choose_sheet(book, settings, &tables, error);
  ifit_reader *reader = sheet ? ifit_reader_new(book->path, settings, error) : NULL;
  if (!reader)
    return NULL;
  const bool read = read_sheet(book, sheet, reader, error);
  ifit_table *table = read ? ifit_reader_finish(reader, error) : NULL;
  ifit_reader_free(reader);
  if (table && tables > 1)
    ifit_table_warn(table, 0, NULL,
                    "only this sheet has columns of known meaning, so it is read; others hold "
                    "numbers too, and --sheet chooses");
  return table;
}
