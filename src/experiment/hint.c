#include "experiment/hint.h"

#include "table/suggest.h"

static void name_kinds(const ifit_kind *const *kinds, size_t count, const ifit_table *table,
                       bool has_speed, ifit_text *flags) {
  for (size_t i = 0; i < count; i++) {
    const ifit_expectation *expected = &kinds[i]->expects;
    if (!expected->two_bodies && ifit_table_meets(table, expected, has_speed))
      ifit_text_printf(flags, "%s --kind %s%s", flags->length ? " or" : "", kinds[i]->name,
                       expected->signal == IFIT_SIGNAL_IS_FORCE && !has_speed ? " --speed SPEED"
                                                                              : "");
  }
}

void ifit_hint_at_columns(const ifit_kind *const *kinds, size_t count, const ifit_table *table,
                          ifit_kind_cues cues, ifit_text *text) {
  const bool has_speed = cues.given & IFIT_CUE_SPEED;
  ifit_text flags = {0};
  if (!cues.named)
    name_kinds(kinds, count, table, has_speed, &flags);
  if (flags.length > 0) {
    ifit_text_printf(text, "There is no header, so say what it is with%s", flags.data);
  } else {
    ifit_table_suggest(table, cues.named ? &cues.named->expects : NULL, has_speed, &flags);
    ifit_text_printf(text, "Name them in the header, or %s%s",
                     flags.length ? "give flags such as" : "pick them with --column NAME=COLUMN",
                     ifit_text_view(&flags));
  }
  ifit_text_free(&flags);
}
