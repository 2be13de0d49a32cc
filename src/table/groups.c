#include "table/groups.h"

#include <string.h>

void ifit_words_note(ifit_words **words, size_t row, const char *text, ifit_arena *arena) {
  if (row >= IFIT_GROUPED_ROWS)
    return;
  ifit_words *w = *words = *words ? *words : IFIT_NEW(arena, ifit_words, 1);
  if (!w || w->overfull)
    return;
  size_t index = 0;
  while (index < w->count && strcmp(w->word[index], text) != 0)
    index++;
  if (index == w->count) {
    const char *copy = index < IFIT_MOST_WORDS ? ifit_arena_printf(arena, "%s", text) : NULL;
    w->overfull = !copy;
    if (!copy)
      return;
    w->word[w->count++] = copy;
  }
  w->of_row[row] = (uint8_t)(index + 1);
}

size_t ifit_words_group(const ifit_words *words, size_t row) {
  return row < IFIT_GROUPED_ROWS ? words->of_row[row] : 0;
}

void ifit_words_move(ifit_words *words, size_t from, size_t to) {
  if (words && to < IFIT_GROUPED_ROWS)
    words->of_row[to] = (uint8_t)ifit_words_group(words, from);
}
