#include "table/xls/records.h"

#include "table/formats/bytes.h"
#include "table/workbook/letters.h"

#include <stdlib.h>

/* The types of records, as MS-XLS names them. Those of older versions end in their number. */
enum { BOF_2 = 0x9, END_OF_FILE = 0xa, CONTINUE = 0x3c, BOF_3 = 0x209, BOF_4 = 0x409, BOF = 0x809 };

static uint32_t next_record(ifit_biff *biff) {
  enum { HEAD_BYTES = 4 };
  const char *head = biff->record_end;
  biff->damaged |=
      biff->end - head < HEAD_BYTES || biff->end - head - HEAD_BYTES < ifit_u16(head + 2);
  if (biff->damaged)
    return 0;
  biff->at = head + HEAD_BYTES;
  biff->record_end = biff->at + ifit_u16(head + 2);
  return ifit_u16(head);
}

static bool begins_part(uint32_t type) {
  return type == BOF || type == BOF_2 || type == BOF_3 || type == BOF_4;
}

ifit_biff ifit_biff_open(const char *stream, size_t size, size_t start) {
  enum { EXCEL_97 = 0x600 };
  const char *at = stream + (start < size ? start : size);
  ifit_biff biff = {at, at, stream + size};
  const uint32_t type = next_record(&biff);
  biff.damaged |= !begins_part(type);
  biff.version = type == BOF_2 ? 2 : type != BOF ? 3 : ifit_biff_take(&biff, 2) == EXCEL_97 ? 8 : 5;
  return biff;
}

bool ifit_biff_next(ifit_biff *biff, uint32_t *type) {
  for (size_t depth = 0; !biff->damaged;) {
    *type = next_record(biff);
    if (depth == 0 && !begins_part(*type))
      return *type != END_OF_FILE && !biff->damaged;
    depth = depth + begins_part(*type) - (*type == END_OF_FILE);
  }
  return false;
}

uint32_t ifit_biff_take(ifit_biff *biff, int bytes) {
  uint32_t value = 0;
  for (int i = 0; i < bytes; i++) {
    while (biff->at == biff->record_end && !biff->damaged)
      biff->damaged = next_record(biff) != CONTINUE;
    if (biff->damaged)
      return 0;
    value |= (uint32_t)(unsigned char)*biff->at++ << 8 * i;
  }
  return value;
}

void ifit_biff_skip(ifit_biff *biff, size_t bytes) {
  for (; bytes > 0 && !biff->damaged; bytes--)
    ifit_biff_take(biff, 1);
}

/* Before Excel 97 characters are bytes, which are taken for Latin-1. */
static void take_characters(ifit_biff *biff, uint16_t *units, size_t count, bool wide) {
  for (size_t i = 0; i < count && !biff->damaged; i++) {
    if (biff->at == biff->record_end && biff->version == 8)
      wide = ifit_biff_take(biff, 1) & 1; /* a continuation says it anew */
    units[i] = (uint16_t)ifit_biff_take(biff, wide ? 2 : 1);
  }
}

static void add_run(ifit_text *text, const uint16_t *units, size_t count, bool symbol) {
  ifit_text run = {0};
  for (size_t i = 0; i < count; i++)
    ifit_text_add_utf16(&run, units[i]);
  ifit_text_add_shown(text, ifit_text_view(&run), run.length, symbol);
  text->failed |= run.failed;
  ifit_text_free(&run);
}

const char *ifit_biff_text(ifit_biff *biff, int count_bytes, const ifit_styles *styles,
                           size_t *unstyled, ifit_arena *arena) {
  enum { WIDE = 1, PHONETIC = 4, RICH = 8 };
  const size_t count = ifit_biff_take(biff, count_bytes);
  const bool flagged = biff->version == 8 && (count > 0 || biff->at < biff->record_end);
  const uint32_t flags = ifit_biff_take(biff, flagged);
  const uint32_t runs = ifit_biff_take(biff, flags & RICH ? 2 : 0);
  const uint32_t extra = ifit_biff_take(biff, flags & PHONETIC ? 4 : 0);
  uint16_t *units = calloc(count + 1, sizeof *units);
  ifit_text text = {.failed = !units};
  take_characters(biff, units, units ? count : 0, flags & WIDE);
  bool symbol = false;
  for (size_t run = 0, done = 0; units && run <= runs && !biff->damaged; run++) {
    const size_t next = run < runs ? ifit_biff_take(biff, 2) : count;
    const size_t end = next < done ? done : next < count ? next : count;
    add_run(&text, units + done, end - done, symbol);
    if (run == 0 && unstyled)
      *unstyled = text.length;
    const uint32_t font = ifit_biff_take(biff, run < runs ? 2 : 0);
    symbol = styles && ifit_styles_font_is_symbol(styles, font);
    done = end;
  }
  ifit_biff_skip(biff, extra);
  arena->failed |= text.failed;
  const char *kept = text.failed ? NULL : ifit_arena_printf(arena, "%s", ifit_text_view(&text));
  ifit_text_free(&text);
  free(units);
  return kept;
}
