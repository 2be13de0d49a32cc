/* Pieces of sentences. Each lasts as long as its arena and is never NULL: if memory runs out, it is
 * "" and the arena has failed. */
#ifndef IFIT_RESULT_PHRASE_H
#define IFIT_RESULT_PHRASE_H

#include "core/arena.h"
#include "core/text.h"

const char *ifit_phrase(ifit_arena *arena, const char *format, ...) IFIT_PRINTF(2, 3);

/* A copy of `text`, which is freed. */
const char *ifit_keep(ifit_arena *arena, ifit_text *text);

/* "peak force" for "peak_force". */
const char *ifit_words(ifit_arena *arena, const char *name);

/* "1.21 ms" for 0.00121 s, to so many significant digits. */
const char *ifit_spoken_amount(ifit_arena *arena, double value, int digits, const char *unit);

/* A growing list, which starts as {0}. */
typedef struct {
  size_t count;
  const char **items;
} ifit_sentences;

/* Adds a copy of `sentence`, unless it is empty. */
void ifit_say(ifit_sentences *sentences, const char *sentence, ifit_arena *arena);

/* Lists items as "a, b and c". Starts as {0}, and must be ended. */
typedef struct {
  ifit_text text;
  const char *last;
  size_t count;
} ifit_listing;

void ifit_list_item(ifit_listing *listing, const char *item);
const char *ifit_list_end(ifit_arena *arena, ifit_listing *listing);

/* "0.034", "3.4" or "340", and never a power of ten for a number that people would write out. */
const char *ifit_two_digits(ifit_arena *arena, double value);

#endif
