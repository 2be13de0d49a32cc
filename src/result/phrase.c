#include "result/phrase.h"

const char *ifit_keep(ifit_arena *arena, ifit_text *text) {
  const char *kept = ifit_arena_printf(arena, "%s", ifit_text_view(text));
  arena->failed |= text->failed;
  ifit_text_free(text);
  return kept ? kept : "";
}

const char *ifit_phrase(ifit_arena *arena, const char *format, ...) {
  ifit_text text = {0};
  va_list arguments;
  va_start(arguments, format);
  ifit_text_vprintf(&text, format, arguments);
  va_end(arguments);
  return ifit_keep(arena, &text);
}

const char *ifit_words(ifit_arena *arena, const char *name) {
  ifit_text text = {0};
  for (; *name; name++)
    ifit_text_append(&text, *name == '_' ? " " : name, 1);
  return ifit_keep(arena, &text);
}

void ifit_list_item(ifit_listing *listing, const char *item) {
  if (listing->last)
    ifit_text_join(&listing->text, ", ", listing->last);
  listing->last = item;
  listing->count++;
}

const char *ifit_list_end(ifit_arena *arena, ifit_listing *listing) {
  if (listing->last)
    ifit_text_join(&listing->text, " and ", listing->last);
  return ifit_keep(arena, &listing->text);
}
