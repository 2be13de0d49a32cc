/* The names that people and instruments give to columns. */
#ifndef IFIT_TABLE_VOCABULARY_H
#define IFIT_TABLE_VOCABULARY_H

#include "core/units.h"
#include "table/table.h"

/* A role is an ifit_column, or one of these, whose meaning depends on the other columns. */
enum {
  IFIT_ROLE_NONE = IFIT_COL_COUNT,
  IFIT_ROLE_VELOCITY,   /* an impact speed, or part of a track */
  IFIT_ROLE_HEIGHT,     /* a drop height, or a coordinate */
  IFIT_ROLE_COORDINATE, /* a position or a displacement */
  IFIT_ROLE_G,          /* gravity, or an acceleration in g */
  IFIT_ROLE_INDEX,      /* numbers the rows */
};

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

ifit_dimension ifit_role_dimension(int role);
const char *ifit_column_unit(ifit_column column);
bool ifit_column_is_sd(int column);

#endif
