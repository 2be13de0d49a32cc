/* A column of text that sorts the rows into a few groups, such as "wet" and "dry". */
#ifndef IFIT_TABLE_GROUPS_H
#define IFIT_TABLE_GROUPS_H

#include "core/arena.h"

#include <stdint.h>

/* More words than this are remarks or names. Later rows have no group, which bounds the cost. */
enum { IFIT_MOST_WORDS = 16, IFIT_GROUPED_ROWS = 8192 };

typedef struct ifit_words {
  size_t count;
  bool overfull;
  const char *word[IFIT_MOST_WORDS];
  uint8_t of_row[IFIT_GROUPED_ROWS]; /* from 1; 0 for none */
} ifit_words;

/* Makes `*words` if it is NULL. A failed allocation shows in the arena. */
void ifit_words_note(ifit_words **words, size_t row, const char *text, ifit_arena *arena);

/* The group of a row, from 1; or 0. */
size_t ifit_words_group(const ifit_words *words, size_t row);

/* For a row that moves up. `words` may be NULL. */
void ifit_words_move(ifit_words *words, size_t from, size_t to);

#endif
