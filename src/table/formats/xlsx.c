/* An .xlsx workbook. */
#include "table/formats/format.h"
#include "table/xlsx/sheet.h"

static ifit_table *read_workbook(const ifit_data_file *file, const ifit_table_settings *settings,
                                 ifit_error *error) {
  ifit_book book = {
      .workbook = {.path = file->path, .read_sheet = ifit_book_read_sheet, .source = &book}};
  ifit_table *table = ifit_book_open(&book, file->location, error)
                          ? ifit_workbook_read(&book.workbook, settings, error)
                          : NULL;
  ifit_book_close(&book);
  return table;
}

/* Any zip archive, with entries or without. One that is not a workbook is refused when it is read.
 */
static bool recognises(const ifit_data_file *file) {
  return ifit_file_starts_with(file, "PK\x03\x04") || ifit_file_starts_with(file, "PK\x05\x06");
}

const ifit_file_format ifit_xlsx_format = {.recognises = recognises, .read = read_workbook};
