/* `inspect` reads a file and loads it as a fit would, and shows what that finds. */
#include "experiment/plausible.h"
#include "io/all_parts.h"
#include "io/experiment_settings.h"
#include "io/inspect_settings.h"
#include "io/study.h"
#include "io/table_json.h"
#include "report/inspection.h"
#include "table/write_csv.h"

#include <impactfit/fit.h>
#include <string.h>

static void pass_on_warnings(const ifit_inspection *inspection, const ifit_listener *listener) {
  const ifit_table *table = inspection->table;
  for (size_t i = 0; listener->on_warning && ifit_table_warning(table, i); i++)
    listener->on_warning(listener->warning_context, "reading", ifit_table_warning(table, i));
  ifit_announce(&inspection->doubts, *listener);
}

/* Of a fit's warnings, only those about units concern the reading. */
static void keep_doubts(const ifit_warnings *all, ifit_warnings *doubts) {
  for (const ifit_warning *w = all->items; w && w < all->items + all->count; w++)
    if (strcmp(w->code, IFIT_ASSUMED_UNITS) == 0 || strcmp(w->code, "scaled-from-gravity") == 0)
      ifit_warn(doubts, w->code, "%s", w->message);
}

/* A record is surveyed even where a fit lacks something, such as the speed. */
static bool load(ifit_inspection *inspection, const ifit_options *options, ifit_survey *survey,
                 ifit_arena *arena, ifit_error *why_not) {
  ifit_experiment_settings settings;
  ifit_warnings warnings = {.arena = arena};
  ifit_experiment experiment = {0};
  const ifit_source source = {inspection->table, &settings, .warnings = &warnings,
                              .survey = survey};
  const bool loaded = ifit_experiment_settings_read(&settings, options, arena, why_not) &&
                      ifit_experiment_load(&experiment, inspection->kind, &source, why_not);
  ifit_arena_free(&experiment.arena);
  keep_doubts(&warnings, &inspection->doubts);
  for (size_t i = 0; i < survey->count; i++)
    survey->events[i].fitted &= loaded;
  return loaded;
}

/* A table of no known kind is shown all the same, unless the user named a kind. */
static bool examine(ifit_inspection *inspection, const ifit_options *options,
                    const ifit_inspection_settings *settings, ifit_arena *arena,
                    ifit_error *error) {
  ifit_survey *survey = IFIT_NEW(arena, ifit_survey, 1);
  if (!survey)
    return ifit_no_memory(error);
  ifit_error why_not;
  inspection->survey = survey;
  inspection->kind = ifit_kind_of(inspection->table, options, &why_not);
  if (!inspection->kind && settings->names_kind)
    return ifit_reject(error, "%s", why_not.message);
  if (!inspection->kind || !load(inspection, options, survey, arena, &why_not))
    inspection->refusal = ifit_arena_printf(arena, "%s", why_not.message);
  return !arena->failed || ifit_no_memory(error);
}

static bool show(const ifit_inspection *inspection, const char *path,
                 const ifit_inspection_settings *settings, ifit_format format, ifit_text *text,
                 ifit_error *error) {
  pass_on_warnings(inspection, &settings->listener);
  const ifit_destination to = {settings->folder, IFIT_INSPECT_OUTPUT, settings->force, &path, 1};
  if (to.folder &&
      !(ifit_destination_check(&to, error) && ifit_publish_inspection(inspection, &to, error)))
    return false;
  if (format == IFIT_CSV)
    return ifit_table_write_csv(inspection->table, text, error);
  if (format == IFIT_JSON) {
    ifit_table_write_json(inspection->table, inspection, text);
    return true;
  }
  ifit_write_inspection(inspection, text);
  return true;
}

static bool inspect_piece(const ifit_piece *piece, const ifit_options *given,
                          const ifit_inspection_settings *settings, ifit_format format,
                          ifit_text *text, ifit_error *error) {
  const ifit_entry *entry = piece->entry;
  ifit_options options = {0};
  ifit_table *table = ifit_piece_options(piece, given, &options, error)
                          ? ifit_entry_read(entry, &options, error)
                          : NULL;
  ifit_inspection inspection = {table, .doubts.arena = &options.arena};
  const bool shown = table && examine(&inspection, &options, settings, &options.arena, error) &&
                     show(&inspection, entry->path, settings, format, text, error);
  ifit_table_free(table);
  ifit_arena_free(&options.arena);
  return shown;
}

/* All the sheets or runs of a file follow one another, and in JSON make a list. */
static bool inspect_pieces(const ifit_piece *first, const ifit_options *options,
                           const ifit_inspection_settings *settings, ifit_format format,
                           ifit_text *text, ifit_error *error) {
  if (first->next && (settings->folder || format == IFIT_CSV))
    return ifit_reject(error,
                       "--out and --csv show one sheet or run at a time; choose one, such as %s",
                       first->name);
  const bool is_list = first->name && format == IFIT_JSON;
  ifit_text_add(text, is_list ? "[\n" : "");
  for (const ifit_piece *piece = first; piece; piece = piece->next) {
    if (!inspect_piece(piece, options, settings, format, text, error))
      return false;
    if (piece->next)
      ifit_text_add(text, is_list ? ",\n" : "\n");
  }
  ifit_text_add(text, is_list ? "]\n" : "");
  return true;
}

static char *inspect(const ifit_entry *entry, const ifit_options *options, ifit_format format,
                     ifit_error *error) {
  ifit_inspection_settings settings;
  if (!ifit_read_inspection_settings(&settings, options, error))
    return NULL;
  ifit_arena arena = {0};
  ifit_text text = {0};
  const ifit_piece *first = ifit_pieces_of(entry, options, NULL, &arena, error);
  const bool shown = first && inspect_pieces(first, options, &settings, format, &text, error);
  char *answer = shown ? ifit_text_finish(&text, error) : NULL;
  ifit_text_free(&text);
  ifit_arena_free(&arena);
  return answer;
}

char *ifit_inspect(const char *path, const ifit_options *options, ifit_format format,
                   ifit_error *error) {
  return inspect(&(ifit_entry){.path = path}, options, format, error);
}

char *ifit_inspect_data(const ifit_data *data, const ifit_options *options, ifit_format format,
                        ifit_error *error) {
  ifit_entry entry = {0};
  return ifit_arrays_of(data, &entry.arrays, error) ? inspect(&entry, options, format, error)
                                                    : NULL;
}
