#include "report/figure/thin.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

static size_t count_kept(const ifit_thinned *trace) {
  size_t count = 0;
  for (size_t i = 0; i < trace->count; i++)
    count += trace->kept[i];
  return count;
}

static size_t keep_all(ifit_thinned *trace) {
  for (size_t i = 0; i < trace->count; i++)
    trace->kept[i] = !isnan(trace->y[i]);
  return count_kept(trace);
}

/* Of the points still kept from `first` to before `end`, keeps only the outermost. */
static void keep_extremes(ifit_thinned *trace, size_t first, size_t end, bool sideways) {
  enum { START, FINISH, TOP, BOTTOM, LEFT, RIGHT, ALL };
  size_t best[ALL];
  bool any = false;
  for (size_t i = first; i < end; i++) {
    if (!trace->kept[i])
      continue;
    for (int b = 0; b < ALL && !any; b++)
      best[b] = i;
    any = true;
    best[FINISH] = i;
    best[TOP] = trace->y[i] < trace->y[best[TOP]] ? i : best[TOP];
    best[BOTTOM] = trace->y[i] > trace->y[best[BOTTOM]] ? i : best[BOTTOM];
    best[LEFT] = trace->x[i] < trace->x[best[LEFT]] ? i : best[LEFT];
    best[RIGHT] = trace->x[i] > trace->x[best[RIGHT]] ? i : best[RIGHT];
    trace->kept[i] = false;
  }
  for (int b = 0; b < (sideways ? ALL : LEFT) && any; b++)
    trace->kept[best[b]] = true;
}

void ifit_thin_line(ifit_thinned *trace, size_t most) {
  if (keep_all(trace) <= most / 4)
    return;
  /* Within one column of pixels, the ends and the extremes draw the same as all the points. */
  for (size_t first = 0, end = 1; first < trace->count; first = end++) {
    while (end < trace->count && trace->kept[first] && trace->kept[end] &&
           floorf(trace->x[end]) == floorf(trace->x[first]))
      end++;
    keep_extremes(trace, first, end, false);
  }
  /* A line that goes to and fro can still be long. */
  const size_t left = count_kept(trace), stretch = 6 * left / most + 1;
  for (size_t first = 0, end = 0; left > most && first < trace->count; first = end) {
    for (size_t taken = 0; end < trace->count && taken < stretch; end++)
      taken += trace->kept[end];
    keep_extremes(trace, first, end, true);
  }
}

typedef struct {
  float cell;
  size_t columns, rows;
  bool *taken;
  size_t *top, *bottom;
} grid;

/* Each pass works on what the last one kept, so only the first reads every point. */
static void keep_one_a_cell(ifit_thinned *trace, const grid *g) {
  memset(g->taken, 0, g->columns * g->rows * sizeof *g->taken);
  for (size_t c = 0; c < g->columns; c++)
    g->top[c] = g->bottom[c] = SIZE_MAX;
  for (size_t i = 0; i < trace->count; i++) {
    if (!trace->kept[i])
      continue;
    const size_t c = (size_t)(trace->x[i] / g->cell);
    bool *taken = &g->taken[c * g->rows + (size_t)(trace->y[i] / g->cell)];
    if (g->top[c] == SIZE_MAX || trace->y[i] < trace->y[g->top[c]])
      g->top[c] = i;
    if (g->bottom[c] == SIZE_MAX || trace->y[i] > trace->y[g->bottom[c]])
      g->bottom[c] = i;
    trace->kept[i] = !*taken;
    *taken = true;
  }
  for (size_t c = 0; c < g->columns; c++)
    if (g->top[c] != SIZE_MAX)
      trace->kept[g->top[c]] = trace->kept[g->bottom[c]] = true;
}

void ifit_thin_points(ifit_thinned *trace, size_t most, ifit_arena *arena) {
  if (keep_all(trace) <= most)
    return;
  float right = 0, bottom = 0;
  for (size_t i = 0; i < trace->count; i++) {
    right = trace->kept[i] && trace->x[i] > right ? trace->x[i] : right;
    bottom = trace->kept[i] && trace->y[i] > bottom ? trace->y[i] : bottom;
  }
  grid g = {1, (size_t)right + 1, (size_t)bottom + 1};
  g.taken = IFIT_NEW(arena, bool, g.columns *g.rows);
  g.top = IFIT_NEW(arena, size_t, g.columns);
  g.bottom = IFIT_NEW(arena, size_t, g.columns);
  for (int pass = 0; pass < 24 && !arena->failed && count_kept(trace) > most; pass++) {
    keep_one_a_cell(trace, &g);
    g.cell *= 1.25F;
  }
}
