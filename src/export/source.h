/* Turns a law's formula into the pieces that a language's template is filled with. */
#ifndef IFIT_EXPORT_SOURCE_H
#define IFIT_EXPORT_SOURCE_H

#include "export/target.h"

/* How a piece is spelled: a pattern for each item, and what stands between two. */
typedef struct {
  const char *name, *pattern, *separator;
  enum {
    IFIT_EACH_PARAMETER,  /* patterns get @name@, @value@ and @meaning@ */
    IFIT_EACH_VARIABLE,   /* x, v and the internal states: @name@, @index@ and @meaning@ */
    IFIT_EACH_STATE,      /* the internal ones alone */
    IFIT_EACH_PEAK,       /* those of them that hold the largest compression */
    IFIT_EACH_EVOLVING,   /* and the others */
    IFIT_EACH_UNUSED,     /* the variables that the force does not mention */
    IFIT_EACH_FORCE_LINE, /* @name@ and @value@ */
    IFIT_EACH_RATE_LINE,
  } over;
} ifit_piece;

/* A function that formulas call, where a language has another name for it or must define it. */
typedef struct {
  const char *name, *spelling, *definition;
} ifit_function;

/* Its lists end at an item without a name. */
typedef struct {
  const char *parameter_prefix;
  const ifit_function *functions;
  const ifit_piece *pieces;
} ifit_language;

/* The pieces by name, and: `functions`, the definitions of those that are called; `mass`;
 * `state_count`, x and v included; `pulling`, a sentence on whether the force pulls; and
 * `time` and `time_power`, the time scale at 1 m/s and its power of the speed. */
ifit_template_values ifit_source_pieces(const ifit_writing *writing, const ifit_language *language);

#endif
