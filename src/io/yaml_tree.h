/* A YAML document as a tree of strings. */
#ifndef IFIT_IO_YAML_TREE_H
#define IFIT_IO_YAML_TREE_H

#include "core/arena.h"

enum { IFIT_MOST_YAML_LEVELS = 32 };

typedef enum { IFIT_YAML_SCALAR, IFIT_YAML_LIST, IFIT_YAML_MAP } ifit_yaml_type;

/* A map's children are its keys and values in turn. An alias shares its anchor's children, so it
 * costs one node however much it stands for. Merges (<<) are carried out. */
typedef struct ifit_yaml {
  ifit_yaml_type type;
  size_t line;
  const char *text; /* "" for null, and for what is not a scalar */
  struct ifit_yaml *child, *next;
  bool aliased; /* an alias stands for it further on */
} ifit_yaml;

/* Errors start with "line N". An empty document is an empty scalar. */
const ifit_yaml *ifit_yaml_parse(const char *bytes, size_t length, ifit_arena *arena,
                                 ifit_error *error);

#endif
