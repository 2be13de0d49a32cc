/* Everything that result.json holds, by its keys and without parsing: draws, material constants,
 * specimens, links, and whatever a later release adds.
 *
 *     ifit_tree *tree = ifit_result_tree(result, &error);
 *     double modulus = ifit_tree_number(ifit_tree_find(tree, "material/E/value"));
 *
 * Every call takes NULL for a branch that is not there. What it gives lasts as long as the root. */
#ifndef IMPACTFIT_TREE_H
#define IMPACTFIT_TREE_H

#include <impactfit/fit.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A number, a text, or a list or map of further branches. */
typedef struct ifit_tree ifit_tree;

/* The root of a copy of the result. */
ifit_tree *ifit_result_tree(const ifit_result *result, ifit_error *error);

/* Follows keys and places in lists, as in "groups/0/parameters/k". NULL if there is no such path.
 */
const ifit_tree *ifit_tree_find(const ifit_tree *tree, const char *path);

/* How many items a list or a map has; otherwise 0. */
size_t ifit_tree_count(const ifit_tree *tree);

/* An item of a list or a map, counted from 0; NULL past the last. */
const ifit_tree *ifit_tree_item(const ifit_tree *tree, size_t index);

/* The key of an item of a map; otherwise NULL. */
const char *ifit_tree_key(const ifit_tree *tree);

/* A number, or 1 or 0 for true or false; otherwise NaN. */
double ifit_tree_number(const ifit_tree *tree);

/* A text; otherwise NULL. */
const char *ifit_tree_text(const ifit_tree *tree);

/* All the items of a list of numbers, with NaN for null; otherwise NULL. */
const double *ifit_tree_numbers(const ifit_tree *tree);

/* Releases a root. NULL is allowed. */
void ifit_tree_free(ifit_tree *tree);

#ifdef __cplusplus
}
#endif
#endif
