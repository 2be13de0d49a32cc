#include "table/groups.h"

#include <stdlib.h>
#include <string.h>

static bool make_room_for_row(ifit_words *w, size_t row) {
  if (row < w->rows)
    return true;
  const size_t rows = row + row / 2 + 64;
  uint16_t *grown = realloc(w->of_row, rows * sizeof *grown);
  if (!grown)
    return false;
  memset(grown + w->rows, 0, (rows - w->rows) * sizeof *grown);
  w->of_row = grown;
  w->rows = rows;
  return true;
}

static bool make_room_for_word(ifit_words *w) {
  if (w->count < w->capacity)
    return true;
  const size_t capacity = 2 * w->capacity + 16;
  const char **word = (const char **)realloc((void *)w->word, capacity * sizeof *word);
  w->word = word ? word : w->word;
  uint16_t *sorted = realloc(w->sorted, capacity * sizeof *sorted);
  w->sorted = sorted ? sorted : w->sorted;
  if (!word || !sorted)
    return false;
  w->capacity = capacity;
  return true;
}

/* The group of a word, which is added if it is new; 0 if that fails. */
static size_t group_of(ifit_words *w, const char *text, ifit_arena *arena) {
  size_t low = 0, high = w->count;
  while (low < high) {
    const size_t middle = low + (high - low) / 2;
    const int order = strcmp(text, w->word[w->sorted[middle]]);
    if (order == 0)
      return (size_t)w->sorted[middle] + 1;
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  w->overfull = w->count == IFIT_MOST_WORDS;
  if (w->overfull)
    return 0;
  const char *copy = ifit_arena_trimmed(arena, text, strlen(text));
  if (!copy || !make_room_for_word(w))
    return 0;
  memmove(w->sorted + low + 1, w->sorted + low, (w->count - low) * sizeof *w->sorted);
  w->sorted[low] = (uint16_t)w->count;
  w->word[w->count] = copy;
  return ++w->count;
}

void ifit_words_note(ifit_words *words, size_t row, const char *text, ifit_arena *arena) {
  if (words->overfull)
    return;
  const size_t group = group_of(words, text, arena);
  if (group && make_room_for_row(words, row))
    words->of_row[row] = (uint16_t)group;
  else
    arena->failed |= !words->overfull;
}

size_t ifit_words_group(const ifit_words *words, size_t row) {
  return row < words->rows ? words->of_row[row] : 0;
}

void ifit_words_move(ifit_words *words, size_t from, size_t to) {
  if (to < words->rows)
    words->of_row[to] = (uint16_t)ifit_words_group(words, from);
}

void ifit_words_free(ifit_words *words) {
  free((void *)words->word);
  free(words->sorted);
  free(words->of_row);
  *words = (ifit_words){0};
}
