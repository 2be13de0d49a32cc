#include "table/row.h"

#include "core/words.h"

#include <string.h>

/* The length of a blank, a no-break space or a stray byte-order mark at `at`, or 0. */
static size_t padding(const char *at, const char *end) {
  if ((unsigned char)*at < 0x80)
    return *at <= ' ';
  return ifit_begins(at, end, "\xc2\xa0") + ifit_begins(at, end, "\xef\xbb\xbf") +
         ifit_begins(at, end, "\xe2\x80\x8b");
}

static size_t trailing_padding(const char *start, const char *end) {
  if ((unsigned char)end[-1] < 0x80)
    return end[-1] <= ' ';
  for (size_t size = 2; size <= 3 && size <= (size_t)(end - start); size++)
    if (padding(end - size, end) == size)
      return size;
  return 0;
}

void ifit_row_clear(ifit_row_builder *row) {
  row->bytes.length = row->count = 0;
  row->overfull = row->hidden = false;
}

void ifit_row_add(ifit_row_builder *row, const char *bytes, size_t length, bool typed) {
  const char *end = bytes + length;
  for (size_t size; bytes < end && (size = padding(bytes, end)) > 0;)
    bytes += size;
  for (size_t size; bytes < end && (size = trailing_padding(bytes, end)) > 0;)
    end -= size;
  length = (size_t)(end - bytes);
  if (row->count == IFIT_MOST_COLUMNS) {
    row->overfull |= length > 0;
    return;
  }
  ifit_text_append(&row->bytes, bytes, length);
  ifit_text_append(&row->bytes, "", 1);
  row->cells[row->count++] = (ifit_cell){.length = length, .typed = typed};
}

ifit_record ifit_row_record(ifit_row_builder *row, size_t line) {
  const size_t count = row->bytes.failed ? 0 : row->count;
  for (size_t i = 0, at = 0; i < count; at += row->cells[i++].length + 1)
    row->cells[i].text = row->bytes.data + at;
  return (ifit_record){.line = line, .count = count, .cells = row->cells, .hidden = row->hidden};
}

const char *ifit_record_text(const ifit_record *record, size_t column) {
  return record && column < record->count ? record->cells[column].text : "";
}

size_t ifit_record_first_filled(const ifit_record *record) {
  size_t first = 0;
  while (first < record->count && record->cells[first].length == 0)
    first++;
  return first;
}

size_t ifit_record_extent(const ifit_record *record) {
  size_t extent = record->count;
  while (extent > 0 && record->cells[extent - 1].length == 0)
    extent--;
  return extent;
}

bool ifit_record_equal(const ifit_record *a, const ifit_record *b) {
  bool equal = b && ifit_record_extent(a) == ifit_record_extent(b);
  for (size_t i = 0; equal && i < a->count; i++)
    equal = strcmp(a->cells[i].text, ifit_record_text(b, i)) == 0;
  return equal;
}
