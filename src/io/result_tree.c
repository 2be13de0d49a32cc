/* The public tree of a result. It is made from the JSON, so it has every key that the schema has.
 */
#include "core/arena.h"

#include <impactfit/tree.h>
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct ifit_tree {
  const char *key, *text;
  double number;
  size_t count;
  ifit_tree *items;
  double *numbers;
};

typedef struct {
  ifit_tree tree; /* first, so that a pointer to it is one to the whole */
  ifit_arena arena;
} root;

static void grow(ifit_tree *tree, json_t *json, ifit_arena *arena);

static void grow_list(ifit_tree *tree, json_t *json, ifit_arena *arena) {
  bool numeric = true;
  for (size_t i = 0; i < tree->count; i++) {
    json_t *item = json_array_get(json, i);
    numeric &= json_is_number(item) || json_is_null(item);
    grow(&tree->items[i], item, arena);
  }
  tree->numbers = numeric ? IFIT_NEW(arena, double, tree->count) : NULL;
  for (size_t i = 0; tree->numbers && i < tree->count; i++)
    tree->numbers[i] = tree->items[i].number;
}

static void grow_map(ifit_tree *tree, json_t *json, ifit_arena *arena) {
  ifit_tree *item = tree->items;
  for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at), item++) {
    item->key = ifit_arena_printf(arena, "%s", json_object_iter_key(at));
    grow(item, json_object_iter_value(at), arena);
  }
}

static void grow(ifit_tree *tree, json_t *json, ifit_arena *arena) {
  tree->number = json_is_number(json) ? json_number_value(json) : NAN;
  if (json_is_boolean(json))
    tree->number = json_is_true(json);
  if (json_is_string(json))
    tree->text = ifit_arena_printf(arena, "%s", json_string_value(json));
  tree->count = json_array_size(json) + json_object_size(json);
  tree->items = tree->count > 0 ? IFIT_NEW(arena, ifit_tree, tree->count) : NULL;
  if (tree->items)
    (json_is_array(json) ? grow_list : grow_map)(tree, json, arena);
}

ifit_tree *ifit_result_tree(const ifit_result *result, ifit_error *error) {
  char *text = ifit_result_format(result, IFIT_JSON, error);
  if (!text)
    return NULL;
  json_t *json = json_loads(text, JSON_DECODE_INT_AS_REAL, NULL);
  free(text);
  root *whole = json ? calloc(1, sizeof *whole) : NULL;
  if (whole)
    grow(&whole->tree, json, &whole->arena);
  json_decref(json);
  if (whole && !whole->arena.failed)
    return &whole->tree;
  ifit_tree_free((ifit_tree *)whole);
  (void)ifit_no_memory(error);
  return NULL;
}

static const ifit_tree *step(const ifit_tree *tree, const char *name, size_t length) {
  if (tree->count > 0 && !tree->items->key)
    return length > 0 && strspn(name, "0123456789") == length
               ? ifit_tree_item(tree, strtoull(name, NULL, 10))
               : NULL;
  for (size_t i = 0; i < tree->count; i++)
    if (strncmp(tree->items[i].key, name, length) == 0 && !tree->items[i].key[length])
      return &tree->items[i];
  return NULL;
}

const ifit_tree *ifit_tree_find(const ifit_tree *tree, const char *path) {
  while (tree && *path) {
    const size_t length = strcspn(path, "/");
    tree = step(tree, path, length);
    path += length + (path[length] == '/');
  }
  return tree;
}

size_t ifit_tree_count(const ifit_tree *tree) {
  return tree ? tree->count : 0;
}

const ifit_tree *ifit_tree_item(const ifit_tree *tree, size_t index) {
  return tree && index < tree->count ? &tree->items[index] : NULL;
}

const char *ifit_tree_key(const ifit_tree *tree) {
  return tree ? tree->key : NULL;
}

double ifit_tree_number(const ifit_tree *tree) {
  return tree ? tree->number : NAN;
}

const char *ifit_tree_text(const ifit_tree *tree) {
  return tree ? tree->text : NULL;
}

const double *ifit_tree_numbers(const ifit_tree *tree) {
  return tree ? tree->numbers : NULL;
}

void ifit_tree_free(ifit_tree *tree) {
  if (tree)
    ifit_arena_free(&((root *)tree)->arena);
  free(tree);
}
