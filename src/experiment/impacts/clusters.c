/* Averages rows of similar conditions, by halving the widest cluster again and again. */
#include "experiment/impacts/clusters.h"

#include "core/statistics.h"
#include "experiment/impacts/features.h"

#include <math.h>

typedef struct {
  impact_features features;
  const impact_row *row;
} member;

typedef struct {
  member *members;
  size_t count;
  double mean[IMPACT_FEATURES], width;
  int widest;
} cluster;

/* Rows that measure different outputs are far apart, and so are split first. */
static member member_of(const impacts *data, const impact_row *row, double strongest_push) {
  member m = {ifit_impact_features(data, &row->conditions, strongest_push), row};
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++)
    if (isnan(row->value[output]))
      m.features.of[IMPACT_PATTERN] += IMPACT_PATTERN_DISTANCE * (1 << output);
  return m;
}

static cluster cluster_of(member *members, size_t count) {
  cluster c = {members, count};
  for (int f = 0; f < IMPACT_FEATURES; f++) {
    const double origin = members[0].features.of[f];
    double sum = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
      const double offset = members[i].features.of[f] - origin;
      sum += offset;
      squares += offset * offset;
    }
    c.mean[f] = origin + sum / (double)count;
    /* Less than in proportion to the count, or sparse ends would get no cluster of their own. */
    const double width = (squares - sum * sum / (double)count) / sqrt((double)count);
    if (width > c.width) {
      c.width = width;
      c.widest = f;
    }
  }
  return c;
}

static bool split(cluster *whole, cluster *other) {
  member *members = whole->members;
  size_t low = 0;
  for (size_t i = 0; i < whole->count; i++)
    if (members[i].features.of[whole->widest] < whole->mean[whole->widest]) {
      const member held = members[i];
      members[i] = members[low];
      members[low++] = held;
    }
  if (low == 0 || low == whole->count)
    return false;
  *other = cluster_of(members + low, whole->count - low);
  *whole = cluster_of(members, low);
  return true;
}

/* Also appends each member's deviation from the average, in units of its standard deviation. */
static void average(const cluster *c, ifit_output output, bool robust, impact_row *result,
                    double *deviations, size_t *deviation_count) {
  double *values = deviations + *deviation_count, weights = 0, sum = 0;
  for (size_t i = 0; i < c->count; i++) {
    const impact_row *row = c->members[i].row;
    const double weight = 1 / pow(ifit_impact_deviation(row, output), 2);
    values[i] = row->value[output];
    weights += weight;
    sum += weight * values[i];
  }
  result->value[output] = robust && !isnan(sum) ? ifit_median(values, c->count) : sum / weights;
  result->sd[output] = 1 / sqrt(weights);
  for (size_t i = 0; i < c->count && !isnan(sum); i++) {
    const impact_row *row = c->members[i].row;
    deviations[(*deviation_count)++] =
        (row->value[output] - result->value[output]) / ifit_impact_deviation(row, output);
  }
}

static const ifit_conditions *mean_own(const cluster *c, ifit_arena *arena) {
  const ifit_conditions *first = c->members[0].row->conditions.own;
  ifit_conditions *mean = first ? IFIT_NEW(arena, ifit_conditions, 1) : NULL;
  for (int place = 0; mean && place < IFIT_CONDITION_PLACES; place++) {
    ifit_condition_tally tally = {0};
    for (size_t i = 0; i < c->count; i++)
      ifit_count_condition(&tally, c->members[i].row->conditions.own->of[place]);
    mean->of[place] = ifit_typical_condition(&tally);
  }
  return mean ? mean : first;
}

static impact_conditions mean_conditions(const cluster *c, ifit_arena *arena) {
  double acceleration = 0;
  for (size_t i = 0; i < c->count; i++)
    acceleration += c->members[i].row->conditions.acceleration / (double)c->count;
  const double mass = c->members[0].row->conditions.mass;
  const bool same_mass = mass == 0 || c->mean[IMPACT_LOG_MASS] == log(mass);
  return (impact_conditions){same_mass ? mass : exp(c->mean[IMPACT_LOG_MASS]), acceleration,
                             exp(c->mean[IMPACT_LOG_SPEED]),
                             c->members[0].row->conditions.by_height, mean_own(c, arena)};
}

static size_t split_all(cluster *clusters, size_t most) {
  size_t count = 1;
  for (; count < most; count++) {
    cluster *widest = clusters;
    for (size_t i = 1; i < count; i++)
      widest = clusters[i].width > widest->width ? &clusters[i] : widest;
    if (!split(widest, &clusters[count]))
      break;
  }
  return count;
}

size_t ifit_impacts_cluster(const impacts *data, size_t most, bool robust, impact_row *averages,
                            double *scatter, ifit_arena *arena) {
  ifit_arena work = {0};
  member *members = IFIT_NEW(&work, member, data->row_count);
  cluster *clusters = IFIT_NEW(&work, cluster, most);
  double *deviations = IFIT_NEW(&work, double, data->row_count);
  size_t count = 0;
  if (!work.failed) {
    const double strongest_push = ifit_impacts_strongest_push(data);
    for (size_t i = 0; i < data->row_count; i++)
      members[i] = member_of(data, &data->rows[i], strongest_push);
    clusters[0] = cluster_of(members, data->row_count);
    count = split_all(clusters, most);
  }
  for (size_t i = 0; i < count; i++)
    averages[i].conditions = mean_conditions(&clusters[i], arena);
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
    size_t measured = 0;
    double squares = 0;
    for (size_t i = 0; i < count; i++)
      average(&clusters[i], output, robust, &averages[i], deviations, &measured);
    for (size_t i = 0; i < measured; i++)
      squares += deviations[i] * deviations[i] / (double)measured;
    scatter[output] =
        robust && measured ? ifit_robust_deviation(deviations, measured) : sqrt(squares);
  }
  arena->failed |= work.failed;
  ifit_arena_free(&work);
  return count;
}
