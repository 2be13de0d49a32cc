#include "core/warnings.h"

#include "core/escape.h"

#include <string.h>

ifit_warnings *ifit_warnings_new(ifit_arena *arena, const ifit_warnings *first) {
  ifit_warnings *warnings = IFIT_NEW(arena, ifit_warnings, 1);
  if (!warnings)
    return NULL;
  warnings->arena = arena;
  for (size_t i = 0; first && i < first->count; i++)
    ifit_warn(warnings, first->items[i].code, "%s", first->items[i].message);
  return arena->failed ? NULL : warnings;
}

static bool make_room(ifit_warnings *warnings) {
  if (warnings->count < warnings->capacity)
    return true;
  const size_t capacity = 2 * warnings->count + 4;
  ifit_warning *items = IFIT_NEW(warnings->arena, ifit_warning, capacity);
  if (!items)
    return false;
  for (size_t i = 0; i < warnings->count; i++)
    items[i] = warnings->items[i];
  warnings->items = items;
  warnings->capacity = capacity;
  return true;
}

void ifit_warn(ifit_warnings *warnings, const char *code, const char *format, ...) {
  if (!warnings || !make_room(warnings))
    return;
  ifit_text text = {0};
  va_list arguments;
  va_start(arguments, format);
  ifit_text_vprintf(&text, format, arguments);
  va_end(arguments);
  ifit_arena *arena = warnings->arena;
  const ifit_warning warning = {ifit_arena_printf(arena, "%s", code),
                                ifit_arena_valid_text(arena, ifit_text_view(&text))};
  arena->failed |= text.failed;
  if (warning.code && warning.message)
    warnings->items[warnings->count++] = warning;
  ifit_text_free(&text);
}

bool ifit_has_warning(const ifit_warnings *warnings, const char *code) {
  for (size_t i = 0; i < warnings->count; i++)
    if (strcmp(warnings->items[i].code, code) == 0)
      return true;
  return false;
}

/* A message about a file begins "FILE: ". Gives the length of that name, or 0. */
static size_t subject_length(const char *message) {
  const char *colon = strstr(message, ": "), *stop = strstr(message, ". ");
  return colon && !(stop && stop < colon) ? (size_t)(colon - message) : 0;
}

/* Numbers, the names of files, and the words that join a list of them. */
static bool is_variable(const char *word, size_t length) {
  for (size_t i = 0; i < length; i++)
    if (strchr("0123456789/", word[i]) || (word[i] == '.' && i + 1 < length))
      return true;
  return (length == 3 && memcmp(word, "and", 3) == 0) ||
         (length == 2 && memcmp(word, "to", 2) == 0);
}

/* What like warnings share: the code, and the other words without plural endings. */
static const char *likeness_of(const ifit_warning *warning, ifit_arena *arena) {
  ifit_text text = {0};
  ifit_text_printf(&text, "%s ", warning->code);
  for (const char *word = warning->message + subject_length(warning->message); *word;) {
    const size_t length = strcspn(word, " ");
    if (length > 0 && !is_variable(word, length))
      ifit_text_append(&text, word, length - (word[length - 1] == 's'));
    word += length + (word[length] == ' ');
  }
  const char *likeness = ifit_arena_printf(arena, "%s", ifit_text_view(&text));
  arena->failed |= text.failed;
  ifit_text_free(&text);
  return likeness;
}

enum { MOST_NAMED = 3 };

typedef struct {
  const char *likeness;
  const ifit_warning *first, *last;
  size_t others, named_count;
  const char *named[MOST_NAMED]; /* the messages of the first others that have a new subject */
} like_warnings;

static void join_like(like_warnings *like, const ifit_warning *warning) {
  if (strcmp(warning->message, like->last->message) == 0)
    return;
  const size_t length = subject_length(warning->message);
  if (length > 0 && like->named_count < MOST_NAMED &&
      strncmp(warning->message, like->last->message, length + 1) != 0)
    like->named[like->named_count++] = warning->message;
  like->others++;
  like->last = warning;
}

static void add_merged(ifit_warnings *merged, const like_warnings *like) {
  ifit_text rest = {0};
  for (size_t i = 0; i < like->named_count; i++)
    ifit_text_printf(&rest, "%s%.*s", i > 0 ? ", " : " (Likewise ",
                     (int)subject_length(like->named[i]), like->named[i]);
  const size_t more = like->others - like->named_count;
  if (more > 0)
    ifit_text_printf(&rest, like->named_count > 0 ? " and %zu more" : " (And %zu more like it",
                     more);
  ifit_warn(merged, like->first->code, "%s%s%s", like->first->message, ifit_text_view(&rest),
            like->others > 0 ? ".)" : "");
  merged->arena->failed |= rest.failed;
  ifit_text_free(&rest);
}

ifit_warnings ifit_merge_warnings(const ifit_warnings *warnings, ifit_arena *arena) {
  ifit_warnings merged = {.arena = arena};
  like_warnings *groups = IFIT_NEW(arena, like_warnings, warnings->count);
  size_t count = 0;
  for (size_t i = 0; groups && i < warnings->count; i++) {
    const ifit_warning *warning = &warnings->items[i];
    const char *likeness = likeness_of(warning, arena);
    if (!likeness)
      break;
    size_t g = 0;
    while (g < count && strcmp(groups[g].likeness, likeness) != 0)
      g++;
    if (g < count)
      join_like(&groups[g], warning);
    else
      groups[count++] = (like_warnings){likeness, warning, warning};
  }
  for (size_t g = 0; g < count; g++)
    add_merged(&merged, &groups[g]);
  return arena->failed ? *warnings : merged;
}

void ifit_announce(const ifit_warnings *warnings, ifit_listener listener) {
  if (!listener.on_warning)
    return;
  ifit_arena arena = {0};
  const ifit_warnings merged = ifit_merge_warnings(warnings, &arena);
  for (size_t i = 0; i < merged.count; i++)
    listener.on_warning(listener.warning_context, merged.items[i].code, merged.items[i].message);
  ifit_arena_free(&arena);
}
