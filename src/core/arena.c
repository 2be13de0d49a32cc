#include "core/arena.h"

#include "core/text.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct ifit_block {
  struct ifit_block *older;
  max_align_t data[];
};

void *ifit_arena_alloc(ifit_arena *arena, size_t count, size_t size) {
  const bool fits = size == 0 || count <= (SIZE_MAX - sizeof(struct ifit_block)) / size;
  struct ifit_block *block = fits ? calloc(1, sizeof *block + count * size) : NULL;
  if (!block) {
    arena->failed = true;
    return NULL;
  }
  block->older = arena->newest;
  arena->newest = block;
  return block->data;
}

static char *copy(ifit_arena *arena, const char *bytes, size_t count) {
  char *string = IFIT_NEW(arena, char, count + 1);
  if (string)
    memcpy(string, bytes, count);
  return string;
}

char *ifit_arena_printf(ifit_arena *arena, const char *format, ...) {
  ifit_text text = {0};
  va_list arguments;
  va_start(arguments, format);
  ifit_text_vprintf(&text, format, arguments);
  va_end(arguments);
  arena->failed |= text.failed;
  char *string = text.failed ? NULL : copy(arena, text.data, text.length);
  ifit_text_free(&text);
  return string;
}

static bool is_blank(char c) {
  return c == ' ' || c == '\t' || c == '\n' || c == '\r';
}

char *ifit_arena_trimmed(ifit_arena *arena, const char *bytes, size_t count) {
  while (count > 0 && is_blank(*bytes))
    bytes++, count--;
  while (count > 0 && is_blank(bytes[count - 1]))
    count--;
  return copy(arena, bytes, count);
}

void ifit_arena_free(ifit_arena *arena) {
  while (arena->newest) {
    struct ifit_block *older = arena->newest->older;
    free(arena->newest);
    arena->newest = older;
  }
  arena->failed = false;
}
