/* A schema ties the keys of a JSON document to the members of structs. One schema serves to
 * check a document, to read it and to write it, so the three cannot disagree. */
#ifndef IFIT_IO_SCHEMA_H
#define IFIT_IO_SCHEMA_H

#include "core/arena.h"
#include "core/text.h"

#include <jansson.h>

/* What a JSON value must be, and the C type that holds it. */
typedef enum {
  IS_TEXT,         /* const char * */
  IS_FLAG,         /* bool */
  IS_NUMBER,       /* double, as are the next three */
  IS_MODERATE,     /* small enough that its square cannot overflow */
  IS_POSITIVE,     /* moderate too */
  IS_NOT_NEGATIVE, /* of any size */
  IS_COUNT,        /* size_t */
  IS_INTERVAL,     /* ifit_range, where null is an infinite end */
  IS_CHOICE,       /* an enum, by its place in `names` */
  IS_EITHER,       /* bool: whether it is the second of two `names` */
  IS_OBJECT,       /* a struct with `members`. Without a key, they lie in the enclosing object */
  IS_LIST,         /* a pointer to items, and their count */
  IS_MAP,          /* the same, from an object: each item begins with its key, a const char * */
  IS_CUSTOM,       /* whatever `custom` makes of it */
} ifit_json_type;

/* When a key must be present. */
typedef enum {
  IFIT_OPTIONAL,
  IFIT_NEEDED_WHOLE, /* without it the document is read, but is noted as incomplete */
  IFIT_NEEDED_ALWAYS,
} ifit_need;

/* Reads and writes a value that no other type describes. `read` gives false if the JSON does not
 * suit, and `wanted` then completes "must be". */
typedef struct {
  const char *wanted;
  bool (*read)(json_t *json, void *value, ifit_arena *arena);
  json_t *(*write)(const void *value);
} ifit_json_custom;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the first four go by position. */
typedef struct ifit_rule {
  const char *key;
  ifit_json_type type;
  size_t offset; /* of the value in the enclosing struct or item */
  ifit_need need;
  bool nullable; /* null stands for NaN or NULL */
  bool sparse; /* the key is left out where the value is NaN, NULL, false, a count of 0 or all open
                */
  bool filled, ascending; /* a list must have items, or ever larger numbers */

  const struct ifit_rule *members; /* up to one whose `last` is set */
  size_t size;                     /* of an item; or of an object that is held by a pointer */
  const struct ifit_rule *each;    /* item, with an offset within it */
  size_t count_offset;             /* of the size_t that counts the items */
  const char *as_long_as;          /* the key of an earlier list that has the same count */
  const char *const *names;        /* up to a NULL; "" stands for an absent choice */
  const ifit_json_custom *custom;
  bool last;
} ifit_rule;

/* Writes a struct as ifit_text_json would write its document, but without building that. */
void ifit_schema_write(const ifit_rule *rule, const void *value, ifit_text *text);

/* clang-format off */
/* Shorthands for the start of a rule. `owner` is the enclosing struct's type. */
#define IFIT_FIELD(name, json_type, owner, member) (name), (json_type), offsetof(owner, member)
#define IFIT_ITEMS(name, json_type, owner, member, count, item) \
  IFIT_FIELD(name, json_type, owner, member), .count_offset = offsetof(owner, count), \
  .size = sizeof(item)
#define IFIT_MEMBERS(...) .members = (const ifit_rule[]){__VA_ARGS__, {.last = true}}
#define IFIT_EACH_OBJECT(...) .each = &(const ifit_rule){.type = IS_OBJECT, IFIT_MEMBERS(__VA_ARGS__)}
/* clang-format on */

#endif
