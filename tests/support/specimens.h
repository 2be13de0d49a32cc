/* Simulated specimens for the tests of `batch`, and reading its summary. */
#ifndef IFIT_TESTS_SPECIMENS_H
#define IFIT_TESTS_SPECIMENS_H

#include "support/command.h"

/* The law that the specimens follow. */
#define SPECIMEN_FLAGS "--model damper --fix k3=0 --mass 1"

/* The stiffness of specimen `number`, in N/m. */
double specimen_stiffness(int number);

/* Writes FOLDER/s1.csv and so on into the scratch folder: linear dampers on 1 kg. */
void write_specimens(const char *folder, int count);

/* A field of FOLDER/summary.csv, by its row from 0 and its column's name. */
const char *summary_field(const char *folder, size_t row, const char *column);

/* What a shell line prints. It must succeed. */
const char *output_of(const char *pattern, ...) __attribute__((format(printf, 1, 2)));

#endif
