/* Rank correlation between two columns, among impacts of about the same speed. */
#ifndef IFIT_EXPERIMENT_IMPACTS_RANKS_H
#define IFIT_EXPERIMENT_IMPACTS_RANKS_H

#include <stdbool.h>
#include <stddef.h>

enum { PAIR_SPEED, PAIR_CAUSE, PAIR_EFFECT, PAIR_VALUES };

typedef struct {
  double value[PAIR_VALUES];
  double key; /* working room */
} ranked_pair;

typedef struct {
  double correlation;
  double chance; /* of one so far from 0, were the two unrelated */
} rank_test;

/* Both overwrite the pairs. The correlation is 0 for a cause that follows from the speed. */
rank_test ifit_rank_test(ranked_pair *pairs, size_t count);

/* Whether the cause only rises or only falls with the effect, and tells most of its values apart.
 */
bool ifit_is_restatement(ranked_pair *pairs, size_t count);

#endif
