#include "result/phrase.h"

#include <math.h>
#include <string.h>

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

const char *ifit_spoken_amount(ifit_arena *arena, double value, int digits, const char *unit) {
  static const char *const prefixes[] = {"f", "p", "n", "u", "m", "", "k", "M", "G"};
  enum { PLAIN = 5, LARGEST = 8 };
  const double size = fabs(value) * (1 + pow(10, -digits) / 2); /* 999.7 is 1 k */
  const bool compound = strchr(unit, '/') != NULL;
  const bool plain = size == 0 || (size >= (compound ? 1e-3 : 0.1) && size < 1) ||
                     (size >= 1 && (compound || strcmp(unit, "s") == 0 || strcmp(unit, "m") == 0));
  const int place = plain ? PLAIN : (int)fmax(0, fmin(LARGEST, PLAIN + floor(log10(size) / 3)));
  const double scaled = value / pow(1000, place - PLAIN);
  if (fabs(scaled) >= pow(10, digits) - 0.5 && fabs(scaled) < 1e9)
    return ifit_phrase(arena, "%.0f %s%s", scaled, prefixes[place], unit);
  return ifit_phrase(arena, "%.*g %s%s", digits, scaled, prefixes[place], unit);
}

/* These lists are short, so each addition copies the whole. */
void ifit_say(ifit_sentences *sentences, const char *sentence, ifit_arena *arena) {
  const char **items = *sentence ? IFIT_NEW(arena, const char *, sentences->count + 1) : NULL;
  if (!items)
    return;
  for (size_t i = 0; i < sentences->count; i++)
    items[i] = sentences->items[i];
  items[sentences->count++] = ifit_phrase(arena, "%s", sentence);
  sentences->items = items;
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

const char *ifit_two_digits(ifit_arena *arena, double value) {
  return ifit_phrase(arena, value >= 10 && value < 1e6 ? "%.0f" : "%.2g", value);
}
