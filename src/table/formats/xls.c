/* An .xls workbook. FreeXL is not used: it fails on an empty text, which phyphox writes, drops the
 * results of formulas, takes numbers in km/h for times, and tells nothing of formats or fonts. */
#include "table/formats/format.h"
#include "table/xls/compound.h"
#include "table/xls/sheet.h"

/* A compound file, or the bare sheet of Excel 2, 3 or 4, which some instruments still write. */
static bool recognises(const ifit_data_file *file) {
  return ifit_file_starts_with(file, IFIT_COMPOUND_SIGNATURE) ||
         memcmp(file->start, "\x09\0\x04\0", 4) == 0 ||
         memcmp(file->start, "\x09\x02\x06\0", 4) == 0 ||
         memcmp(file->start, "\x09\x04\x06\0", 4) == 0;
}

static bool load_stream(const ifit_data_file *file, ifit_text *stream, ifit_error *error) {
  if (file->size > IFIT_MOST_UNPACKED)
    return ifit_reject(error, "the workbook has more than %d MiB; export the sheet as CSV",
                       IFIT_MOST_UNPACKED >> 20);
  const bool compound = ifit_file_starts_with(file, IFIT_COMPOUND_SIGNATURE);
  ifit_text whole = {0}, *bytes = compound ? &whole : stream;
  char block[1 << 16];
  for (size_t count = 0; (count = fread(block, 1, sizeof block, file->stream)) > 0;)
    ifit_text_append(bytes, block, count);
  const bool loaded =
      bytes->failed ? ifit_no_memory(error)
                    : !compound || ifit_compound_workbook(whole.data, whole.length, stream, error);
  ifit_text_free(&whole);
  return loaded;
}

static ifit_table *read_workbook(const ifit_data_file *file, const ifit_table_settings *settings,
                                 ifit_error *error) {
  ifit_xls_book book = {
      .workbook = {.path = file->path, .read_sheet = ifit_xls_read_sheet, .source = &book}};
  ifit_table *table = NULL;
  if (load_stream(file, &book.stream, error) && ifit_xls_book_read(&book, error))
    table = ifit_workbook_read(&book.workbook, settings, error);
  else
    ifit_error_prefix(error, "%.300s", file->path);
  ifit_xls_book_free(&book);
  return table;
}

const ifit_file_format ifit_xls_format = {.recognises = recognises, .read = read_workbook};
