#include "table/skips.h"

#include "table/messages.h"

static const struct {
  const char *name, *advice;
} reasons[IFIT_SKIP_COUNT] = {
    [IFIT_SKIP_UNWANTED] = {"outside --lines", ""},
    [IFIT_SKIP_PREAMBLE] = {"preamble", "if it is data, say where the table is with --header"},
    [IFIT_SKIP_COMMENT] = {"comment", "if it is data, remove the comment sign"},
    [IFIT_SKIP_BLANK] = {"empty", ""},
    [IFIT_SKIP_HEADER_AGAIN] = {"repeated header",
                                "the rows below are joined to those above; --lines picks one run"},
    [IFIT_SKIP_NO_VALUES] = {"no value in the columns used", "fill it in if it was measured"},
    [IFIT_SKIP_FILTERED] = {"outside --rows", ""},
    [IFIT_SKIP_SUMMARY] = {"summary row", "if it is data, give it another label"},
    [IFIT_SKIP_FOOTER] = {"footer", "if it is data, write numbers in it"},
    [IFIT_SKIP_HIDDEN] = {"hidden", ""},
};

const char *ifit_skip_name(ifit_skip_reason reason) {
  return reasons[reason].name;
}

static void note_suspect(ifit_table *table, ifit_skips *skips, const ifit_record *record) {
  enum { QUOTED_BYTES = 60 };
  if (skips->suspects++ > 0)
    return;
  ifit_text cells = {0};
  for (size_t i = 0; i < ifit_record_extent(record) && cells.length < QUOTED_BYTES; i++)
    ifit_text_join(&cells, " ", record->cells[i].text);
  ifit_table_keep_excerpt(table, &skips->first_suspect, record->line, ifit_text_view(&cells));
  ifit_text_free(&cells);
}

void ifit_skips_add(ifit_skips *skips, size_t line) {
  const size_t count = skips->range_count;
  if (count > 0 && skips->ranges[count - 1].last + 1 == line) {
    skips->ranges[count - 1].last++;
  } else if (count < IFIT_MOST_RANGES) {
    skips->ranges[count].first = skips->ranges[count].last = (uint32_t)line;
    skips->range_count++;
  }
  skips->lines++;
}

void ifit_table_skip(ifit_table *table, ifit_skip_reason reason, size_t line,
                     const ifit_record *suspect) {
  ifit_skips_add(&table->skips[reason], line);
  if (suspect)
    note_suspect(table, &table->skips[reason], suspect);
}

void ifit_skips_list(const ifit_skips *skips, size_t most, ifit_text *text) {
  size_t shown = 0;
  for (size_t i = 0; i < skips->range_count && i < most; i++) {
    const size_t first = skips->ranges[i].first, last = skips->ranges[i].last;
    ifit_text_printf(text, "%s%zu", i ? ", " : "", first);
    if (last > first)
      ifit_text_printf(text, "-%zu", last);
    shown += last - first + 1;
  }
  if (shown < skips->lines)
    ifit_text_printf(text, " and %zu more", skips->lines - shown);
}

void ifit_table_warn_of_skips(ifit_table *table) {
  for (size_t i = 0; i < IFIT_SKIP_COUNT; i++) {
    const ifit_skips *skips = &table->skips[i];
    if (skips->suspects == 0)
      continue;
    ifit_text others = {0};
    if (skips->suspects > 1)
      ifit_text_printf(&others, ", with %zu more like it", skips->suspects - 1);
    ifit_table_warn(table, skips->first_suspect.line, NULL, "\"%s\" is left out (%s)%s; %s",
                    skips->first_suspect.text, reasons[i].name, ifit_text_view(&others),
                    reasons[i].advice);
    ifit_text_free(&others);
  }
}
