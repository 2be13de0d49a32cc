#include "command/batch/names.h"

#include "core/digest.h"
#include "core/files.h"

#include <stdlib.h>
#include <string.h>

/* Two parts and a digest stay within the 255 bytes that file systems allow a name. */
enum { LONGEST_PART = 100, SHORT_DIGEST_DIGITS = 8, MOST_CONTINUATION_BYTES = 3 };

/* For lot/a.csv: "a", "lot-a", "lot-a-" and a short digest of the path, and "a-" and all of it. A
 * name moves on to the next only while another input has it too. */
typedef enum { STEM, WITH_PARENT, WITH_DIGEST, WITH_WHOLE_DIGEST, NAMINGS } naming;

/* Whatever the locale. */
static int small_letter(unsigned char c) {
  return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

/* A leading dot would hide the folder, and a leading dash would make it a flag. */
static bool may_stand_in_name(unsigned char c, bool is_first) {
  if (c == '.' || c == '-')
    return !is_first;
  const bool is_letter = c >= 0x80 || (small_letter(c) >= 'a' && small_letter(c) <= 'z');
  return is_letter || (c >= '0' && c <= '9');
}

/* Cuts a long part, but not within a UTF-8 character. */
static void add_part(ifit_text *name, const char *part, size_t length) {
  for (size_t i = 0; i < length; i++) {
    const unsigned char c = (unsigned char)part[i];
    const bool continues_character = (c & 0xc0) == 0x80;
    if (i >= LONGEST_PART + (continues_character ? MOST_CONTINUATION_BYTES : 0))
      break;
    ifit_text_append(name, may_stand_in_name(c, name->length == 0) ? &part[i] : "_", 1);
  }
}

/* The name of the folder that holds the input, unless that is only "." or "..". */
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
    const ifit_digest digest = ifit_bytes_digest(input, strlen(input));
    const int digits = level == WITH_DIGEST ? SHORT_DIGEST_DIGITS : IFIT_DIGEST_DIGITS;
    ifit_text_printf(&name, "-%.*s", digits, digest.hex);
  }
  arena->failed |= name.failed;
  const char *kept = ifit_arena_printf(arena, "%s", ifit_text_view(&name));
  ifit_text_free(&name);
  return kept;
}

/* Some file systems cannot tell capitals from small letters. */
static int compare_folded(const char *a, const char *b) {
  for (;; a++, b++) {
    const int x = small_letter((unsigned char)*a), y = small_letter((unsigned char)*b);
    if (x != y || x == 0)
      return x - y;
  }
}

static int by_name(const void *a, const void *b) {
  return compare_folded((*(ifit_batch_item *const *)a)->name, (*(ifit_batch_item *const *)b)->name);
}

static int by_input(const void *a, const void *b) {
  const ifit_batch_item *x = *(ifit_batch_item *const *)a, *y = *(ifit_batch_item *const *)b;
  const int order = strcmp(x->input, y->input);
  return order ? order : (x > y) - (x < y);
}

static void sort_items(ifit_batch *batch, ifit_batch_item **sorted,
                       int (*compare)(const void *, const void *)) {
  for (size_t i = 0; i < batch->count; i++)
    sorted[i] = &batch->items[i];
  qsort((void *)sorted, batch->count, sizeof(ifit_batch_item *), compare);
}

static void drop_repeats(ifit_batch *batch, ifit_batch_item **sorted) {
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

static void rename_clashes(ifit_batch *batch, ifit_batch_item **sorted, naming level) {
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
  ifit_batch_item **sorted = (ifit_batch_item **)calloc(batch->count, sizeof(ifit_batch_item *));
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
