#include "io/table_settings.h"

#include "core/number.h"
#include "core/spelling.h"
#include "core/words.h"
#include "experiment/catalogue.h"
#include "table/text/delimiters.h"
#include "table/vocabulary.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Reads a number between blanks, and returns what follows. Without one, `number` is untouched. */
static const char *take_count(const char *at, size_t *number) {
  enum { MOST_DIGITS = 9 }; /* that always fit 32 bits */
  at += strspn(at, " ");
  const size_t digits = strspn(at, "0123456789");
  if (digits == 0 || digits > MOST_DIGITS)
    return at;
  *number = strtoul(at, NULL, 10);
  return at + digits + strspn(at + digits, " ");
}

static ifit_part_choice read_part(const ifit_setting *setting) {
  if (!setting)
    return (ifit_part_choice){0};
  char *end = NULL;
  const size_t number = strtoul(setting->value, &end, 10);
  return (ifit_part_choice){setting, setting->value, *end ? 0 : number};
}

static bool read_decimal(ifit_file_settings *file, const ifit_options *options, ifit_error *error) {
  static const char *const names[] = {"point", "comma", NULL};
  const ifit_setting *setting = ifit_options_get(options, "decimal");
  if (!setting)
    return true;
  if (strcmp(setting->value, ".") == 0 || strcmp(setting->value, ",") == 0) {
    file->decimal = *setting->value;
    return true;
  }
  int index = 0;
  if (!ifit_options_choice(options, "decimal", names, &index, error))
    return false;
  file->decimal = ".,"[index];
  return true;
}

static bool read_hidden_rows(ifit_file_settings *file, const ifit_options *options,
                             ifit_error *error) {
  static const char *const names[] = {"read", "skip", NULL};
  int index = -1;
  if (!ifit_options_choice(options, "hidden-rows", names, &index, error))
    return false;
  file->hidden_rows = index < 0    ? IFIT_HIDDEN_WARNED
                      : index == 0 ? IFIT_HIDDEN_READ
                                   : IFIT_HIDDEN_SKIPPED;
  return true;
}

/* A delimiter is given by its name, as itself, or as \t. */
static bool read_delimiter(ifit_file_settings *file, const ifit_options *options,
                           ifit_error *error) {
  const ifit_setting *setting = ifit_options_get(options, "delimiter");
  if (!setting)
    return true;
  const char *value = strcmp(setting->value, "\\t") == 0 ? "\t" : setting->value;
  int index = strlen(value) == 1 ? ifit_delimiter_index(*value) : -1;
  if (index < 0 && !ifit_options_choice(options, "delimiter", ifit_delimiter_names, &index, error))
    return false;
  file->delimiter = ifit_delimiters[index];
  return true;
}

static bool read_header(ifit_file_settings *file, const ifit_setting *setting, ifit_error *error) {
  if (!setting)
    return true;
  file->no_header = strcmp(setting->value, "none") == 0;
  if (file->no_header)
    return true;
  if (*take_count(setting->value, &file->header_line) || file->header_line == 0)
    return ifit_reject(error, "%s: \"%.80s\" is neither a line number nor \"none\"",
                       setting->origin, setting->value);
  return true;
}

static bool read_lines(ifit_file_settings *file, const ifit_setting *setting, ifit_error *error) {
  if (!setting)
    return true;
  file->limits_lines = true;
  file->first_line = 1;
  file->last_line = SIZE_MAX;
  const char *colon = take_count(setting->value, &file->first_line);
  const bool well_formed = *colon == ':' && !*take_count(colon + 1, &file->last_line);
  if (!well_formed || file->first_line == 0 || file->first_line > file->last_line)
    return ifit_reject(error, "%s: \"%.80s\" is not a range of lines such as 20:500, 20: or :500",
                       setting->origin, setting->value);
  return true;
}

static bool read_file_settings(ifit_file_settings *file, const ifit_options *options,
                               ifit_error *error) {
  const ifit_setting *encoding = ifit_options_get(options, "encoding");
  file->encoding = encoding ? encoding->value : NULL;
  file->sheet = read_part(ifit_options_get(options, "sheet"));
  file->channel = read_part(ifit_options_get(options, "channel"));
  if (file->channel.setting && (file->channel.number == 0 || !ifit_is_digit(*file->channel.name)))
    return ifit_reject(error, "%s: \"%.80s\" is not a number from 1", file->channel.setting->origin,
                       file->channel.name);
  file->variables = ifit_options_get(options, "variable");
  if (!read_hidden_rows(file, options, error) || !read_decimal(file, options, error))
    return false;
  if (!read_header(file, ifit_options_get(options, "header"), error))
    return false;
  if (!read_lines(file, ifit_options_get(options, "lines"), error))
    return false;
  return read_delimiter(file, options, error);
}

/* In Hz, or in frames a second, which "fps" never is elsewhere. */
static bool read_rate(const char *text, double *rate, ifit_error *error) {
  const char *unit = text + ifit_number_scan(text, strlen(text), rate);
  return (unit > text && strcasecmp(unit + strspn(unit, " "), "fps") == 0) ||
         ifit_quantity_parse(text, IFIT_SAMPLING_RATE, rate, error);
}

/* The step may be given as a rate, or as 1/RATE. */
static bool read_time_step(ifit_stated *step, const ifit_options *options, ifit_error *error) {
  const ifit_setting *frames = ifit_options_get(options, "frame-rate");
  const ifit_setting *setting = ifit_options_get(options, "time-step");
  if (frames && setting)
    return ifit_reject(error, "%s: %s is given too; give one or the other", frames->origin,
                       setting->origin);
  setting = step->setting = frames ? frames : setting;
  if (!setting)
    return true;
  const char *text = setting->value;
  if (frames || !ifit_quantity_parse(text, IFIT_TIME, &step->value, error)) {
    const size_t inverse = frames ? 0 : ifit_begins(text, text + strlen(text), "1/");
    double rate = 0;
    if (!read_rate(text + inverse, &rate, frames ? error : NULL))
      return ifit_fail_at(error, "%s", setting->origin);
    step->value = 1 / rate;
  }
  if (step->value <= 0 || !isnormal(step->value))
    return ifit_reject(error, "%s: \"%.60s\" must be above 0, such as %s", setting->origin, text,
                       frames ? "120" : "0.1 ms or 10 kHz");
  return true;
}

static bool reject_unknown_meaning(const ifit_setting *setting, ifit_error *error) {
  ifit_spelling spelling = {.typed = setting->name};
  for (int column = 0; column < IFIT_COL_COUNT; column++)
    ifit_spelling_offer(&spelling, ifit_column_name((ifit_column)column));
  return ifit_reject(error, "%s: unknown column name \"%.60s\"; the nearest known one is \"%s\"",
                     setting->origin, setting->name, spelling.nearest);
}

static size_t count_entries(const ifit_setting *setting) {
  size_t count = 0;
  for (; setting; setting = ifit_setting_next(setting))
    count++;
  return count;
}

static bool read_picks(ifit_table_settings *settings, const ifit_setting *first, ifit_arena *arena,
                       ifit_error *error) {
  ifit_column_pick *picks = IFIT_NEW(arena, ifit_column_pick, count_entries(first));
  if (!picks)
    return ifit_no_memory(error);
  settings->picks = picks;
  bool picked[IFIT_COL_COUNT] = {false};
  for (const ifit_setting *s = first; s; s = ifit_setting_next(s)) {
    const int meaning = ifit_column_find(s->name);
    if (meaning == IFIT_ROLE_NONE)
      return reject_unknown_meaning(s, error);
    if (picked[meaning])
      return ifit_reject(error, "%s: \"%.60s\" is repeated; give it once", s->origin, s->name);
    picked[meaning] = true;
    const char *column = strcmp(s->value, "none") == 0 ? NULL : s->value;
    picks[settings->pick_count++] = (ifit_column_pick){s, (ifit_column)meaning, column};
  }
  return true;
}

static bool read_scales(ifit_table_settings *settings, const ifit_setting *first, ifit_arena *arena,
                        ifit_error *error) {
  ifit_column_scale *scales = IFIT_NEW(arena, ifit_column_scale, count_entries(first));
  if (!scales)
    return ifit_no_memory(error);
  settings->scales = scales;
  for (const ifit_setting *s = first; s; s = ifit_setting_next(s)) {
    double factor = 0;
    const char *rest = s->value + ifit_number_scan(s->value, strlen(s->value), &factor);
    if (factor == 0)
      return ifit_reject(error, "%s: \"%.60s\" is not a factor; give a number other than 0",
                         s->origin, s->value);
    scales[settings->scale_count++] =
        (ifit_column_scale){s, ifit_column_find(s->name), factor, rest + strspn(rest, " ")};
  }
  return true;
}

static bool read_filters(ifit_table_settings *settings, const ifit_setting *first,
                         ifit_arena *arena, ifit_error *error) {
  ifit_row_filter *filters = IFIT_NEW(arena, ifit_row_filter, count_entries(first));
  if (!filters)
    return ifit_no_memory(error);
  settings->filters = filters;
  for (const ifit_setting *s = first; s; s = ifit_setting_next(s)) {
    const char *colon = strchr(s->value, ':');
    const char *low =
        colon ? ifit_arena_trimmed(arena, s->value, (size_t)(colon - s->value)) : NULL;
    const char *high = colon ? ifit_arena_trimmed(arena, colon + 1, strlen(colon + 1)) : NULL;
    filters[settings->filter_count++] = (ifit_row_filter){s, s->name, low, high};
  }
  return !arena->failed || ifit_no_memory(error);
}

/* A name that is no kind's expects nothing in particular, and is left for ifit_kind_of to reject.
 */
static const ifit_expectation *expectation_of(const char *name) {
  static const ifit_expectation nothing = {0};
  const ifit_kind *kind = ifit_kind_named(name);
  return kind ? &kind->expects : &nothing;
}

/* That of the kind which such a setting speaks for, or NULL. */
static const ifit_expectation *expectation_implied_by(unsigned cue) {
  for (size_t i = 0; i < IFIT_KIND_COUNT; i++)
    if (ifit_kinds[i]->recognition.settled_by_cues & cue)
      return &ifit_kinds[i]->expects;
  return NULL;
}

static void read_expectations(ifit_table_settings *settings, const ifit_options *options) {
  const ifit_setting *kind = ifit_options_get(options, "kind");
  if (kind)
    settings->expected = expectation_of(kind->value);
  else if (ifit_options_get(options, "onset"))
    settings->implied = expectation_implied_by(IFIT_CUE_ONSET);
}

/* The settings that give columns their meanings and choose the rows. */
static bool read_meanings(ifit_table_settings *settings, const ifit_options *options,
                          ifit_arena *arena, ifit_error *error) {
  read_expectations(settings, options);
  const ifit_setting *group = ifit_options_get(options, "group");
  if (group && strcmp(group->value, "none") != 0 && strcmp(group->value, "file") != 0)
    settings->label_column = group->value;
  settings->run = read_part(ifit_options_get(options, "run"));
  if (!read_picks(settings, ifit_options_get(options, "column"), arena, error))
    return false;
  if (!read_time_step(&settings->time_step, options, error))
    return false;
  if (!ifit_options_stated(options, "time-start", IFIT_TIME, IFIT_ANY_SIGN, &settings->time_start,
                           error))
    return false;
  if (!read_scales(settings, ifit_options_get(options, "scale"), arena, error))
    return false;
  return read_filters(settings, ifit_options_get(options, "rows"), arena, error);
}

ifit_table *ifit_read_table(const char *path, const ifit_options *options, ifit_error *error) {
  ifit_table_settings settings = {0};
  ifit_arena arena = {0};
  const bool valid = read_file_settings(&settings.file, options, error) &&
                     read_meanings(&settings, options, &arena, error);
  ifit_table *table = valid ? ifit_table_read(path, &settings, error) : NULL;
  ifit_arena_free(&arena);
  return table;
}

bool ifit_read_sheet_names(const char *path, const ifit_options *options, ifit_text *names,
                           ifit_error *error) {
  ifit_table_settings settings = {0};
  if (!read_file_settings(&settings.file, options, error))
    return false;
  settings.file.sheet = (ifit_part_choice){0};
  settings.file.sheet_names = names;
  ifit_table_free(ifit_table_read(path, &settings, NULL));
  return !names->failed || ifit_no_memory(error);
}

ifit_table *ifit_read_arrays(const ifit_arrays *arrays, const ifit_options *options,
                             ifit_error *error) {
  ifit_table_settings settings = {0};
  ifit_arena arena = {0};
  const bool valid = read_meanings(&settings, options, &arena, error);
  ifit_table *table = valid ? ifit_table_from_arrays(arrays, &settings, error) : NULL;
  ifit_arena_free(&arena);
  return table;
}
