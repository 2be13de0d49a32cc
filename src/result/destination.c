/* No system call changes several files of a folder at once, and the folder itself may be the one
 * that the user stands in. So new files are first written whole and without names. Then, in one
 * turn (core/turn.h), all of the old output goes before any of the new one comes. Only `kill -9` or
 * a power cut can end that early, and what it leaves is part of one output. */
#include "result/destination.h"

#include "core/turn.h"

#include <errno.h>
#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

static const char result_name[] = "result.json";

typedef struct {
  const ifit_destination *to;
  ifit_found_report old;
  ifit_arena arena;
  ifit_error *error;
} change;

static change change_of(const ifit_destination *to, ifit_error *error) {
  change c = {to, .error = error};
  if (to->kind != IFIT_BATCH_OUTPUT && to->kind != IFIT_EXPORT_OUTPUT)
    c.old = ifit_find_report(to->folder, &c.arena);
  return c;
}

static bool finish(change *c, bool done) {
  const bool failed = c->arena.failed;
  ifit_arena_free(&c->arena);
  return failed ? ifit_no_memory(c->error) : done;
}

/* "" if memory runs out. */
static const char *path_of(change *c, const char *name) {
  const char *folder = c->to->folder, *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
  const char *path = ifit_arena_printf(&c->arena, "%s%s%s", folder, slash, name);
  return path ? path : "";
}

static bool is_ours(change *c, const char *name) {
  const char *path = path_of(c, name);
  return ifit_authorship_of(path, c->to->kind) == IFIT_FILE_OURS && !ifit_was_edited(&c->old, path);
}

/* The input that a file is, or NULL. */
static const char *input_at(const ifit_destination *to, const char *path) {
  for (size_t i = 0; i < to->input_count; i++)
    if (to->inputs[i] && ifit_same_file(path, to->inputs[i]))
      return to->inputs[i];
  return NULL;
}

static bool check_file(change *c, const char *name) {
  const char *path = path_of(c, name), *input = input_at(c->to, path);
  const char *other = c->to->kind == IFIT_EXPORT_OUTPUT ? "file" : "folder";
  if (input)
    return ifit_reject(c->error,
                       "%s would be written over the input %s; choose another %s with --out", path,
                       input, other);
  const ifit_authorship author = ifit_authorship_of(path, c->to->kind);
  if (author == IFIT_FILE_FOLDER)
    return ifit_reject(c->error, "%s: cannot write: it is a folder; choose another %s with --out",
                       path, other);
  if (author == IFIT_FILE_FOREIGN && !c->to->force)
    return ifit_reject(c->error,
                       "%s exists, and impactfit did not %s it; choose another %s with --out, or "
                       "replace it with --force",
                       path, c->to->kind == IFIT_EXPORT_OUTPUT ? "export" : "write", other);
  if (author == IFIT_FILE_OURS && !c->to->force && ifit_was_edited(&c->old, path))
    return ifit_reject(c->error,
                       "%s was edited after impactfit wrote it; move it, choose another folder "
                       "with --out, or replace it with --force",
                       path);
  return true;
}

/* A simulation is quickly run again, and a fit is not. */
static bool check_fit_stays(change *c) {
  const ifit_destination *to = c->to;
  if (to->kind == IFIT_FIT_OUTPUT || c->old.kind != IFIT_FIT_OUTPUT || !is_ours(c, result_name))
    return true;
  const bool is_input = input_at(to, path_of(c, result_name)) != NULL;
  if (to->force && !is_input)
    return true;
  return ifit_reject(c->error,
                     "%s holds a fit, whose report would be written over; choose another folder "
                     "with --out%s",
                     to->folder,
                     is_input ? ", since not even --force replaces an input"
                              : ", or replace the fit with --force");
}

static bool check_known_files(change *c) {
  if (!check_fit_stays(c))
    return false;
  for (const char *const *name = ifit_output_names(c->to->kind); *name; name++)
    if (!(c->to->stored && strcmp(*name, result_name) == 0) && !check_file(c, *name))
      return false;
  return true;
}

/* Checks one file, or without a name all. It takes a turn, so as to see one output whole. */
static bool check_in_turn(const ifit_destination *to, const char *name, ifit_error *error) {
  ifit_turn turn;
  if (!ifit_turn_take(&turn, to->folder, error))
    return false;
  change c = change_of(to, error);
  const bool usable = finish(&c, name ? check_file(&c, name) : check_known_files(&c));
  ifit_turn_end(&turn);
  return usable;
}

bool ifit_destination_check(const ifit_destination *to, ifit_error *error) {
  if (!to->folder || !*to->folder)
    return ifit_reject(error, "a report needs a folder; name one with --out");
  return ifit_check_folder(to->folder, error) && check_in_turn(to, NULL, error);
}

bool ifit_destination_check_file(const ifit_destination *to, const char *name, ifit_error *error) {
  return check_in_turn(to, name, error);
}

/* Another run may have replaced the result since it was read for this report. */
static bool check_stored_stays(change *c) {
  const char *stored = c->to->stored, *path = path_of(c, result_name);
  if (!stored || !*stored)
    return true;
  enum { BYTE_ORDER_MARK = 3 };
  const size_t length = strlen(stored);
  ifit_text now = {0};
  const bool same = ifit_read_file(path, length + BYTE_ORDER_MARK, &now, NULL) &&
                    now.length >= length && strcmp(now.data + now.length - length, stored) == 0;
  ifit_text_free(&now);
  return same || ifit_fail(c->error, "%s has changed since it was read; run this again", path);
}

static bool remove_path(const change *c, const char *path) {
  return unlink(path) == 0 || errno == ENOENT ||
         ifit_fail(c->error, "%s: cannot replace: %s", path, strerror(errno));
}

static bool remove_if_ours(change *c, const char *name) {
  const char *path = path_of(c, name);
  return input_at(c->to, path) || !is_ours(c, name) || remove_path(c, path);
}

/* The page says what belongs to it, so it goes last. */
static bool remove_old(change *c, ifit_output_kind kind, bool but_result) {
  for (size_t i = 0; i < c->old.figure_count; i++)
    if (!remove_if_ours(c, c->old.figures[i]))
      return false;
  if (kind == IFIT_FIT_OUTPUT && c->old.checksums &&
      strstr(c->old.checksums, IFIT_DRAWS_NAME "=") && !remove_if_ours(c, IFIT_DRAWS_NAME))
    return false;
  for (const char *const *name = ifit_output_names(kind); *name; name++)
    if (!(but_result && strcmp(*name, result_name) == 0) && !remove_if_ours(c, *name))
      return false;
  return true;
}

/* The order in which files come. A result that replaces another does so in one step, so that the
 * folder is never without one. A first result comes last, so that finding it means finding all. */
typedef enum { REPLACES_IN_ONE_STEP, PAGE, SIDE_FILE, FIRST_RESULT, TURN_COUNT } place_in_turn;

static place_in_turn place_of(const change *c, const ifit_draft *draft, bool had_result) {
  const char *name = ifit_base_name(draft->path);
  if (c->to->kind == IFIT_EXPORT_OUTPUT)
    return REPLACES_IN_ONE_STEP;
  if (strcmp(name, result_name) == 0)
    return had_result ? REPLACES_IN_ONE_STEP : FIRST_RESULT;
  return fnmatch("*.html", name, 0) == 0 ? PAGE : SIDE_FILE;
}

static bool replace(change *c, ifit_draft *drafts, size_t count) {
  if (!check_fit_stays(c) || !check_stored_stays(c))
    return false;
  for (size_t i = 0; i < count; i++)
    if (!check_file(c, ifit_base_name(drafts[i].path)))
      return false;
  const bool had_result = access(path_of(c, result_name), F_OK) == 0;
  if (c->arena.failed || !remove_old(c, c->old.kind, c->to->kind == IFIT_FIT_OUTPUT))
    return false;
  for (size_t i = 0; i < count; i++)
    if (place_of(c, &drafts[i], had_result) != REPLACES_IN_ONE_STEP &&
        !remove_path(c, drafts[i].path))
      return false;
  for (place_in_turn place = 0; place < TURN_COUNT; place++)
    for (size_t i = 0; i < count; i++)
      if (place_of(c, &drafts[i], had_result) == place && !ifit_draft_place(&drafts[i], c->error))
        return false;
  return true;
}

bool ifit_destination_place(const ifit_destination *to, ifit_draft *drafts, size_t count,
                            ifit_error *error) {
  ifit_turn turn;
  if (!ifit_drafts_flush(drafts, count, error) || !ifit_turn_take(&turn, to->folder, error))
    return false;
  change c = change_of(to, error);
  const bool placed = finish(&c, replace(&c, drafts, count));
  ifit_turn_end(&turn);
  return placed;
}

static bool place_at(const void *to, ifit_draft *drafts, size_t count, ifit_error *error) {
  return ifit_destination_place(to, drafts, count, error);
}

bool ifit_destination_write(const ifit_destination *to, const ifit_file *files, size_t count,
                            ifit_error *error) {
  return ifit_check_folder(to->folder, error) &&
         ifit_write_files_with(to->folder, files, count, place_at, to, error);
}

bool ifit_destination_clear(const ifit_destination *to, ifit_error *error) {
  ifit_turn turn;
  if (!ifit_turn_take(&turn, to->folder, error))
    return false;
  change c = change_of(to, error);
  const bool cleared =
      finish(&c, remove_old(&c, c.old.kind, false) && remove_old(&c, to->kind, false));
  ifit_turn_end(&turn);
  return cleared;
}
