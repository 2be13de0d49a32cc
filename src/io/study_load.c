#include "io/study_load.h"

#include "core/list.h"
#include "experiment/catalogue.h"
#include "io/all_parts.h"
#include "io/experiment_settings.h"
#include "io/link_settings.h"
#include "io/tolerance.h"
#include "model/population.h"
#include "table/subset.h"

#include <string.h>

/* A list of speeds is dealt out, in order, to the experiments that do not state their own. */
typedef struct {
  const ifit_setting *setting;
  ifit_list list; /* without values, if the speeds have tolerances */
  size_t used;
} speed_dealer;

static bool read_speeds(speed_dealer *dealer, ifit_arena *arena, ifit_error *error) {
  const char *text = dealer->setting->value;
  if (!ifit_has_tolerance(text))
    return ifit_list_parse(text, IFIT_SPEED, arena, &dealer->list, error) ||
           ifit_fail_at(error, "%s", dealer->setting->origin);
  for (dealer->list.count = 1; *text; text++)
    dealer->list.count += *text == ',';
  return true;
}

static const char *speed_text(const speed_dealer *dealer, size_t index, ifit_arena *arena) {
  if (dealer->list.values)
    return ifit_arena_printf(arena, "%.17g", dealer->list.values[index]);
  const char *item = dealer->setting->value;
  for (size_t i = 0; i < index; i++)
    item += strcspn(item, ",") + 1;
  return ifit_arena_trimmed(arena, item, strcspn(item, ","));
}

/* Puts the next speed in the place of the list, if this table needs one. */
static bool deal_speed(speed_dealer *dealer, const ifit_table *table, ifit_options *options,
                       ifit_error *error) {
  const bool has_own =
      ifit_table_has(table, IFIT_COL_DROP_HEIGHT) ||
      (ifit_table_has(table, IFIT_COL_SPEED) && !ifit_table_has(table, IFIT_COL_FORCE));
  if (dealer->list.count < 2 || has_own || dealer->used++ >= dealer->list.count)
    return true;
  ifit_setting dealt = *dealer->setting;
  dealt.value = speed_text(dealer, dealer->used - 1, &options->arena);
  if (!dealt.value)
    return ifit_no_memory(error);
  ifit_options_remove(options, "speed", NULL);
  return ifit_options_add(options, dealt, error);
}

static bool check_dealt(const speed_dealer *dealer, bool all_dealt, ifit_error *error) {
  const size_t count = dealer->list.count;
  if (count < 2 || (all_dealt ? dealer->used == count : dealer->used <= count))
    return true;
  return ifit_reject(error, "%s: give one speed, or one for each loop; \"%.80s\" is %zu",
                     dealer->setting->origin, dealer->setting->value, count);
}

static void keep_warning(void *warnings, const char *code, const char *message) {
  ifit_warn(warnings, code, "%s", message);
}

static bool has_like(const ifit_options *options, const ifit_setting *setting) {
  for (const ifit_setting *s = ifit_options_get(options, setting->key->name); s;
       s = ifit_setting_next(s))
    if (strcmp(s->name, setting->name) == 0)
      return true;
  return false;
}

/* Flags, and the settings at the top of a study file, are stated for every experiment. */
static void mark_shared(ifit_rig_settings *rig, const ifit_entry *entry,
                        const ifit_options *flags) {
  for (ifit_rig_term *term = rig->terms; term < rig->terms + IFIT_RIG_COUNT; term++)
    term->for_study = term->setting &&
                      (has_like(flags, term->setting) || !has_like(&entry->options, term->setting));
}

static bool takes(const ifit_part *part, const ifit_setting *setting) {
  const ifit_rig_term *terms = part->experiment.rig.terms;
  for (const ifit_rig_term *term = terms; term < terms + IFIT_RIG_COUNT; term++)
    if (term->setting && term->setting->key == setting->key &&
        strcmp(term->setting->name, setting->name) == 0)
      return true;
  return false;
}

/* What is stated for the study need apply to only one of its experiments. */
static bool check_rig_applies(const ifit_loaded_study *loaded, const ifit_part *part,
                              ifit_error *error) {
  const ifit_rig_term *terms = part->stated_rig.terms;
  for (const ifit_rig_term *term = terms; term < terms + IFIT_RIG_COUNT; term++) {
    const ifit_setting *setting = term->setting;
    bool taken = term->mode < IFIT_RIG_KNOWN || takes(part, setting);
    for (size_t i = 0; i < loaded->part_count && term->for_study && !taken; i++)
      taken = takes(&loaded->parts[i], setting);
    if (!taken)
      return ifit_reject(error, "%s: %s%s%.80s does not apply to %s, which is of the kind %s",
                         setting->origin, *setting->name ? setting->name : "the tolerance in ",
                         *setting->name ? "=" : "", setting->value, part->experiment.name,
                         part->experiment.kind->name);
  }
  return true;
}

static bool load_table(const ifit_loaded_study *loaded, ifit_part *part, ifit_table *table,
                       const ifit_options *flags, speed_dealer *dealer, ifit_error *error) {
  if (!deal_speed(dealer, table, &part->options, error) || !check_dealt(dealer, false, error))
    return false;
  ifit_experiment_settings settings;
  if (!ifit_experiment_settings_read(&settings, &part->options, &part->experiment.arena, error))
    return false;
  mark_shared(&settings.rig, part->entry, flags);
  for (size_t q = 0; q < IFIT_RIG_COUNT && part->label && loaded->study->count == 1; q++)
    settings.rig.terms[q].for_study = settings.rig.terms[q].setting != NULL;
  part->stated_rig = settings.rig;
  ifit_condition_sources conditions;
  if (!ifit_read_condition_sources(&conditions, table, &part->options, &part->experiment.arena,
                                   loaded->warnings, error))
    return false;
  const ifit_kind *kind = ifit_choose_kind(table, settings.cues, error);
  const ifit_source source = {table, &settings, loaded->robust, loaded->warnings,
                              .conditions = &conditions};
  return kind && ifit_experiment_load(&part->experiment, kind, &source, error);
}

/* A new last part, with its options. The earlier ones may move. */
static ifit_part *add_part(ifit_loaded_study *loaded, const ifit_entry *entry,
                           const ifit_options *flags, ifit_error *error) {
  if (loaded->part_count == loaded->capacity) {
    const size_t capacity = loaded->study->count + 2 * loaded->capacity;
    ifit_part *parts = IFIT_NEW(loaded->arena, ifit_part, capacity);
    if (!parts) {
      (void)ifit_no_memory(error);
      return NULL;
    }
    for (size_t i = 0; i < loaded->part_count; i++)
      parts[i] = loaded->parts[i];
    loaded->parts = parts;
    loaded->capacity = capacity;
  }
  ifit_part *part = &loaded->parts[loaded->part_count++];
  part->entry = entry;
  if (!ifit_options_override(&part->options, &loaded->study->options, error) ||
      !ifit_options_override(&part->options, &entry->options, error) ||
      !ifit_options_override(&part->options, flags, error))
    return NULL;
  ifit_options_on_warning(&part->options, keep_warning, loaded->warnings);
  return part;
}

/* An unknown of the rig is common to several experiments only if it is stated for the study. */
static bool check_rig_is_common(const ifit_part *part, ifit_error *error) {
  const ifit_rig_term *terms = part->stated_rig.terms;
  for (const ifit_rig_term *term = terms; term < terms + IFIT_RIG_COUNT; term++)
    if (term->setting && term->sd > 0 && !term->for_study)
      return ifit_reject(error,
                         "%s: this file holds several specimens, so state a tolerance for the "
                         "whole study",
                         term->setting->origin);
  return true;
}

/* The last part becomes the first specimen's. */
static bool load_specimens(ifit_loaded_study *loaded, const ifit_table *table,
                           const ifit_specimen_rows *rows, const ifit_options *flags,
                           speed_dealer *dealer, ifit_error *error) {
  for (size_t i = 0; ifit_table_warning(table, i); i++)
    ifit_warn(loaded->warnings, "reading", "%s", ifit_table_warning(table, i));
  ifit_part *part = &loaded->parts[loaded->part_count - 1];
  for (size_t s = 0, first = 0; s < rows->count; first = rows->ends[s++]) {
    part = s == 0 ? part : add_part(loaded, part->entry, flags, error);
    if (!part)
      return false;
    part->grouping = rows->grouping;
    part->label = rows->labels[s];
    ifit_table *own = ifit_table_subset(table, rows->rows + first, rows->ends[s] - first,
                                        ifit_table_name(table), rows->column);
    if (!own)
      return ifit_no_memory(error);
    const bool done = load_table(loaded, part, own, flags, dealer, error);
    ifit_table_free(own);
    if (!done)
      return s > 0 && ifit_fail_at(error, "specimen %.80s", part->label);
  }
  return check_rig_is_common(part, error);
}

static bool load_piece(ifit_loaded_study *loaded, const ifit_piece *piece,
                       const ifit_options *flags, speed_dealer *dealer, ifit_error *error) {
  const ifit_entry *entry = piece->entry;
  ifit_part *part = add_part(loaded, entry, flags, error);
  if (!part)
    return false;
  ifit_table *table = ifit_piece_read(piece, &part->options, error);
  if (!table)
    return entry->origin ? ifit_fail_at(error, "%s", entry->origin) : false;
  ifit_specimen_rows rows;
  bool done =
      ifit_find_specimen_rows(&rows, table, &part->options, loaded->warnings, loaded->arena, error);
  part->grouping = rows.grouping;
  part->label = done && rows.labels ? rows.labels[0] : NULL;
  if (done && rows.count > 1)
    ifit_claim_linked_columns(table, &part->options, loaded->arena);
  done = done && (rows.count > 1 ? load_specimens(loaded, table, &rows, flags, dealer, error)
                                 : load_table(loaded, part, table, flags, dealer, error));
  ifit_table_free(table);
  return done;
}

static bool load_entry(ifit_loaded_study *loaded, const ifit_entry *entry,
                       const ifit_options *flags, speed_dealer *dealer, ifit_error *error) {
  const ifit_piece *piece =
      ifit_pieces_of(entry, &loaded->study->options, flags, loaded->arena, error);
  if (!piece)
    return entry->origin ? ifit_fail_at(error, "%s", entry->origin) : false;
  while (piece && load_piece(loaded, piece, flags, dealer, error))
    piece = piece->next;
  return !piece;
}

static const char *specimen_name(const ifit_part *part) {
  return part->label ? part->label : part->entry->name;
}

static bool is_same_specimen(const ifit_specimens *specimens, const ifit_part *a,
                             const ifit_part *b) {
  if (a->grouping == IFIT_ONE_CONTACT || b->grouping == IFIT_ONE_CONTACT)
    return a->grouping == b->grouping;
  return specimens->declared && !a->label == !b->label &&
         strcmp(specimen_name(a), specimen_name(b)) == 0;
}

/* Moves the later parts of the first one's specimen up to it, and returns how many it has. */
static size_t gather_specimen(const ifit_specimens *specimens, ifit_part *parts, size_t count) {
  size_t own = 1;
  for (size_t i = 1; i < count; i++) {
    if (!is_same_specimen(specimens, parts, &parts[i]))
      continue;
    const ifit_part found = parts[i];
    memmove(parts + own + 1, parts + own, (i - own) * sizeof *parts);
    parts[own++] = found;
  }
  return own;
}

static bool number_specimens(ifit_loaded_study *loaded, ifit_error *error) {
  const size_t count = loaded->part_count;
  ifit_part *parts = loaded->parts;
  ifit_specimens *specimens = IFIT_NEW(loaded->arena, ifit_specimens, 1);
  const char **names = IFIT_NEW(loaded->arena, const char *, count);
  size_t *of_part = IFIT_NEW(loaded->arena, size_t, count);
  if (loaded->arena->failed)
    return ifit_no_memory(error);
  *specimens =
      (ifit_specimens){ifit_states_variation(&parts->options), 0, names, of_part, .chance = 1};
  for (size_t i = 0; i < count; i++) {
    parts[i].specimens = specimens;
    specimens->declared |= parts[i].grouping >= IFIT_BY_FILE;
  }
  for (size_t first = 0, end = 0; first < count; first = end) {
    end = first + gather_specimen(specimens, parts + first, count - first);
    bool fitted = false;
    for (size_t i = first; i < end; i++)
      fitted |= !parts[i].experiment.validates;
    for (size_t i = first; i < end; i++)
      of_part[i] = fitted ? specimens->count : IFIT_NO_SPECIMEN;
    if (fitted)
      names[specimens->count++] = specimen_name(&parts[first]);
  }
  return true;
}

bool ifit_load_parts(ifit_loaded_study *loaded, const ifit_options *flags, ifit_error *error) {
  const ifit_study *study = loaded->study;
  if (study->count == 0)
    return ifit_reject(error, "%s: there is nothing to fit; list data files under \"experiments:\"",
                       study->path ? study->path : "the study");
  speed_dealer dealer = {ifit_options_get(flags, "speed")};
  if (dealer.setting && !read_speeds(&dealer, loaded->arena, error))
    return false;
  for (const ifit_entry *entry = study->first; entry; entry = entry->next)
    if (!load_entry(loaded, entry, flags, &dealer, error))
      return false;
  for (size_t i = 0; i < loaded->part_count; i++)
    if (!check_rig_applies(loaded, &loaded->parts[i], error))
      return false;
  return check_dealt(&dealer, true, error) && number_specimens(loaded, error);
}

void ifit_parts_free(ifit_part *parts, size_t count) {
  for (size_t i = 0; i < count; i++) {
    ifit_arena_free(&parts[i].experiment.arena);
    ifit_arena_free(&parts[i].options.arena);
  }
}
