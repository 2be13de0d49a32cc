/* The names that people and instruments give to columns. */
#ifndef IFIT_TABLE_VOCABULARY_H
#define IFIT_TABLE_VOCABULARY_H

#include "table/columns.h"

enum { IFIT_KEY_SIZE = 64 };

typedef struct {
  int role;
  bool sd;                 /* the uncertainty of that role; with an empty key, of its neighbour */
  bool letter;             /* so short that a unit of another dimension overrules it */
  char key[IFIT_KEY_SIZE]; /* the name without case, punctuation, run tags and "sd" */
} ifit_term;

/* Looks up a name that has no unit in it. */
ifit_term ifit_term_find(const char *name);

/* Whether the term names a measurement or its uncertainty. */
bool ifit_term_known(const ifit_term *term);

/* Whether a row that begins with this word, such as "Total", sums up the rows above. */
bool ifit_is_summary_word(const char *text, bool allow_extremes);

/* Lower case without accents, spaces and punctuation, cut to IFIT_KEY_SIZE. */
void ifit_squash(const char *text, size_t length, char *key);

/* The meaning of that standard name, or IFIT_ROLE_NONE. */
int ifit_column_find(const char *name);

#endif
