/* A robust loss lets the majority overrule an outlier. A row alone at its speed has no neighbours
 * to do that, and a flexible law simply bends to it. So, as in Mallows's bounded-influence
 * regression, such rows count for less. Where nothing contradicts them they still set the curve. */
#include "experiment/impacts/lone_rows.h"

#include "core/statistics.h"

#include <math.h>
#include <stdlib.h>

/* Speeds within this factor are neighbours, and this many make a majority safe. */
static const double neighbourhood = 1.25, enough = 10;

static int by_speed(const void *left, const void *right) {
  const double a = (*(impact_row *const *)left)->conditions.speed;
  const double b = (*(impact_row *const *)right)->conditions.speed;
  return (a > b) - (a < b);
}

static void count_neighbours(impact_row *const *sorted, size_t count, double *neighbours) {
  for (size_t i = 0, low = 0, high = 0; i < count; i++) {
    const double speed = sorted[i]->conditions.speed;
    while (sorted[low]->conditions.speed * neighbourhood < speed)
      low++;
    while (high < count && sorted[high]->conditions.speed <= speed * neighbourhood)
      high++;
    neighbours[i] = (double)(high - low);
  }
}

void ifit_impacts_discount_lone_rows(ifit_experiment *experiment, impacts *data,
                                     ifit_warnings *warnings) {
  const size_t count = data->row_count;
  ifit_arena work = {0};
  impact_row **sorted = IFIT_NEW(&work, impact_row *, count);
  double *neighbours = IFIT_NEW(&work, double, count);
  size_t discounted = 0, line = 0;
  if (!work.failed) {
    for (size_t i = 0; i < count; i++)
      sorted[i] = &data->rows[i];
    qsort((void *)sorted, count, sizeof(impact_row *), by_speed);
    count_neighbours(sorted, count, neighbours);
    /* In a table that is sparse throughout, no row is more alone than the others. */
    const double expected = fmin(enough, ifit_median(neighbours, count) / 4);
    count_neighbours(sorted, count, neighbours);
    for (size_t i = 0; i < count; i++) {
      for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++)
        sorted[i]->sd[output] *= fmax(1, expected / neighbours[i]);
      discounted += neighbours[i] < expected;
      line = neighbours[i] < expected ? sorted[i]->line : line;
    }
  }
  if (discounted > 0)
    ifit_warn(
        warnings, "lone-rows",
        "%s: rows with few others near their speed cannot be checked "
        "for outliers, so the robust loss counts them for less: %zu in all, such as line %zu.",
        experiment->name, discounted, line);
  experiment->arena.failed |= work.failed;
  ifit_arena_free(&work);
}
