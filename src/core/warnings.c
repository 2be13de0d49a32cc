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

void ifit_announce(const ifit_warnings *warnings, ifit_listener listener) {
  for (size_t i = 0; listener.on_warning && i < warnings->count; i++)
    listener.on_warning(listener.warning_context, warnings->items[i].code,
                        warnings->items[i].message);
}
