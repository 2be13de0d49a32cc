#include "core/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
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

static bool cannot_write(const char *path, ifit_error *error) {
  return ifit_fail(error, "%s: cannot write: %s", path, strerror(errno));
}

bool ifit_make_folder(const char *folder, ifit_error *error) {
  ifit_text path = {0};
  ifit_text_printf(&path, "%s/", folder);
  if (path.failed)
    return ifit_no_memory(error);
  bool made = true;
  for (char *slash = strchr(path.data + 1, '/'); slash && made; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    made = mkdir(path.data, 0777) == 0 || errno == EEXIST || cannot_write(folder, error);
    *slash = '/';
  }
  ifit_text_free(&path);
  return made;
}

const char *ifit_base_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

bool ifit_draft_open(ifit_draft *draft, const char *folder, const char *name, ifit_error *error) {
  ifit_text path = {0}, hidden = {0};
  ifit_text_printf(&path, "%s/%s", folder, name);
  /* glibc has gettid() only from 2.30. */
  ifit_text_printf(&hidden, "%s/.%s.%ld.part", folder, name, syscall(SYS_gettid));
  *draft = (ifit_draft){-1, false, false, ifit_text_finish(&path, error),
                        ifit_text_finish(&hidden, error)};
  if (!draft->path || !draft->hidden_path)
    return false;
  /* A file without a name can only be given one through /proc. */
  if (access("/proc/self/fd", X_OK) == 0)
    draft->descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
  if (draft->descriptor >= 0)
    return true;
  unlink(draft->hidden_path);
  draft->descriptor = open(draft->hidden_path, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
  draft->named = draft->descriptor >= 0;
  return draft->named || cannot_write(draft->path, error);
}

bool ifit_draft_add(ifit_draft *draft, const char *bytes, size_t count, ifit_error *error) {
  for (size_t done = 0; done < count;) {
    const ssize_t written = write(draft->descriptor, bytes + done, count - done);
    if (written < 0 && errno != EINTR)
      return cannot_write(draft->path, error);
    done += written > 0 ? (size_t)written : 0;
  }
  return true;
}

static bool link_as(const ifit_draft *draft, const char *path) {
  char source[32];
  snprintf(source, sizeof source, "/proc/self/fd/%d", draft->descriptor);
  return linkat(AT_FDCWD, source, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

static bool give_hidden_name(ifit_draft *draft) {
  if (!draft->named) {
    unlink(draft->hidden_path);
    draft->named = link_as(draft, draft->hidden_path);
  }
  return draft->named;
}

static bool flush(const ifit_draft *draft) {
  return draft->derived || draft->descriptor < 0 || fsync(draft->descriptor) == 0;
}

/* Once the process has used half of its descriptors, a whole draft takes a name instead. */
static bool spare_descriptor(ifit_draft *draft, ifit_error *error) {
  if (draft->descriptor < sysconf(_SC_OPEN_MAX) / 2)
    return true;
  if (!flush(draft) || !give_hidden_name(draft))
    return cannot_write(draft->path, error);
  close(draft->descriptor);
  draft->descriptor = -1;
  return true;
}

bool ifit_draft_place(ifit_draft *draft, ifit_error *error) {
  if (!draft->named && link_as(draft, draft->path))
    return true;
  /* A link cannot replace a file, so that takes a name and a move. */
  if (!give_hidden_name(draft) || rename(draft->hidden_path, draft->path) != 0)
    return cannot_write(draft->path, error);
  draft->named = false;
  return true;
}

bool ifit_drafts_flush(const ifit_draft *drafts, size_t count, ifit_error *error) {
  /* Flushes that start together can share one wait for the disk. */
  for (size_t i = 0; i < count; i++)
    if (drafts[i].descriptor >= 0)
      sync_file_range(drafts[i].descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
  for (size_t i = 0; i < count; i++)
    if (!flush(&drafts[i]))
      return cannot_write(drafts[i].path, error);
  return true;
}

void ifit_draft_close(ifit_draft *draft) {
  if (draft->descriptor >= 0)
    close(draft->descriptor);
  if (draft->named)
    unlink(draft->hidden_path);
  free(draft->path);
  free(draft->hidden_path);
}

void ifit_sweep_drafts(const char *folder) {
  DIR *listing = opendir(folder);
  if (!listing)
    return;
  for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing))
    if (fnmatch(".*.*.[0-9]*.part", entry->d_name, 0) == 0)
      unlinkat(dirfd(listing), entry->d_name, 0);
  closedir(listing);
}

bool ifit_write_files_with(const char *folder, const ifit_file *files, size_t count,
                           ifit_placer *placer, const void *context, ifit_error *error) {
  for (size_t i = 0; i < count; i++)
    if (files[i].content.failed)
      return ifit_no_memory(error);
  ifit_draft *drafts = calloc(count + 1, sizeof *drafts);
  bool written = drafts ? ifit_make_folder(folder, error) : ifit_no_memory(error);
  size_t opened = 0;
  for (; written && opened < count; opened++) {
    const ifit_text *content = &files[opened].content;
    written = ifit_draft_open(&drafts[opened], folder, files[opened].name, error);
    drafts[opened].derived = files[opened].derived;
    written = written && ifit_draft_add(&drafts[opened], content->data, content->length, error) &&
              spare_descriptor(&drafts[opened], error);
  }
  written = written && placer(context, drafts, count, error);
  for (size_t i = 0; i < opened; i++)
    ifit_draft_close(&drafts[i]);
  free(drafts);
  return written;
}

static bool place_one(const void *context, ifit_draft *draft, size_t count, ifit_error *error) {
  (void)context;
  return ifit_drafts_flush(draft, count, error) && ifit_draft_place(draft, error);
}

bool ifit_write_file(const char *folder, const ifit_file *file, ifit_error *error) {
  return ifit_write_files_with(folder, file, 1, place_one, NULL, error);
}
