#include "export/identifiers.h"

#include "core/words.h"

static const char *const taken[] = {
    /* C */
    "alignas alignof asm auto bool break case char const constexpr continue default do double else "
    "enum extern false float for goto inline int linux long nullptr register restrict return short "
    "signed sizeof static static_assert struct switch thread_local true typedef typeof "
    "typeof_unqual union unix unsigned void volatile while i386 math_errhandling",
    /* Python */
    "False None True and as assert async await class def del elif except finally from global "
    "import in is lambda nonlocal not or pass raise try with yield annotations len list map print "
    "str sum tuple zip math sys NamedTuple Outcome ArithmeticError ValueError",
    /* Modelica */
    "algorithm annotation block connect connector constant constrainedby der discrete each "
    "elseif elsewhen encapsulated end enumeration equation expandable extends external final flow "
    "function impure initial inner input loop model operator outer output package parameter "
    "partial pre protected public pure record redeclare reinit replaceable stream then time type "
    "when within Boolean Integer Real String Flange Contact Impact FittedContact",
    /* The templates */
    "copysign fabs fmax fmin pow law mass state rate rates force hold impact given depth flange_a "
    "flange_b touching released same contact_force contact_hold contact_rates contact_impact",
};

/* Any such name may be one of C's macros. */
static bool is_in_capitals(const char *name) {
  return strlen(name) > 2 && !strpbrk(name, "abcdefghijklmnopqrstuvwxyz");
}

/* Rates are named as their states, after a d. */
static bool is_a_rate(const ifit_law *law, const char *name) {
  bool found = strcmp(name, "dX") == 0 || strcmp(name, "dv0") == 0;
  for (int k = 0; k < law->state_count - IFIT_INTERNAL; k++)
    found |= *name == 'd' && strcmp(name + 1, law->internal_names[k]) == 0;
  return found;
}

bool ifit_is_among(const char *words, const char *name) {
  return words && ifit_word_in(words, name, strlen(name));
}

static bool is_listed(const char *more, const char *name) {
  for (size_t i = 0; i < IFIT_COUNT(taken); i++)
    if (ifit_is_among(taken[i], name))
      return true;
  return ifit_is_among(more, name);
}

bool ifit_is_taken_in_source(const ifit_law *law, const char *more, const char *name) {
  /* A state's rate must be free too: that of "o" would be "do". */
  char rate[64] = "d";
  strncat(rate, name, sizeof rate - 2);
  return is_listed(more, name) || is_listed(more, rate) || is_in_capitals(name) ||
         is_a_rate(law, name);
}

void ifit_text_remark(ifit_text *text, const char *words) {
  for (; *words; words++)
    ifit_text_append(text, *words == '"' ? "'" : strchr("\\?", *words) ? " " : words, 1);
}

void ifit_replace_noncharacters(ifit_text *text) {
  for (size_t i = 2; i < text->length; i++)
    if (memcmp(text->data + i - 2, "\xef\xbf", 2) == 0 && (unsigned char)text->data[i] > 0xbd)
      text->data[i] = '\xbd';
}
