/* Arranges rows so that few impacts need to be integrated: repeats share one, and many speeds
 * under one loading are interpolated from a grid, since outputs are smooth in speed. */
#include "experiment/impacts/sets.h"

#include "experiment/impacts/clusters.h"
#include "experiment/impacts/order.h"
#include "experiment/impacts/surface.h"

#include <math.h>
#include <stdlib.h>

enum { ROUGH_CLUSTERS = 16, FINE_CLUSTERS = 400, MOST_FINE_NODES = 1200 };

/* Each condition in which the rows differ is one more direction for the clusters to span. */
enum { CLUSTERS_PER_CONDITION = 32 };

/* A grid has this many nodes, and more for each factor of e in speed. */
static const double fewest_nodes = 12, nodes_per_log = 10;

/* Averaging pays from a few more rows than clusters. A median needs several rows in each to be safe
 * from an outlier. */
enum { SPARE_ROWS = 4, ROWS_PER_MEDIAN = 3 };

static void build_series(impact_set *set, const impact_row *rows, size_t count, ifit_output output,
                         ifit_arena *arena) {
  impact_series *series = &set->series[output];
  size_t measured = 0;
  for (size_t i = 0; i < count; i++)
    measured += isnan(rows[i].value[output]) ? 0 : 1;
  series->place = IFIT_NEW(arena, size_t, measured);
  series->measured = IFIT_NEW(arena, double, measured);
  series->weight = IFIT_NEW(arena, double, measured);
  for (size_t i = 0; i < count && !arena->failed; i++) {
    if (isnan(rows[i].value[output]))
      continue;
    const impact_conditions *found = bsearch(&rows[i].conditions, set->conditions, set->count,
                                             sizeof *found, ifit_impacts_by_conditions);
    series->place[series->count] = (size_t)(found - set->conditions);
    series->measured[series->count] = rows[i].value[output];
    series->weight[series->count++] = 1 / ifit_impact_deviation(&rows[i], output);
  }
}

static impact_set build_set(const impact_row *rows, size_t count, ifit_arena *arena) {
  impact_set set = {.conditions = IFIT_NEW(arena, impact_conditions, count)};
  if (arena->failed)
    return set;
  for (size_t i = 0; i < count; i++)
    set.conditions[i] = rows[i].conditions;
  qsort(set.conditions, count, sizeof *set.conditions, ifit_impacts_by_conditions);
  for (size_t i = 0; i < count; i++)
    if (i == 0 || ifit_impacts_by_conditions(&set.conditions[i], &set.conditions[set.count - 1]))
      set.conditions[set.count++] = set.conditions[i];
  set.nodes = set.conditions;
  set.node_count = set.count;
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++)
    build_series(&set, rows, count, output, arena);
  return set;
}

static impact_stencil stencil_at(double position, size_t first_node, size_t nodes) {
  const double start = fmax(0, fmin((double)nodes - 4, floor(position) - 1)), t = position - start;
  return (impact_stencil){first_node + (size_t)start,
                          {(1 - t) * (t - 2) * (t - 3) / 6, t * (t - 2) * (t - 3) / 2,
                           t * (1 - t) * (t - 3) / 2, t * (t - 1) * (t - 2) / 6}};
}

/* Adds nodes and stencils for conditions that differ only in speed. */
static void grid_run(impact_set *set, size_t first, size_t count) {
  const impact_conditions *run = &set->conditions[first];
  const double span = log(run[count - 1].speed / run[0].speed);
  const size_t nodes = (size_t)(fewest_nodes + nodes_per_log * span);
  /* A grid must save a third of the impacts to be worth its error. */
  if (3 * nodes > 2 * count) {
    for (size_t i = 0; i < count; i++) {
      set->stencils[first + i] = (impact_stencil){set->node_count, {1}};
      set->nodes[set->node_count++] = run[i];
    }
    return;
  }
  const double spacing = span / (double)(nodes - 1);
  for (size_t i = 0; i < count; i++)
    set->stencils[first + i] =
        stencil_at(log(run[i].speed / run[0].speed) / spacing, set->node_count, nodes);
  for (size_t i = 0; i < nodes; i++) {
    set->nodes[set->node_count] = run[0];
    set->nodes[set->node_count++].speed *= exp(spacing * (double)i);
  }
}

static impact_set gridded(const impact_set *exact, ifit_arena *arena) {
  impact_set set = *exact;
  set.node_count = 0;
  set.nodes = IFIT_NEW(arena, impact_conditions, set.count);
  set.stencils = IFIT_NEW(arena, impact_stencil, set.count);
  for (size_t first = 0, end = 0; first < set.count && !arena->failed; first = end) {
    while (end < set.count &&
           ifit_impacts_by_loading(&set.conditions[first], &set.conditions[end]) == 0)
      end++;
    grid_run(&set, first, end - first);
  }
  return set.node_count < set.count ? set : *exact;
}

static impact_set clustered(const impacts *data, size_t most, bool robust, ifit_arena *arena) {
  impact_row *averages = IFIT_NEW(arena, impact_row, most);
  double scatter[IFIT_OUTPUT_COUNT] = {0};
  const size_t count =
      averages ? ifit_impacts_cluster(data, most, robust, averages, scatter, arena) : 0;
  impact_set set = build_set(averages, count, arena);
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++)
    set.series[output].scatter = scatter[output];
  return set;
}

/* For more impacts than a search can afford: every row from a surface, or else their averages. */
static impact_set condensed(const impacts *data, bool robust, ifit_arena *arena) {
  impact_set set = data->sets[IFIT_EXACT];
  set.surface = ifit_impacts_surface(data, &set, arena);
  if (set.surface.count == 0)
    return clustered(data, FINE_CLUSTERS, robust, arena);
  set.nodes = NULL;
  set.node_count = 0;
  return set;
}

void ifit_impacts_arrange(impacts *data, bool robust, ifit_arena *arena) {
  impact_set *sets = data->sets;
  sets[IFIT_EXACT] = build_set(data->rows, data->row_count, arena);
  sets[IFIT_FINE] = gridded(&sets[IFIT_EXACT], arena);
  if (sets[IFIT_FINE].node_count > MOST_FINE_NODES && !arena->failed)
    sets[IFIT_FINE] = condensed(data, robust, arena);
  if (sets[IFIT_FINE].count <= MOST_FINE_NODES && !arena->failed)
    sets[IFIT_FINE].surface = ifit_impacts_surface(data, &sets[IFIT_FINE], arena);

  size_t clusters = ROUGH_CLUSTERS;
  for (int place = 0; place < IFIT_CONDITION_PLACES; place++)
    clusters += data->tallies[place].range.low < data->tallies[place].range.high
                    ? CLUSTERS_PER_CONDITION
                    : 0;
  const size_t worth_averaging = (robust ? ROWS_PER_MEDIAN : 1) * clusters + SPARE_ROWS;
  sets[IFIT_ROUGH] = data->row_count > worth_averaging ? clustered(data, clusters, robust, arena)
                                                       : sets[IFIT_FINE];
}
