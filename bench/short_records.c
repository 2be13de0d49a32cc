/* How often the band on restitution holds the truth, on simulated records of ten bounces.
 * Usage: short_records [STUDIES [LAW]], where the studies are shared among the laws. */
#include "law/catalogue.h"
#include "support/short_record.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_row(const char *model, const band_count *counts) {
  band_count all = {0};
  printf("| %s |", model);
  for (const band_count *c = counts; c < counts + RECORD_NOISE_COUNT; c++) {
    printf(" %.0f%% (%.2g) |", 100.0 * c->held / c->points, exp(c->log_width / c->points));
    all = (band_count){all.points + c->points, all.held + c->held};
  }
  printf(" %.1f%% of %d |\n", 100.0 * all.held / all.points, all.points);
  (void)fflush(stdout);
}

int main(int argc, char **argv) {
  const unsigned studies = argc > 1 ? (unsigned)strtoul(argv[1], NULL, 10) : 1600;
  unsigned laws = 0;
  while (ifit_law_at(laws, ifit_isa_best()))
    laws++;
  printf("Points held, and in brackets the band's mean half-width in cor.\n\n"
         "| Law | Bounces scatter | Clock errs | Both | Table of cor | All "
         "|\n|---|---|---|---|---|---|\n");
  for (unsigned i = 0; i < laws; i++) {
    const ifit_law *law = ifit_law_at(i, ifit_isa_best());
    if (argc > 2 && strcmp(argv[2], law->name) != 0)
      continue;
    band_count counts[RECORD_NOISE_COUNT] = {0};
    for (unsigned study = 0; study < (argc > 2 ? studies : studies / laws); study++) {
      const record_noise noise = study % RECORD_NOISE_COUNT;
      ifit_error error;
      if (!cover_short_record(1 + 10000 * i + study, law, noise, &counts[noise], &error))
        printf("study %u failed: %s\n", study, error.message);
    }
    print_row(law->name, counts);
  }
  return 0;
}
