#include "law/names.h"

#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
enum { LONGEST_NAME = 32 };

static bool check_name(const char *name, const char *allowed, const char *marks,
                       ifit_error *error) {
  if (name && strspn(name, LETTERS) > 0 && !name[strspn(name, allowed)] &&
      strlen(name) <= LONGEST_NAME)
    return true;
  return ifit_reject(error,
                     "the name \"%.80s\" must be a letter and then letters, digits%s, %d at most",
                     name ? name : "", marks, LONGEST_NAME);
}

bool ifit_check_law_name(const char *name, ifit_error *error) {
  return check_name(name, LETTERS "0123456789_-", ", - or _", error);
}

bool ifit_check_symbol(const char *name, ifit_error *error) {
  return check_name(name, LETTERS "0123456789_", " or _", error);
}

/* Outputs, columns of a trace, and base parameters. */
static bool is_reserved(const char *name) {
  static const char *const taken[] = {
      "cor",      "duration", "max_compression", "peak_force", "time", "compression",
      "velocity", "force",    "velocity1",       "velocity2",  "T"};
  for (size_t i = 0; i < IFIT_COUNT(taken); i++)
    if (strcmp(name, taken[i]) == 0)
      return true;
  return strlen(name) > 2 && strcmp(name + strlen(name) - 2, "_b") == 0;
}

bool ifit_check_variable_name(const char *name, ifit_error *error) {
  if (!ifit_check_symbol(name, error))
    return false;
  return !is_reserved(name) ||
         ifit_reject(error,
                     "the name \"%s\" is taken by an output or a base parameter; choose another",
                     name);
}

ifit_parameter ifit_default_parameter(const char *name, bool is_stiffness, ifit_range range,
                                      ifit_arena *arena) {
  const char *kept = ifit_arena_printf(arena, "%s", name);
  if (is_stiffness)
    return (ifit_parameter){
        kept, "T_b", "stiffness", IFIT_STIFFNESS, .search = {1e-3, 100}, .starts = {0.3, 2}};
  if (range.low != 0 || range.high != 0)
    return (ifit_parameter){kept,
                            kept,
                            "",
                            IFIT_SHARE,
                            .search = range,
                            .starts = range,
                            .admissible =
                                ifit_arena_printf(arena, "from %g to %g", range.low, range.high)};
  return (ifit_parameter){kept,
                          ifit_arena_printf(arena, "%s_b", name),
                          "",
                          IFIT_AMOUNT,
                          .search = {0, 1e4},
                          .starts = {0.002, 20}};
}
