/* The stored batch resumes. */
#include "program.h"

#include <impactfit/batch.h>

#include <stdio.h>
#include <string.h>

static bool add_to_file(void *file, const char *bytes, size_t count, ifit_error *problem) {
  (void)problem;
  return fwrite(bytes, 1, count, file) == count;
}

/* Of the three inputs, one always fails. The JSON summary goes to summary.json. */
static void run_batch(size_t reused) {
  const ifit_options *options =
      OPTIONS("study", "lot.yaml", "uncertainty", "linear", "seed", "2", "out", "batch");
  ifit_batch *batch = ifit_batch_new((const char *const[]){"lot"}, 1, options, &error);
  CHECK(batch && ifit_batch_begin(batch, &error) && ifit_batch_work(batch, NULL, NULL, &error));
  CHECK(ifit_batch_finish(batch, &error));
  CHECK(ifit_batch_count(batch, IFIT_BATCH_REUSED) == reused);
  CHECK(ifit_batch_count(batch, IFIT_BATCH_FITTED) == 2 - reused);
  CHECK(ifit_batch_count(batch, IFIT_BATCH_BAD_INPUT) == 1);
  CHECK(ifit_batch_count(batch, IFIT_BATCH_FAILED) == 0);
  CHECK(ifit_batch_count(batch, IFIT_BATCH_PENDING) == 0);
  FILE *json = fopen("summary.json", "w");
  CHECK(json && ifit_batch_format(batch, IFIT_JSON, add_to_file, json, &error));
  CHECK(fclose(json) == 0);
  ifit_batch_free(batch);
}

void resume_stored_batch(void) {
  subject = "the batch";
  /* The release is part of a record's fingerprint, so another one fits the inputs again. */
  const bool is_same_release = strcmp(ifit_version(), "0.1.0") == 0;
  CHECK(rename("batch/summary.csv", "stored.csv") == 0);
  run_batch(is_same_release ? 2 : 0);
  CHECK(!is_same_release || has_table(read_file("batch/summary.csv"), "stored.csv", 0));
  CHECK(holds(read_file("batch/index.html"), "href=\"b/report.html\""));
  CHECK(holds(read_file("summary.json"), "\"ok\": 2, \"failed\": 1, \"pending\": 0"));
  CHECK(remove("batch/a/result.json") == 0);
  run_batch(1);
}
