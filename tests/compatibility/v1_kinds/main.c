/* Usage: compatibility_v1_kinds FOLDER_OF_THIS_FILE. It works in a temporary copy of that. */
#include "program.h"

#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { OPEN_FOLDERS = 8 };

ifit_error error;
const char *subject = "the start";
static ifit_options *latest;
static char *home;

_Noreturn void failed(const char *file, int line, const char *condition) {
  fprintf(stderr, "%s:%d: %s is false for %s. Last error: %s\n", file, line, condition, subject,
          error.message);
  exit(EXIT_FAILURE);
}

bool near(double actual, double expected, double relative) {
  return fabs(actual - expected) <= relative * fabs(expected);
}

bool holds(char *text, const char *part) {
  const bool found = text && strstr(text, part);
  free(text);
  return found;
}

ifit_options *options_of(const char *const *words) {
  ifit_options_free(latest);
  latest = ifit_options_new();
  for (; *words; words += 2)
    CHECK(ifit_options_set(latest, words[0], words[1], &error));
  return latest;
}

char *read_file(const char *path) {
  FILE *file = fopen(path, "rb");
  char *text = NULL;
  size_t capacity = 0;
  CHECK(file && getdelim(&text, &capacity, '\0', file) > 0 && fclose(file) == 0);
  return text;
}

static int copy_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status;
  if (place->level == 0)
    return 0;
  const char *target = path + strlen(home) + 1;
  if (kind == FTW_D)
    return mkdir(target, 0777);
  char *text = read_file(path);
  FILE *copy = fopen(target, "wb");
  CHECK(copy && fputs(text, copy) >= 0 && fclose(copy) == 0);
  free(text);
  return 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status, (void)kind, (void)place;
  return remove(path);
}

int main(int argc, char **argv) {
  char scratch[] = "/tmp/impactfit-v1-kinds-XXXXXX";
  home = argc == 2 ? realpath(argv[1], NULL) : NULL;
  CHECK(home && mkdtemp(scratch) && chdir(scratch) == 0);
  CHECK(nftw(home, copy_entry, OPEN_FOLDERS, FTW_PHYS) == 0);
  use_stored_results();
  resume_stored_batch();
  use_own_law_in_every_way();
  ifit_options_free(latest);
  free(home);
  CHECK(nftw(scratch, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0);
  return EXIT_SUCCESS;
}
