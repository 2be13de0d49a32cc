#include "table/xls/book.h"

#include "table/xls/compound.h"
#include "table/xls/records.h"

/* The types of records, as MS-XLS names them. */
enum { FILE_PASS = 0x2f, FONT = 0x31, BOUND_SHEET = 0x85, XF = 0xe0, SST = 0xfc, FORMAT = 0x41e };

static const char *take_name(ifit_xls_book *book, ifit_biff *biff, int count_bytes) {
  const char *name = ifit_biff_text(biff, count_bytes, NULL, NULL, &book->arena);
  return name ? name : "";
}

static bool take_font(ifit_xls_book *book, ifit_biff *biff, ifit_error *error) {
  enum { BEFORE_NAME = 14, NO_FONT = 4 }; /* the numbers of the fonts pass over that one */
  ifit_styles *styles = &book->styles;
  ifit_biff_skip(biff, BEFORE_NAME);
  return (styles->fonts.length != NO_FONT || ifit_styles_add_font(styles, false, error)) &&
         ifit_styles_add_font(styles, ifit_is_symbol_font(take_name(book, biff, 1)), error);
}

static void take_strings(ifit_xls_book *book, ifit_biff *biff) {
  ifit_biff_skip(biff, 4);
  for (uint32_t left = ifit_biff_take(biff, 4); left > 0 && !biff->damaged; left--) {
    ifit_xls_string string = {0};
    string.text = ifit_biff_text(biff, 2, &book->styles, &string.unstyled, &book->arena);
    ifit_text_append(&book->strings, (const char *)&string, sizeof string);
  }
}

static bool take_sheet(ifit_xls_book *book, ifit_biff *biff, ifit_error *error) {
  const uint32_t start = ifit_biff_take(biff, 4), state = ifit_biff_take(biff, 1) & 3;
  const bool has_cells = ifit_biff_take(biff, 1) == 0;
  if (!ifit_workbook_add_sheet(&book->workbook, take_name(book, biff, 1), state != 0, error))
    return false;
  book->starts[book->workbook.sheet_count - 1] = has_cells ? start : SIZE_MAX;
  return true;
}

static bool take_record(ifit_xls_book *book, ifit_biff *biff, uint32_t type, ifit_error *error) {
  const uint32_t number = ifit_biff_take(biff, type == XF || type == FORMAT ? 2 : 0);
  switch (type) {
  case FILE_PASS:
    return ifit_reject(error, IFIT_XLS_LOCKED);
  case FONT:
    return take_font(book, biff, error);
  case BOUND_SHEET:
    return take_sheet(book, biff, error);
  case XF:
    return ifit_styles_add(&book->styles, ifit_biff_take(biff, 2), number, error);
  case FORMAT:
    return ifit_styles_add_format(&book->styles, number,
                                  take_name(book, biff, biff->version == 8 ? 2 : 1), error);
  case SST:
    take_strings(book, biff);
    return true;
  default:
    return true;
  }
}

/* Sheets may not overlap, so that reading them all takes no longer than reading the stream. */
static bool bound_sheets(ifit_xls_book *book) {
  const size_t count = book->workbook.sheet_count;
  for (size_t i = 0; i < count; i++) {
    book->ends[i] = book->stream.length;
    for (size_t j = 0; j < count && book->starts[i] != SIZE_MAX; j++)
      if (j != i && book->starts[j] >= book->starts[i] && book->starts[j] < book->ends[i])
        book->ends[i] = book->starts[j];
    if (book->starts[i] != SIZE_MAX && book->starts[i] >= book->ends[i])
      return false;
  }
  return count > 0;
}

/* Before Excel 5 a file is one sheet, whose styles are not read. */
bool ifit_xls_book_read(ifit_xls_book *book, ifit_error *error) {
  ifit_biff biff = ifit_biff_open(ifit_text_view(&book->stream), book->stream.length, 0);
  if (biff.version < 5 && !ifit_workbook_add_sheet(&book->workbook, "Sheet", false, error))
    return false;
  for (uint32_t type = 0; ifit_biff_next(&biff, &type);)
    if ((biff.version >= 5 || type == FILE_PASS) && !take_record(book, &biff, type, error))
      return false;
  if (book->arena.failed || book->strings.failed)
    return ifit_no_memory(error);
  return (!biff.damaged && bound_sheets(book)) || ifit_reject(error, IFIT_XLS_DAMAGE);
}

void ifit_xls_book_free(ifit_xls_book *book) {
  ifit_text_free(&book->stream);
  ifit_text_free(&book->strings);
  ifit_styles_free(&book->styles);
  ifit_arena_free(&book->arena);
}
