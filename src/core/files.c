#include "core/files.h"

#include "core/arena.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool ifit_read_file(const char *path, size_t limit, ifit_text *text, ifit_error *error) {
  FILE *file = fopen(path, "rb");
  if (!file)
    return ifit_reject(error, "%s: cannot open the file: %s", path, strerror(errno));
  struct stat status;
  const bool too_large = fstat(fileno(file), &status) == 0 && (size_t)status.st_size > limit;
  char block[16384];
  for (size_t count = 1; !too_large && count > 0 && text->length <= limit && !text->failed;) {
    count = fread(block, 1, sizeof block, file);
    ifit_text_append(text, block, count);
  }
  const int cause = ferror(file) ? errno : 0;
  fclose(file);
  if (cause)
    return ifit_reject(error, "%s: cannot read the file: %s", path, strerror(cause));
  if (too_large || text->length > limit)
    return ifit_reject(error, "%s: the file is larger than the limit of %zu MiB", path,
                       limit >> 20);
  return !text->failed || ifit_no_memory(error);
}

bool ifit_same_file(const char *a, const char *b) {
  struct stat first, second;
  return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

bool ifit_check_folder(const char *folder, ifit_error *error) {
  ifit_text path = {0};
  ifit_text_printf(&path, "%s%s/", *folder == '/' ? "" : "./", folder);
  if (path.failed)
    return ifit_no_memory(error);
  /* With its slash, the nearest part that exists has to be a folder. */
  while (access(path.data, W_OK | X_OK) != 0 && errno == ENOENT && path.length > 2)
    do
      path.data[--path.length] = '\0';
    while (path.data[path.length - 1] != '/');
  const bool usable =
      access(path.data, W_OK | X_OK) == 0 ||
      ifit_reject(error, "%s: cannot write there: %s; choose another folder with --out", folder,
                  strerror(errno));
  ifit_text_free(&path);
  return usable;
}

static bool make_folder(char *path) {
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    const bool exists = mkdir(path, 0777) == 0 || errno == EEXIST;
    *slash = '/';
    if (!exists)
      return false;
  }
  return true;
}

static bool write_new(const char *path, const ifit_text *content) {
  FILE *file = fopen(path, "wbx");
  if (!file)
    return false;
  const bool written =
      fwrite(ifit_text_view(content), 1, content->length, file) == content->length &&
      fflush(file) == 0 && fsync(fileno(file)) == 0;
  return fclose(file) == 0 && written;
}

bool ifit_write_files(const char *folder, const ifit_file *files, size_t count, ifit_error *error) {
  ifit_arena arena = {0};
  char *prefix = ifit_arena_printf(&arena, "%s/", folder);
  char **final = IFIT_NEW(&arena, char *, count), **draft = IFIT_NEW(&arena, char *, count);
  for (size_t i = 0; i < count && !arena.failed; i++) {
    final[i] = ifit_arena_printf(&arena, "%s/%s", folder, files[i].name);
    draft[i] = ifit_arena_printf(&arena, "%s/.%s.%d.part", folder, files[i].name, (int)gettid());
    arena.failed |= files[i].content.failed;
  }
  if (arena.failed) {
    ifit_arena_free(&arena);
    return ifit_no_memory(error);
  }
  const char *culprit = make_folder(prefix) ? NULL : folder;
  for (size_t i = 0; i < count && !culprit; i++) {
    remove(draft[i]);
    culprit = write_new(draft[i], &files[i].content) ? NULL : final[i];
  }
  for (size_t i = 0; i < count && !culprit; i++)
    culprit = rename(draft[i], final[i]) == 0 ? NULL : final[i];
  if (culprit)
    (void)ifit_fail(error, "%s: cannot write: %s", culprit, strerror(errno));
  for (size_t i = 0; i < count && culprit; i++)
    remove(draft[i]);
  ifit_arena_free(&arena);
  return !culprit;
}
