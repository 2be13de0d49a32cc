/* Usage: compatibility_v1 FOLDER_OF_THIS_FILE. It writes in a temporary folder. */
#include "program.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

ifit_error error;
static ifit_options *latest;
static char *home;

_Noreturn void failed(const char *file, int line, const char *condition) {
  fprintf(stderr, "%s:%d: %s is false. Last error: %s\n", file, line, condition, error.message);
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

const char *kept(const char *name) {
  static char path[4096];
  snprintf(path, sizeof path, "%s/%s", home, name);
  return path;
}

bool exists(const char *path) {
  return access(path, F_OK) == 0;
}

static void use_basics(void) {
  CHECK(strchr(ifit_version(), '.'));
  CHECK(holds(ifit_options_help("fit", &error), "--mass"));
  CHECK(!ifit_options_set(OPTIONS("mass", "1"), "no-such-key", "1", &error));
  CHECK(error.status == IFIT_BAD_INPUT && strstr(error.message, "no-such-key"));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status, (void)kind, (void)place;
  return remove(path);
}

int main(int argc, char **argv) {
  char scratch[] = "/tmp/impactfit-v1-XXXXXX";
  home = argc == 2 ? realpath(argv[1], NULL) : NULL;
  CHECK(home && mkdtemp(scratch) && chdir(scratch) == 0);
  use_basics();
  use_models();
  use_own_law();
  use_bounce_and_shake();
  use_study_file();
  use_columns();
  use_batch();
  use_stored_result();
  use_stored_comparison();
  ifit_options_free(latest);
  free(home);
  return nftw(scratch, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
