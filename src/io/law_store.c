#include "io/law_store.h"

#include "core/files.h"
#include "io/law_definition.h"
#include "io/law_file.h"
#include "law/catalogue.h"

#include <stdatomic.h>
#include <string.h>

typedef struct kept_law {
  const ifit_law *law;
  ifit_arena arena; /* that holds this too */
  const struct kept_law *next;
} kept_law;

/* The list only grows, and without a lock, which a child could inherit locked from fork. */
static const kept_law *_Atomic newest;

/* The kept law with the definition of `fresh`, which is added if there is none. */
static const kept_law *find_or_add(kept_law *fresh) {
  fresh->next = newest;
  do {
    for (const kept_law *kept = fresh->next; kept; kept = kept->next)
      if (strcmp(kept->law->source, fresh->law->source) == 0)
        return kept;
  } while (!atomic_compare_exchange_weak(&newest, &fresh->next, fresh));
  return fresh;
}

const ifit_law *ifit_law_from_tree(const ifit_yaml *map, ifit_arena *arena, ifit_error *error) {
  ifit_typed_draft *draft = IFIT_NEW(arena, ifit_typed_draft, 1);
  if (!(draft ? ifit_law_draft_read(map, draft, arena, error) : ifit_no_memory(error)))
    return NULL;
  ifit_law *law = ifit_typed_law(draft, arena, error);
  if (!law)
    return NULL;
  ifit_text source = {0};
  ifit_write_definition_json(law, &source);
  law->source = source.failed ? NULL : ifit_arena_printf(arena, "%s", source.data);
  ifit_text_free(&source);
  return law->source || ifit_no_memory(error) ? law : NULL;
}

const ifit_law *ifit_keep_law(const ifit_yaml *map, ifit_error *error) {
  ifit_arena arena = {0};
  const ifit_law *law = ifit_law_from_tree(map, &arena, error);
  kept_law *fresh = law ? IFIT_NEW(&arena, kept_law, 1) : NULL;
  if (!fresh) {
    if (law)
      (void)ifit_no_memory(error);
    ifit_arena_free(&arena);
    return NULL;
  }
  *fresh = (kept_law){law, arena};
  const kept_law *kept = find_or_add(fresh);
  if (kept != fresh)
    ifit_arena_free(&arena);
  return kept->law;
}

const ifit_law *ifit_keep_law_text(const char *bytes, size_t length, ifit_error *error) {
  ifit_arena arena = {0};
  const ifit_yaml *root = ifit_yaml_parse(bytes, length, &arena, error);
  const ifit_law *law = root ? ifit_keep_law(root, error) : NULL;
  ifit_arena_free(&arena);
  return law;
}

const ifit_law *ifit_keep_law_file(const char *path, ifit_error *error) {
  ifit_text bytes = {0};
  const ifit_law *law = NULL;
  if (ifit_read_file(path, IFIT_LARGEST_LAW_FILE, &bytes, error)) {
    ifit_error inner;
    law = ifit_keep_law_text(ifit_text_view(&bytes), bytes.length, &inner);
    if (!law)
      ifit_error_set(error, inner.status, "%s, %s", path, inner.message);
  }
  ifit_text_free(&bytes);
  return law;
}

const ifit_law *ifit_law_as_typed(const ifit_law *law, ifit_error *error) {
  ifit_text text = {0};
  ifit_write_definition_yaml(law, &text);
  const ifit_law *typed = !text.failed || ifit_no_memory(error)
                              ? ifit_keep_law_text(ifit_text_view(&text), text.length, error)
                              : NULL;
  ifit_text_free(&text);
  return typed;
}

bool ifit_check_namesake(const ifit_law *law, ifit_error *error) {
  const ifit_law *namesake = ifit_law_find(law->name);
  if (namesake ? !namesake->released || ifit_law_as_typed(namesake, NULL) == law
               : strcmp(law->name, "all") != 0 && strcmp(law->name, "auto") != 0)
    return true;
  return ifit_reject(error, "%s has the name \"%s\"; give yours another",
                     namesake ? "a built-in law with another definition" : "a choice of laws",
                     law->name);
}
