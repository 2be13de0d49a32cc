/* Turns a law's equations into the pieces that a language's template is filled with. */
#ifndef IFIT_EXPORT_SOURCE_H
#define IFIT_EXPORT_SOURCE_H

#include "export/target.h"
#include "expr/print.h"

/* How a piece is spelled: a pattern for each item, and what stands between two. */
typedef struct {
  const char *name, *pattern, *separator;
  enum {
    IFIT_EACH_PARAMETER, /* patterns get @name@, @index@, @value@, @meaning@, and that as @markup@
                          */
    /* x, v, the internal states, and X and v0 if the law uses them. Patterns get @name@, @index@,
     * @place@, which counts from 1, @meaning@, @unit@, @nominal@, @start@, and @slight@, a
     * size below which its relative error does not matter. */
    IFIT_EACH_VARIABLE,
    IFIT_EACH_STATE,       /* those after x and v */
    IFIT_EACH_PEAK,        /* X */
    IFIT_EACH_SPEED,       /* v0 */
    IFIT_EACH_EVOLVING,    /* the internal states */
    IFIT_EACH_UNUSED,      /* the variables that the force does not mention */
    IFIT_EACH_UNUSED_HOLD, /* and that the release expression does not */
    IFIT_EACH_FORCE_LINE,  /* @name@ and @value@, up to F */
    IFIT_EACH_RATE_LINE,   /* given F, up to dz for each internal state z */
    IFIT_EACH_HOLD_LINE,   /* up to `hold`, the release expression; none if there is none */
    IFIT_EACH_LINE,        /* all of those, once */
  } over;
} ifit_piece;

/* A function that a language must define if the equations have any of a set of operations. */
typedef struct {
  unsigned long long operations;
  const char *definition;
} ifit_function;

#define IFIT_OPERATION(op) (1ULL << (op))

/* Those that keep the sign of their base. */
#define IFIT_SIGNED_POWERS                                                                         \
  (IFIT_OPERATION(IFIT_OP_POWER) | IFIT_OPERATION(IFIT_OP_SIGNED_POWER) |                          \
   IFIT_OPERATION(IFIT_OP_SQRT) | IFIT_OPERATION(IFIT_OP_CBRT))
#define IFIT_SIGNED_POWER_PATTERNS(s)                                                              \
  [IFIT_OP_POWER] = (s "($0, $1)"), [IFIT_OP_SIGNED_POWER] = (s "($0, $1)"),                       \
  [IFIT_OP_SQRT] = (s "($0, 0.5)"), [IFIT_OP_CBRT] = (s "($0, 1.0 / 3.0)")

/* Its lists end at an item of zeros. */
typedef struct {
  const char *parameter_prefix;
  const char *deepest, *loading; /* what X and `loading` are written as */
  ifit_dialect dialect;
  const ifit_function *functions;
  const ifit_piece *pieces;
  const char
      *taken; /* names that it has a use for, beside those of export/identifiers.h; or NULL */
} ifit_language;

/* The pieces by name, and: `functions`, the definitions of those that are called; `mass`;
 * `state_count`, x and v included; `pulling`, a sentence on whether the force pulls; and
 * `time` and `time_power`, the time scale at 1 m/s and its power of the speed. */
ifit_template_values ifit_source_pieces(const ifit_writing *writing, const ifit_language *language);

/* Whether the equations use m, which is written `mass`. */
bool ifit_source_needs_mass(const ifit_law *law);

#endif
