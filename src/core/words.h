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
  if (length == 0 || !*word)
    return false;
  for (const char *at = strchr(list, *word); at; at = strchr(at + 1, *word))
    if ((at == list || at[-1] == ' ') && strcspn(at, " ") == length && !memcmp(at, word, length))
      return true;
  return false;
}

#endif
