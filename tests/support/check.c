#include "support/check.h"

#include "core/arena.h"
#include "core/text.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static ifit_arena strings;
static char scratch[] = "/tmp/impactfit-test-XXXXXX";

void check_failed(const char *file, int line, const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  vprint_error(pattern, arguments);
  va_end(arguments);
  print_error("\n");
  _fail(file, line);
  abort();
}

void check_near(double actual, double expected, double absolute, double relative, const char *what,
                const char *file, int line) {
  const double allowed = absolute + relative * fabs(expected);
  if (!(fabs(actual - expected) <= allowed))
    check_failed(file, line, "%s is %.12g, not %.12g within %.3g", what, actual, expected, allowed);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
  if (!text || !strstr(text, part))
    check_failed(file, line, "\"%s\" is not in: %.900s", part, text ? text : "(null)");
}

static const char *keep(ifit_text *text) {
  const char *string = ifit_arena_printf(&strings, "%s", ifit_text_view(text));
  require(string && !text->failed, "out of memory");
  ifit_text_free(text);
  return string;
}

const char *format(const char *pattern, ...) {
  ifit_text text = {0};
  va_list arguments;
  va_start(arguments, pattern);
  ifit_text_vprintf(&text, pattern, arguments);
  va_end(arguments);
  return keep(&text);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
  (void)status, (void)type, (void)walk;
  return remove(path);
}

static void remove_scratch(void) {
  nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_path(const char *name) {
  static bool made;
  if (!made) {
    require(mkdtemp(scratch), "cannot make %s", scratch);
    atexit(remove_scratch);
    made = true;
  }
  return format("%s/%s", scratch, name);
}

const char *scratch_bytes(const char *name, const void *bytes, size_t count) {
  const char *path = scratch_path(name);
  FILE *file = fopen(path, "wb");
  require(file, "cannot write %s", path);
  const bool whole = fwrite(bytes, 1, count, file) == count;
  require(fclose(file) == 0 && whole, "cannot write %s", path);
  return path;
}

const char *scratch_file(const char *name, const char *content) {
  return scratch_bytes(name, content, strlen(content));
}

const char *read_file(const char *path) {
  FILE *file = fopen(path, "rb");
  require(file, "cannot read %s", path);
  ifit_text text = {0};
  char block[4096];
  for (size_t count; (count = fread(block, 1, sizeof block, file)) > 0;)
    ifit_text_append(&text, block, count);
  fclose(file);
  return keep(&text);
}

const char *measured_path(const char *name) {
  const char *folder = getenv("IMPACTFIT_DATA");
  return format("%s/%s", folder ? folder : IFIT_SOURCE_DIR "/../shared/data", name);
}

bool have_measured_data(void) {
  if (access(measured_path("."), R_OK) == 0)
    return true;
  print_message("skipped: no measured data in %s\n", measured_path(""));
  return false;
}
