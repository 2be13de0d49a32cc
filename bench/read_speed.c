/* Times the reader on a long simulated record, against awk summing one of its columns.
 * Usage: read_speed [ROWS]. The files go to $TMPDIR, or /tmp, and are removed. */
#include "table/read.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { COLUMNS = 3, REPEATS = 5 };

typedef struct {
  double seconds, bytes;
} cost;

static bool write_record(const char *path, size_t rows) {
  FILE *file = fopen(path, "w");
  if (!file)
    return false;
  fputs("# simulated\ntime (s),displacement (mm),force (kN)\n", file);
  for (size_t row = 0; row < rows; row++) {
    const double time = 1e-5 * (double)row, depth = 2 + 2 * sin(40 * time);
    fprintf(file, "%.5f,%.6f,%.6f\n", time, depth, depth * sqrt(depth));
  }
  return fclose(file) == 0;
}

static int read_table(const char *path) {
  ifit_error error;
  ifit_table *table = ifit_table_read(path, NULL, &error);
  const int status = table ? EXIT_SUCCESS : EXIT_FAILURE;
  if (!table)
    fprintf(stderr, "%s\n", error.message);
  ifit_table_free(table);
  return status;
}

static int sum_with_awk(const char *path) {
  execlp("awk", "awk", "-F,", "{ sum += $3 } END { exit sum <= 0 }", path, (char *)NULL);
  return EXIT_FAILURE;
}

static double seconds_of(struct timeval time) {
  return (double)time.tv_sec + 1e-6 * (double)time.tv_usec;
}

/* The least processor time of several runs, each a process of its own, and its peak memory. */
static cost measure(int (*job)(const char *), const char *path) {
  cost best = {INFINITY, 0};
  for (int i = 0; i < REPEATS; i++) {
    const pid_t child = fork();
    if (child == 0)
      _exit(job(path));
    int status = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0)
      return (cost){NAN, NAN};
    best.seconds = fmin(best.seconds, seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime));
    best.bytes = 1024 * (double)usage.ru_maxrss;
  }
  return best;
}

static bool compare(const char *path, size_t rows) {
  if (!write_record(path, rows / 10))
    return false;
  const cost tenth = measure(read_table, path);
  if (!write_record(path, rows))
    return false;
  const cost ours = measure(read_table, path), awk = measure(sum_with_awk, path);
  const double kept = (double)(rows * COLUMNS * sizeof(double));
  printf("%zu rows of %d columns\n", rows, COLUMNS);
  printf("time     %.2f s, %.2f times awk's %.2f s (target: at most 2)\n", ours.seconds,
         ours.seconds / awk.seconds, awk.seconds);
  printf("memory   %.0f MB, %.2f times the numbers kept (target: under 3)\n", ours.bytes / 1e6,
         ours.bytes / kept);
  printf("scaling  ten times the rows take %.1f times as long (target: at most 12)\n",
         ours.seconds / tenth.seconds);
  return isfinite(ours.seconds + awk.seconds + tenth.seconds);
}

int main(int count, char **arguments) {
  const size_t rows = count > 1 ? strtoul(arguments[1], NULL, 10) : 5000000;
  const char *folder = getenv("TMPDIR");
  char path[4096];
  snprintf(path, sizeof path, "%s/impactfit-read-XXXXXX", folder ? folder : "/tmp");
  const int file = rows >= 100 ? mkstemp(path) : -1;
  if (file < 0) {
    fprintf(stderr, "usage: read_speed [ROWS], with 100 rows or more and a writable $TMPDIR\n");
    return 2;
  }
  close(file);
  const bool done = compare(path, rows);
  remove(path);
  if (!done)
    fprintf(stderr, "the record could not be written or read\n");
  return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
