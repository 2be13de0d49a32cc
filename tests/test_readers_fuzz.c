/* A short seeded run of what the fuzz targets do at length. */
#include "support/study_fuzz.h"
#include "support/table_check.h"
#include "support/table_fuzz.h"

#include <string.h>

enum { ROOM = 4096 };

static size_t mutate(uint64_t *seed, char *bytes, size_t size) {
  static const char telling[] = "0123456789,;.\t\n\r \"#%-+e()/<>=\xb5\xff";
  const size_t at = draw(seed, (uint32_t)size), from = draw(seed, (uint32_t)size);
  size_t length = 1 + draw(seed, 12);
  switch (draw(seed, 4)) {
  case 0:
    bytes[at] = telling[draw(seed, sizeof telling)];
    return size;
  case 1:
    bytes[at] = bytes[from];
    return size;
  case 2:
    length = at + length < size ? length : 0;
    memmove(bytes + at, bytes + at + length, size - at - length);
    return size - length;
  default:
    length = from + length < size && size + length < ROOM ? length : 0;
    memmove(bytes + at + length, bytes + at, size - at);
    memmove(bytes + at, bytes + from, length);
    return size + length;
  }
}

static void fuzz(const char *fixture, int trials,
                 const char *(*try_input)(const char *, const char *, size_t)) {
  const char *original = read_file(fixture), *path = scratch_path("input");
  uint64_t seed = strlen(original);
  for (int trial = 0; trial < trials; trial++) {
    char bytes[ROOM];
    size_t size = strlen(original);
    memcpy(bytes, original, size + 1);
    for (uint32_t count = 1 + draw(&seed, 4); count > 0; count--)
      size = mutate(&seed, bytes, size);
    const char *broken = try_input(path, bytes, size);
    require(!broken, "%s, trial %d: %s", fixture, trial, broken);
  }
}

static void tables_survive_mutation(void **state) {
  (void)state;
  static const char *const fixtures[] = {"impacts.csv", "press_windows.csv",  "logger.lvm",
                                         "runs.csv",    "scope_sequence.csv", "scope_side.csv",
                                         "aligned.txt"};
  for (size_t i = 0; i < IFIT_COUNT(fixtures); i++)
    fuzz(fixture_path(fixtures[i]), 200, try_table);
}

static void workbooks_survive_mutation(void **state) {
  (void)state;
  fuzz(fixture_path("workbook.parts"), 500, try_workbook);
}

static void studies_survive_mutation(void **state) {
  (void)state;
  fuzz(IFIT_SOURCE_DIR "/fits/baseball.yaml", 3000, try_study);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(tables_survive_mutation),
      cmocka_unit_test(workbooks_survive_mutation),
      cmocka_unit_test(studies_survive_mutation),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
