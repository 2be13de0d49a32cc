/* A column of text that sorts the rows into groups, such as "wet" and "dry". */
#ifndef IFIT_TABLE_GROUPS_H
#define IFIT_TABLE_GROUPS_H

#include "core/arena.h"

#include <stdint.h>

enum {
  IFIT_MOST_WORDS = 10000,     /* more are remarks or time stamps */
  IFIT_GROUPED_ROWS = 1 << 16, /* that are followed in a column that nothing asks for */
};

/* Starts as {0}. */
typedef struct ifit_words {
  size_t count, capacity;
  bool overfull;
  const char **word; /* in the order in which they first appear */
  uint16_t *sorted;  /* their indices, by strcmp */
  uint16_t *of_row;  /* from 1; 0 for none */
  size_t rows;       /* that `of_row` has room for */
} ifit_words;

/* The words last as long as the arena, in which a failed allocation shows. */
void ifit_words_note(ifit_words *words, size_t row, const char *text, ifit_arena *arena);

/* The group of a row, from 1; or 0. */
size_t ifit_words_group(const ifit_words *words, size_t row);

/* For a row that moves up. */
void ifit_words_move(ifit_words *words, size_t from, size_t to);

void ifit_words_free(ifit_words *words);

#endif
