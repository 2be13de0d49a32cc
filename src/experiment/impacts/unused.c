/* A column of numbers is tested as it is, and one of words by each word in turn: 1 in its rows and
 * 0 in the others. The chance that is allowed is divided among all those tests (Bonferroni). */
#include "experiment/impacts/unused.h"

#include "core/algebra.h"
#include "experiment/impacts/ranks.h"
#include "table/groups.h"
#include "table/unused.h"

#include <math.h>
#include <stdlib.h>

/* These bound the cost. So many rows show any correlation that is worth a warning. */
enum { MOST_ROWS = 2000, MOST_CAUSES = 200 };

/* Of a warning on a table in which no column matters. */
static const double false_alarm_chance = 0.005;

/* A weaker correlation explains under a tenth of the residuals' variance. */
static const double least_correlation = 0.3;

/* Residuals below this share of the values are errors of the arithmetic. */
static const double least_residual_share = 1e-4;

/* A column is worked out from the speed and a measurement if a product of their powers leaves less
 * than this share of the deviation that the speed alone leaves. A true cause leaves the noise. */
static const double derived_share = 0.02;

static size_t stride_of(const impacts *data) {
  return 1 + (data->row_count - 1) / MOST_ROWS;
}

static size_t kept_rows(const impacts *data) {
  return 1 + (data->row_count - 1) / stride_of(data);
}

/* `effects` has one value for each kept row, as the cause has. Returns the count of pairs. */
static size_t pair_up(const impacts *data, const double *cause, const double *effects,
                      ranked_pair *pairs) {
  size_t count = 0;
  for (size_t i = 0; i < kept_rows(data); i++)
    if (!isnan(cause[i]) && !isnan(effects[i]))
      pairs[count++] =
          (ranked_pair){{data->rows[i * stride_of(data)].conditions.speed, cause[i], effects[i]}};
  return count;
}

/* Whether the cause is v^a y^b, or v^a (1 - y^b) as a loss of speed or energy is. */
static bool is_derived(const ranked_pair *pairs, size_t count, int loss_power) {
  enum { ONE, SPEED, MEASURED, CAUSE, TERMS, FEWEST_ROWS = 6 };
  double sums[TERMS][TERMS] = {{0}}, left_by_speed = 0;
  for (size_t i = 0; i < count; i++) {
    const double *v = pairs[i].value;
    const double measured = loss_power ? 1 - pow(v[PAIR_EFFECT], loss_power) : v[PAIR_EFFECT];
    const double terms[TERMS] = {1, log(v[PAIR_SPEED]), log(measured), log(fabs(v[PAIR_CAUSE]))};
    for (int j = 0; j < TERMS && isfinite(terms[MEASURED] + terms[CAUSE]); j++)
      for (int k = 0; k < TERMS; k++)
        sums[j][k] += terms[j] * terms[k];
  }
  const double rows = sums[ONE][ONE], no_spread = 1e-10 * rows;
  for (int pivot = ONE; pivot < CAUSE; pivot++) {
    left_by_speed = sums[CAUSE][CAUSE];
    for (int j = pivot + 1; j < TERMS && sums[pivot][pivot] > no_spread; j++)
      for (int k = pivot + 1; k < TERMS; k++)
        sums[j][k] -= sums[j][pivot] * sums[pivot][k] / sums[pivot][pivot];
  }
  return rows >= FEWEST_ROWS && sums[CAUSE][CAUSE] < pow(derived_share, 2) * left_by_speed;
}

typedef struct {
  impacts *data;
  ifit_arena *arena;
  double effects[MOST_ROWS], values[MOST_ROWS];
  ranked_pair pairs[MOST_ROWS];
} keeper;

static bool restates_a_measurement(keeper *k) {
  const impacts *data = k->data;
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
    for (size_t i = 0; i < kept_rows(data); i++)
      k->effects[i] = data->rows[i * stride_of(data)].value[output];
    const size_t count = pair_up(data, k->values, k->effects, k->pairs);
    for (int power = 0; power <= (output == IFIT_COR ? 2 : 0); power++)
      if (is_derived(k->pairs, count, power))
        return true;
    if (ifit_is_restatement(k->pairs, count))
      return true;
  }
  return false;
}

/* `group` counts from 1 in a column of words. */
static void keep_cause(keeper *k, const ifit_spare_column *column, size_t group) {
  impacts *data = k->data;
  const size_t count = kept_rows(data);
  for (size_t i = 0; i < count; i++) {
    const size_t row = data->rows[i * stride_of(data)].table_row;
    if (column->values)
      k->values[i] = column->values[row];
    else
      k->values[i] =
          row < IFIT_GROUPED_ROWS ? (double)(ifit_words_group(column->words, row) == group) : NAN;
  }
  if (data->cause_count == MOST_CAUSES || (column->values && restates_a_measurement(k)))
    return;
  double *values = IFIT_NEW(k->arena, double, count);
  if (!values)
    return;
  ifit_copy(values, k->values, count);
  data->causes[data->cause_count++] = (impact_cause){
      column->number, ifit_arena_printf(k->arena, "%s", column->header),
      column->values ? NULL : ifit_arena_printf(k->arena, "%s", column->words->word[group - 1]),
      values};
}

void ifit_impacts_keep_unused(ifit_experiment *experiment, const ifit_table *table, impacts *data) {
  keeper *k = NULL;
  for (ifit_spare_column column = {0}; ifit_table_next_column(table, &column);) {
    if (column.meaning >= IFIT_COL_SPEED && column.meaning <= IFIT_COL_DIAMETER)
      continue;
    if (!k) {
      k = malloc(sizeof *k);
      data->causes = IFIT_NEW(&experiment->arena, impact_cause, MOST_CAUSES);
    }
    if (!k || !data->causes) {
      experiment->arena.failed = true;
      break;
    }
    k->data = data;
    k->arena = &experiment->arena;
    for (size_t group = 1; group <= (column.values ? 1 : column.words->count); group++)
      keep_cause(k, &column, group);
  }
  free(k);
}

typedef struct {
  rank_test test;
  const char *quantity;
} finding;

/* The residuals of the kept rows. False if they are too small to mean anything. */
static bool list_residuals(const impacts *data, ifit_output output, const ifit_data_series *series,
                           double *residuals) {
  double squares = 0, values = 0;
  for (size_t row = 0, i = 0; row < data->row_count; row++) {
    const double value = data->rows[row].value[output];
    const double residual = isnan(value) ? NAN : value - series->fitted[i++];
    if (row % stride_of(data) == 0)
      residuals[row / stride_of(data)] = residual;
    squares += isnan(residual) ? 0 : residual * residual;
    values += isnan(residual) ? 0 : value * value;
  }
  return squares > pow(least_residual_share, 2) * values;
}

/* Each cause's strongest correlation, of those that chance does not explain. */
static void test_causes(const impacts *data, const ifit_description *description, double *residuals,
                        ranked_pair *pairs, finding *findings) {
  const double allowed =
      false_alarm_chance / (double)(data->cause_count * description->series_count);
  const ifit_data_series *next = description->series;
  for (ifit_output output = 0; output < IFIT_OUTPUT_COUNT; output++) {
    if (data->sets[IFIT_EXACT].series[output].count == 0 ||
        !list_residuals(data, output, next++, residuals))
      continue;
    for (size_t c = 0; c < data->cause_count; c++) {
      const rank_test test =
          ifit_rank_test(pairs, pair_up(data, data->causes[c].values, residuals, pairs));
      if (test.chance < allowed &&
          fabs(test.correlation) > fmax(least_correlation, fabs(findings[c].test.correlation)))
        findings[c] = (finding){test, ifit_output_name(output)};
    }
  }
}

static void mention(const impact_cause *cause, double correlation, ifit_text *text) {
  ifit_text_printf(text, "column %zu", cause->column);
  if (*cause->header)
    ifit_text_printf(text, " (\"%s\")", cause->header);
  if (cause->word)
    ifit_text_printf(text, " being \"%s\"", cause->word);
  ifit_text_printf(text, ", with a rank correlation of %.2f", correlation);
}

/* Takes the strongest finding out of the list, and with it the others of its column. */
static const impact_cause *take_strongest(const impacts *data, finding *findings, finding *taken) {
  size_t best = 0;
  for (size_t c = 1; c < data->cause_count; c++)
    best = fabs(findings[c].test.correlation) > fabs(findings[best].test.correlation) ? c : best;
  *taken = findings[best];
  for (size_t c = 0; c < data->cause_count; c++)
    if (data->causes[c].column == data->causes[best].column)
      findings[c] = (finding){0};
  return taken->quantity ? &data->causes[best] : NULL;
}

static void warn(const ifit_experiment *experiment, finding *findings, ifit_warnings *warnings) {
  enum { MOST_NAMED = 3 };
  ifit_text text = {0};
  for (int named = 0; named < MOST_NAMED; named++) {
    finding found;
    const impact_cause *cause = take_strongest(experiment->data, findings, &found);
    if (!cause)
      break;
    ifit_text_printf(&text, "%s of %s follow ", named ? "; those" : "the residuals",
                     found.quantity);
    mention(cause, found.test.correlation, &text);
  }
  if (text.length > 0)
    ifit_warn(
        warnings, "unused-column-matters",
        "%s: at equal speeds, %s. The law does not use that, so it is an average over rows "
        "that differ. Fit rows that are alike, with --rows or in files of their own, or let a "
        "parameter follow the column with --link.",
        experiment->name, ifit_text_view(&text));
  ifit_text_free(&text);
}

bool ifit_impacts_test_unused(const ifit_experiment *experiment,
                              const ifit_description *description, ifit_warnings *warnings) {
  const impacts *data = experiment->data;
  if (!warnings || data->cause_count == 0)
    return true;
  ifit_arena work = {0};
  double *residuals = IFIT_NEW(&work, double, kept_rows(data));
  ranked_pair *pairs = IFIT_NEW(&work, ranked_pair, kept_rows(data));
  finding *findings = IFIT_NEW(&work, finding, data->cause_count);
  const bool ready = !work.failed;
  if (ready) {
    test_causes(data, description, residuals, pairs, findings);
    warn(experiment, findings, warnings);
  }
  ifit_arena_free(&work);
  return ready;
}
