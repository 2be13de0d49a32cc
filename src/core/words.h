/* ASCII letters and word lists, whatever the locale. */
#ifndef IFIT_CORE_WORDS_H
#define IFIT_CORE_WORDS_H

#include <stdbool.h>
#include <string.h>

static inline bool ifit_is_digit(char c) {
  return c >= '0' && c <= '9';
}

static inline char ifit_lower(char c) {
  return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool ifit_is_letter(char c) {
  return ifit_lower(c) >= 'a' && ifit_lower(c) <= 'z';
}

/* The length of `prefix` if the bytes from `at` to `end` begin with it, else 0. */
static inline size_t ifit_begins(const char *at, const char *end, const char *prefix) {
  const size_t length = strlen(prefix);
  return (size_t)(end - at) >= length && memcmp(at, prefix, length) == 0 ? length : 0;
}

/* Whether `length` bytes are one of the words of `list`, which single spaces separate. */
static inline bool ifit_word_in(const char *list, const char *word, size_t length) {
  char wanted[64];
  if (length == 0 || length >= sizeof wanted)
    return false;
  for (size_t i = 0; i < length; i++)
    if ((wanted[i] = word[i]) == ' ' || !word[i])
      return false;
  wanted[length] = '\0';
  for (const char *at = strstr(list, wanted); at; at = strstr(at + 1, wanted))
    if ((at == list || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
      return true;
  return false;
}

#endif
