/* The name of each input's folder. It does not depend on the order of the inputs. */
#include "command/batch/batch.h"

#include "core/files.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_PART = 100, DIGEST_DIGITS = 8 };

/* A name grows only while another input has it too. */
typedef enum { STEM, WITH_PARENT, WITH_DIGEST, WITH_WHOLE_DIGEST, NAMINGS } naming;

static void add_part(ifit_text *name, const char *part, size_t length) {
  const size_t start = name->length;
  for (size_t i = 0; i < length; i++) {
    const unsigned char c = (unsigned char)part[i];
    const bool continues = (c & 0xc0) == 0x80;
    const bool plain = c >= 0x80 || (c >= '0' && c <= '9') ||
                       ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') ||
                       (name->length > 0 && (c == '.' || c == '-'));
    if (name->length - start >= LONGEST_PART + (continues ? 3 : 0))
      break;
    ifit_text_append(name, plain ? &part[i] : "_", 1);
  }
}

static void add_parent(ifit_text *name, const char *input, const char *base) {
  const char *end = base;
  while (end > input && end[-1] == '/')
    end--;
  const char *start = end;
  while (start > input && start[-1] != '/')
    start--;
  if (start + strspn(start, ".") < end) {
    add_part(name, start, (size_t)(end - start));
    ifit_text_add(name, "-");
  }
}

static const char *name_of(const char *input, naming level, ifit_arena *arena) {
  const char *base = ifit_base_name(input), *dot = strrchr(base, '.');
  ifit_text name = {0};
  if (level == WITH_PARENT || level == WITH_DIGEST)
    add_parent(&name, input, base);
  add_part(&name, base, dot && dot > base ? (size_t)(dot - base) : strlen(base));
  if (level >= WITH_DIGEST) {
    ifit_digest digest;
    SHA256Data((const uint8_t *)input, strlen(input), digest.hex);
    ifit_text_printf(&name, "-%.*s", level == WITH_DIGEST ? DIGEST_DIGITS : 64, digest.hex);
  }
  arena->failed |= name.failed;
  const char *kept = ifit_arena_printf(arena, "%s", ifit_text_view(&name));
  ifit_text_free(&name);
  return kept;
}

/* Some file systems cannot tell capitals from small letters. */
static int compare_folded(const char *a, const char *b) {
  for (;; a++, b++) {
    const int x = (unsigned char)*a + (*a >= 'A' && *a <= 'Z' ? 32 : 0);
    const int y = (unsigned char)*b + (*b >= 'A' && *b <= 'Z' ? 32 : 0);
    if (x != y || x == 0)
      return x - y;
  }
}

static int by_name(const void *a, const void *b) {
  return compare_folded((*(ifit_item *const *)a)->name, (*(ifit_item *const *)b)->name);
}

static int by_input(const void *a, const void *b) {
  const ifit_item *x = *(ifit_item *const *)a, *y = *(ifit_item *const *)b;
  const int order = strcmp(x->input, y->input);
  return order ? order : (x > y) - (x < y);
}

static void sort_items(ifit_batch *batch, ifit_item **sorted,
                       int (*compare)(const void *, const void *)) {
  for (size_t i = 0; i < batch->count; i++)
    sorted[i] = &batch->items[i];
  qsort((void *)sorted, batch->count, sizeof(ifit_item *), compare);
}

static void drop_repeats(ifit_batch *batch, ifit_item **sorted) {
  sort_items(batch, sorted, by_input);
  for (size_t i = batch->count; i-- > 1;)
    if (strcmp(sorted[i]->input, sorted[i - 1]->input) == 0) {
      ifit_batch_warn(batch, "repeated", "%s is given again, and is fitted once", sorted[i]->input);
      sorted[i]->input = NULL;
    }
  size_t kept = 0;
  for (size_t i = 0; i < batch->count; i++)
    if (batch->items[i].input)
      batch->items[kept++] = batch->items[i];
  batch->count = kept;
}

static bool is_reserved(const char *name) {
  return !*name || !compare_folded(name, IFIT_SUMMARY_FILE) ||
         !compare_folded(name, IFIT_INDEX_FILE);
}

static void rename_clashes(ifit_batch *batch, ifit_item **sorted, naming level) {
  sort_items(batch, sorted, by_name);
  for (size_t first = 0, end = 1; first < batch->count; first = end++) {
    while (end < batch->count && by_name(&sorted[first], &sorted[end]) == 0)
      end++;
    if (end - first > 1 || is_reserved(sorted[first]->name))
      for (size_t i = first; i < end; i++)
        sorted[i]->name = name_of(sorted[i]->input, level, &batch->arena);
  }
}

bool ifit_batch_name_items(ifit_batch *batch, ifit_error *error) {
  ifit_item **sorted = (ifit_item **)calloc(batch->count, sizeof(ifit_item *));
  if (!sorted)
    return ifit_no_memory(error);
  drop_repeats(batch, sorted);
  for (size_t i = 0; i < batch->count; i++)
    batch->items[i].name = name_of(batch->items[i].input, STEM, &batch->arena);
  for (naming level = WITH_PARENT; level < NAMINGS && !batch->arena.failed; level++)
    rename_clashes(batch, sorted, level);
  free((void *)sorted);
  return !batch->arena.failed || ifit_no_memory(error);
}
