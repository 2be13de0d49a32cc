#include "command/batch/inputs.h"

#include "core/files.h"
#include "io/study.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* These keep a wrong list from taking all memory. The second is in bytes. */
enum { MOST_INPUTS = 10000000, LARGEST_LIST = 1 << 28 };

static const char byte_order_mark[] = "\xef\xbb\xbf";

static bool is_folder(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool append(ifit_batch *batch, const char *path, ifit_error *error) {
  if (batch->count == MOST_INPUTS)
    return ifit_reject(error, "a batch can have at most %d inputs; split it", MOST_INPUTS);
  if (batch->count == batch->capacity) {
    const size_t capacity = 2 * batch->capacity + 64;
    ifit_batch_item *items = realloc(batch->items, capacity * sizeof *items);
    if (!items)
      return ifit_no_memory(error);
    batch->items = items;
    batch->capacity = capacity;
  }
  batch->items[batch->count++] = (ifit_batch_item){ifit_arena_printf(&batch->arena, "%s", path)};
  return !batch->arena.failed || ifit_no_memory(error);
}

/* "~$" starts the file that a spreadsheet keeps beside an open workbook. */
static int may_be_input(const struct dirent *entry) {
  const char *name = entry->d_name;
  return name[0] != '.' && strncmp(name, "~$", 2) != 0 && strncasecmp(name, "readme", 6) != 0;
}

static bool append_entry(ifit_batch *batch, const char *folder, const char *name,
                         ifit_error *error) {
  ifit_text path = {0};
  ifit_text_printf(&path, "%s%s%s", folder, *ifit_base_name(folder) ? "/" : "", name);
  bool added = !path.failed || ifit_no_memory(error);
  if (added && !is_folder(path.data))
    added = append(batch, path.data, error);
  ifit_text_free(&path);
  return added;
}

/* Without a template, the data files beside study files are taken to belong to those. */
static bool append_entries(ifit_batch *batch, const char *folder, struct dirent *const *entries,
                           int count, ifit_error *error) {
  int studies = 0;
  for (int i = 0; i < count; i++)
    studies += ifit_is_study_file(entries[i]->d_name);
  const bool takes_studies = studies > 0 && !batch->settings.template.path;
  if (takes_studies && studies < count)
    ifit_batch_warn(batch, "left-out",
                    "%s: only its study files are fitted; to fit one of them to each data file, "
                    "name it with --study",
                    folder);
  const size_t before = batch->count;
  for (int i = 0; i < count; i++)
    if (ifit_is_study_file(entries[i]->d_name) == takes_studies &&
        !append_entry(batch, folder, entries[i]->d_name, error))
      return false;
  if (batch->count == before)
    return ifit_reject(
        error, "%s: the folder has no file to fit; folders within it are not searched", folder);
  return true;
}

static bool add_folder(ifit_batch *batch, const char *folder, ifit_error *error) {
  if (ifit_same_file(folder, batch->settings.folder))
    return ifit_reject(error,
                       "%s: the outputs would be mixed with the inputs; choose another folder "
                       "with --out",
                       folder);
  struct dirent **entries = NULL;
  const int count = scandir(folder, &entries, may_be_input, versionsort);
  if (count < 0)
    return ifit_reject(error, "%s: cannot read the folder: %s", folder, strerror(errno));
  const bool added = append_entries(batch, folder, entries, count, error);
  for (int i = 0; i < count; i++)
    free(entries[i]);
  free((void *)entries);
  return added;
}

bool ifit_batch_add_input(ifit_batch *batch, const char *path, ifit_error *error) {
  return is_folder(path) ? add_folder(batch, path, error) : append(batch, path, error);
}

static bool add_lines(ifit_batch *batch, char *lines, ifit_error *error) {
  if (strncmp(lines, byte_order_mark, strlen(byte_order_mark)) == 0)
    lines += strlen(byte_order_mark);
  char *rest = NULL;
  for (char *line = strtok_r(lines, "\r\n", &rest); line; line = strtok_r(NULL, "\r\n", &rest)) {
    const bool is_blank = !line[strspn(line, " \t")];
    if (is_blank || *line == '#')
      continue;
    if (!ifit_batch_add_input(batch, line, error))
      return false;
  }
  return true;
}

static bool read_list(ifit_batch *batch, const char *path, ifit_text *text, ifit_error *error) {
  if (!ifit_read_file(path, LARGEST_LIST, text, error))
    return ifit_fail_at(error, "--list");
  if (strlen(ifit_text_view(text)) < text->length)
    return ifit_reject(error, "--list: %s is not plain text; give one name a line, in UTF-8", path);
  return text->length == 0 || add_lines(batch, text->data, error);
}

bool ifit_batch_add_list(ifit_batch *batch, const char *path, ifit_error *error) {
  ifit_text text = {0};
  const bool added = read_list(batch, path, &text, error);
  ifit_text_free(&text);
  return added;
}
