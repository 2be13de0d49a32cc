#include "io/yaml_tree.h"

#include <string.h>
#include <strings.h>
#include <yaml.h>

/* Each merged key is compared with those of its map. The limit bounds that work, and the copies. */
enum { MOST_ANCHORS = 256, MOST_MERGE_STEPS = 5 * 1000 * 1000 };

typedef struct {
  const char *name;
  ifit_yaml *node;
} anchor;

typedef struct {
  ifit_arena *arena;
  ifit_yaml *root;
  /* Each open list or map, and where its next child goes. Level 0 is the document. */
  struct {
    ifit_yaml **end;
    anchor named;
  } open[IFIT_MOST_YAML_LEVELS + 1];
  int depth, anchor_count;
  size_t merge_steps;
  anchor anchors[MOST_ANCHORS];
} builder;

static anchor anchor_for(builder *b, const yaml_char_t *name, ifit_yaml *node) {
  return (anchor){name ? ifit_arena_printf(b->arena, "%s", (const char *)name) : NULL, node};
}

/* Only a finished node gets its name, so nothing can contain itself. */
static bool remember(builder *b, anchor named, ifit_error *error) {
  if (!named.name)
    return true;
  if (b->anchor_count == MOST_ANCHORS)
    return ifit_reject(error, "line %zu: more than %d anchors", named.node->line, MOST_ANCHORS);
  b->anchors[b->anchor_count++] = named;
  return true;
}

static bool fill_alias(const builder *b, const char *name, ifit_yaml *node, ifit_error *error) {
  for (int i = b->anchor_count - 1; i >= 0; i--)
    if (strcmp(b->anchors[i].name, name) == 0) {
      ifit_yaml *original = b->anchors[i].node;
      original->aliased = true;
      *node = (ifit_yaml){original->type, node->line, original->text, original->child};
      return true;
    }
  return ifit_reject(error, "line %zu: no anchor \"%.80s\" comes before this alias", node->line,
                     name);
}

static bool fill_scalar(builder *b, const yaml_event_t *event, ifit_yaml *node, ifit_error *error) {
  const char *text = (const char *)event->data.scalar.value;
  if (strlen(text) != event->data.scalar.length)
    return ifit_reject(error, "line %zu: the text holds a NUL character", node->line);
  const bool is_null = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                       (strcmp(text, "~") == 0 || strcasecmp(text, "null") == 0);
  node->text = is_null ? "" : ifit_arena_trimmed(b->arena, text, strlen(text));
  return remember(b, anchor_for(b, event->data.scalar.anchor, node), error);
}

static bool add_node(builder *b, const yaml_event_t *event, ifit_error *error) {
  ifit_yaml *node = IFIT_NEW(b->arena, ifit_yaml, 1);
  if (!node)
    return ifit_no_memory(error);
  *node = (ifit_yaml){IFIT_YAML_SCALAR, event->start_mark.line + 1, ""};
  if (b->depth == 0 && b->root)
    return ifit_reject(error, "line %zu: a second document starts here; a study is one",
                       node->line);
  *b->open[b->depth].end = node;
  b->open[b->depth].end = &node->next;
  if (event->type == YAML_ALIAS_EVENT)
    return fill_alias(b, (const char *)event->data.alias.anchor, node, error);
  if (event->type == YAML_SCALAR_EVENT)
    return fill_scalar(b, event, node, error);
  if (b->depth == IFIT_MOST_YAML_LEVELS)
    return ifit_reject(error, "line %zu: nested deeper than the limit of %d levels", node->line,
                       IFIT_MOST_YAML_LEVELS);
  const bool is_map = event->type == YAML_MAPPING_START_EVENT;
  node->type = is_map ? IFIT_YAML_MAP : IFIT_YAML_LIST;
  b->open[++b->depth].end = &node->child;
  b->open[b->depth].named = anchor_for(
      b, is_map ? event->data.mapping_start.anchor : event->data.sequence_start.anchor, node);
  return true;
}

/* Whether two keys are one, where `_` may stand for `-`. */
static bool same_key(const char *a, const char *b) {
  while (*a && (*a == *b || (*b && strchr("-_", *a) && strchr("-_", *b))))
    a++, b++;
  return *a == *b;
}

/* Appends copies of the keys that `map` lacks. */
static bool merge_map(builder *b, ifit_yaml *map, const ifit_yaml *source, ifit_error *error) {
  if (source->type != IFIT_YAML_MAP)
    return ifit_reject(error, "line %zu: << merges a map, or a list of maps", source->line);
  for (const ifit_yaml *key = source->child; key; key = key->next->next) {
    ifit_yaml **end = &map->child;
    for (; *end && !same_key((*end)->text, key->text); end = &(*end)->next->next)
      b->merge_steps++;
    b->merge_steps += sizeof *key; /* as a copy costs far more than a comparison */
    if (b->merge_steps > MOST_MERGE_STEPS)
      return ifit_reject(error, "line %zu: too many keys are merged", source->line);
    if (*end)
      continue;
    ifit_yaml *pair = *end = IFIT_NEW(b->arena, ifit_yaml, 2);
    if (!pair)
      return ifit_no_memory(error);
    pair[0] = *key;
    pair[1] = *key->next;
    pair[0].next = &pair[1];
    pair[1].next = NULL;
  }
  return true;
}

/* A map's own keys hold, wherever they stand, and then those of the earlier sources. */
static bool carry_out_merges(builder *b, ifit_yaml *map, ifit_error *error) {
  const ifit_yaml *value = NULL;
  for (ifit_yaml **link = &map->child; map->type == IFIT_YAML_MAP && *link;) {
    const ifit_yaml *key = *link;
    if (strcmp(key->text, "<<") != 0) {
      link = &key->next->next;
      continue;
    }
    if (value)
      return ifit_reject(error, "line %zu: << is repeated; merge a list, as in <<: [*a, *b]",
                         key->line);
    value = key->next;
    *link = value->next;
  }
  if (!value || value->type != IFIT_YAML_LIST)
    return !value || merge_map(b, map, value, error);
  for (const ifit_yaml *source = value->child; source; source = source->next)
    if (!merge_map(b, map, source, error))
      return false;
  return true;
}

static bool close_node(builder *b, ifit_error *error) {
  const anchor named = b->open[b->depth--].named;
  return carry_out_merges(b, named.node, error) && remember(b, named, error);
}

static bool take_event(builder *b, const yaml_event_t *event, ifit_error *error) {
  switch (event->type) {
  case YAML_ALIAS_EVENT:
  case YAML_SCALAR_EVENT:
  case YAML_SEQUENCE_START_EVENT:
  case YAML_MAPPING_START_EVENT:
    return add_node(b, event, error) && (!b->arena->failed || ifit_no_memory(error));
  case YAML_SEQUENCE_END_EVENT:
  case YAML_MAPPING_END_EVENT:
    return b->depth == 0 || close_node(b, error);
  default:
    return true;
  }
}

static bool reject_syntax(const yaml_parser_t *parser, const char *bytes, size_t length,
                          ifit_error *error) {
  const char *problem = parser->problem ? parser->problem : "out of memory";
  if (parser->error == YAML_READER_ERROR) {
    size_t line = 1;
    for (size_t i = 0; i < parser->problem_offset && i < length; i++)
      line += bytes[i] == '\n';
    return ifit_reject(error, "line %zu: %s; save the file as UTF-8 text", line, problem);
  }
  if (parser->buffer.pointer < parser->buffer.last && *parser->buffer.pointer == '\t')
    problem = "found a tab, where YAML needs spaces";
  if (!parser->context)
    return ifit_reject(error, "line %zu, column %zu: not valid YAML: %s",
                       parser->problem_mark.line + 1, parser->problem_mark.column + 1, problem);
  return ifit_reject(error, "line %zu, column %zu: not valid YAML: %s, %s from line %zu",
                     parser->problem_mark.line + 1, parser->problem_mark.column + 1, problem,
                     parser->context, parser->context_mark.line + 1);
}

const ifit_yaml *ifit_yaml_parse(const char *bytes, size_t length, ifit_arena *arena,
                                 ifit_error *error) {
  static const ifit_yaml nothing = {IFIT_YAML_SCALAR, 1, ""};
  yaml_parser_t parser;
  if (!yaml_parser_initialize(&parser)) {
    (void)ifit_no_memory(error);
    return NULL;
  }
  yaml_parser_set_input_string(&parser, (const unsigned char *)bytes, length);
  builder b = {arena};
  b.open[0].end = &b.root;
  bool sound = true;
  for (bool ended = false; sound && !ended;) {
    yaml_event_t event;
    sound = yaml_parser_parse(&parser, &event) ? take_event(&b, &event, error)
                                               : reject_syntax(&parser, bytes, length, error);
    ended = event.type == YAML_STREAM_END_EVENT;
    yaml_event_delete(&event);
  }
  yaml_parser_delete(&parser);
  if (!sound)
    return NULL;
  return b.root ? b.root : &nothing;
}
