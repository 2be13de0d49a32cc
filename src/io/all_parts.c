#include "io/all_parts.h"

#include "io/table_settings.h"
#include "table/contents.h"

#include <string.h>
#include <strings.h>

typedef struct {
  const ifit_options *below, *above;
  ifit_arena *arena;
  ifit_piece *first, *last;
} splitting;

static void add_setting(ifit_options *options, ifit_setting setting, ifit_arena *arena) {
  ifit_setting *copy = IFIT_NEW(arena, ifit_setting, 1);
  if (!copy)
    return;
  *copy = setting;
  copy->next = NULL;
  *(options->last ? &options->last->next : &options->first) = copy;
  options->last = copy;
}

/* Its settings are the whole's, with the choice in the place of "all". They own no memory. */
static ifit_piece piece_of(ifit_piece whole, ifit_setting all, const char *choice,
                           ifit_arena *arena) {
  ifit_entry *entry = IFIT_NEW(arena, ifit_entry, 1);
  all.value = ifit_arena_printf(arena, "%s", choice);
  if (arena->failed)
    return whole;
  *entry = *whole.entry;
  entry->options.first = entry->options.last = NULL;
  for (const ifit_setting *own = whole.entry->options.first; own; own = own->next)
    if (own->key != all.key)
      add_setting(&entry->options, *own, arena);
  add_setting(&entry->options, all, arena);
  return (ifit_piece){entry, ifit_arena_printf(arena, "%s%s%s %s", whole.name ? whole.name : "",
                                               whole.name ? ", " : "", all.key->name, choice)};
}

static void append(splitting *s, ifit_piece piece) {
  ifit_piece *copy = IFIT_NEW(s->arena, ifit_piece, 1);
  if (!copy)
    return;
  *copy = piece;
  *(s->last ? &s->last->next : &s->first) = copy;
  s->last = copy;
}

static bool gather_options(const splitting *s, const ifit_entry *entry, ifit_options *options,
                           ifit_error *error) {
  return ifit_options_override(options, s->below, error) &&
         ifit_options_override(options, &entry->options, error) &&
         ifit_options_override(options, s->above, error);
}

/* The first run is read to count them. */
static bool add_each_run(splitting *s, ifit_piece whole, ifit_setting all, ifit_error *error) {
  ifit_options options = {0};
  const ifit_piece first = piece_of(whole, all, "1", s->arena);
  ifit_table *table = gather_options(s, first.entry, &options, error)
                          ? ifit_piece_read(&first, &options, error)
                          : NULL;
  ifit_arena_free(&options.arena);
  if (!table)
    return false;
  append(s, first);
  for (size_t run = 2; run <= table->runs; run++) {
    const char *number = ifit_arena_printf(s->arena, "%zu", run);
    if (number)
      append(s, piece_of(whole, all, number, s->arena));
  }
  ifit_table_free(table);
  return true;
}

static bool add_runs(splitting *s, ifit_piece whole, const ifit_setting *run, ifit_error *error) {
  if (!ifit_means_all(run)) {
    append(s, whole);
    return true;
  }
  ifit_setting all = *run;
  all.origin = ifit_arena_printf(s->arena, "%s", run->origin);
  all.name = "";
  return all.origin ? add_each_run(s, whole, all, error) : ifit_no_memory(error);
}

/* A sheet that is called "All", as phyphox's is, keeps that name. "*" always means every sheet. */
static bool add_sheets(splitting *s, ifit_piece whole, const ifit_options *options,
                       ifit_error *error) {
  const ifit_setting *sheet = ifit_options_get(options, "sheet"),
                     *run = ifit_options_get(options, "run");
  if (!whole.entry->path || !ifit_means_all(sheet))
    return add_runs(s, whole, run, error);
  const ifit_setting all = {sheet->key, "",
                            .origin = ifit_arena_printf(s->arena, "%s", sheet->origin)};
  ifit_text names = {0};
  bool done = ifit_read_sheet_names(whole.entry->path, options, &names, error);
  const char *begin = ifit_text_view(&names), *end = begin + names.length;
  bool as_typed = names.length == 0;
  for (const char *name = begin; name < end; name += strlen(name) + 1)
    as_typed |= strcasecmp(name, sheet->value) == 0;
  if (as_typed)
    done = done && add_runs(s, whole, run, error);
  for (const char *name = begin; name < end && !as_typed && done; name += strlen(name) + 1)
    done = add_runs(s, piece_of(whole, all, name, s->arena), run, error);
  ifit_text_free(&names);
  return done;
}

const ifit_piece *ifit_pieces_of(const ifit_entry *entry, const ifit_options *below,
                                 const ifit_options *above, ifit_arena *arena, ifit_error *error) {
  splitting s = {below, above, arena};
  ifit_options options = {0};
  const bool done = gather_options(&s, entry, &options, error) &&
                    add_sheets(&s, (ifit_piece){entry}, &options, error) &&
                    (!arena->failed || ifit_no_memory(error));
  ifit_arena_free(&options.arena);
  return done ? s.first : NULL;
}

bool ifit_piece_options(const ifit_piece *piece, const ifit_options *below, ifit_options *options,
                        ifit_error *error) {
  return gather_options(&(splitting){below}, piece->entry, options, error);
}

ifit_table *ifit_piece_read(const ifit_piece *piece, const ifit_options *options,
                            ifit_error *error) {
  ifit_table *table = ifit_entry_read(piece->entry, options, error);
  const char *name = table && piece->name
                         ? ifit_arena_printf(&table->arena, "%s, %s", table->name, piece->name)
                         : NULL;
  if (!name)
    return table;
  table->name = name;
  table->sheet = strstr(piece->name, "sheet ") == piece->name ? NULL : table->sheet;
  return table;
}
