/* Runs code. An instruction is decoded once for a whole row, whose packs then overlap. */
#include "core/wide.h"
#include "expr/code.h"

#include <math.h>

WIDE_INLINE wide truth(wide_mask condition) {
  return (wide)(condition & (wide_mask)wide_all(1));
}

/* Near 0 the exponential's own error would show, and the series is exact to rounding. */
WIDE_INLINE wide wide_tanh(wide x) {
  const double series_below = 0.01;
  const wide decay = wide_exp2(-2 * M_LOG2E * wide_abs(x)), square = x * x;
  return wide_select(wide_abs(x) < series_below, x + x * square * (square * (2.0 / 15) - 1.0 / 3),
                     wide_signed((1 - decay) / (1 + decay), x));
}

#define EACH_PACK(value)                                                                           \
  for (int i = first; i < end; i++)                                                                \
    to[i] = (value);                                                                               \
  break

/* The fast logarithm and exponential would turn NaN into a number; adding 0 x passes it on. */
WIDE_INLINE void execute(int op, wide *to, const wide *a, const wide *b, const wide *c, int first,
                         int end) {
  switch (op) {
  case IFIT_OP_COPY:
    EACH_PACK(a[i]);
  case IFIT_OP_NEGATE:
    EACH_PACK(-a[i]);
  case IFIT_OP_ADD:
    EACH_PACK(a[i] + b[i]);
  case IFIT_OP_SUBTRACT:
    EACH_PACK(a[i] - b[i]);
  case IFIT_OP_MULTIPLY:
    EACH_PACK(a[i] * b[i]);
  case IFIT_OP_MULTIPLY_ADD:
    EACH_PACK(a[i] * b[i] + c[i]);
  case IFIT_OP_DIVIDE:
    EACH_PACK(a[i] / b[i]);
  case IFIT_OP_LOG2:
    EACH_PACK(wide_log2(a[i]) + 0 * a[i]);
  case IFIT_OP_EXP2:
    EACH_PACK(wide_exp2(a[i] * b[i]) + 0 * (a[i] + b[i]));
  case IFIT_OP_TIMES_SIGN:
    EACH_PACK(wide_signed(a[i], b[i]));
  case IFIT_OP_LESS:
    EACH_PACK(truth(a[i] < b[i]));
  case IFIT_OP_AT_MOST:
    EACH_PACK(truth(a[i] <= b[i]));
  case IFIT_OP_GREATER:
    EACH_PACK(truth(a[i] > b[i]));
  case IFIT_OP_AT_LEAST:
    EACH_PACK(truth(a[i] >= b[i]));
  case IFIT_OP_EQUAL:
    EACH_PACK(truth(a[i] == b[i]));
  case IFIT_OP_UNEQUAL:
    EACH_PACK(truth(a[i] != b[i]));
  case IFIT_OP_ABS:
    EACH_PACK(wide_abs(a[i]));
  case IFIT_OP_SIGN:
    EACH_PACK(truth(a[i] > 0) - truth(a[i] < 0));
  case IFIT_OP_SQRT:
    EACH_PACK(wide_signed(wide_sqrt(wide_abs(a[i])), a[i]));
  case IFIT_OP_TANH:
    EACH_PACK(wide_tanh(a[i]));
  case IFIT_OP_MIN:
    EACH_PACK(wide_min(a[i], b[i]));
  case IFIT_OP_MAX:
    EACH_PACK(wide_max(a[i], b[i]));
  case IFIT_OP_IF:
    EACH_PACK(wide_select(a[i] != 0, b[i], c[i]));
  default:
    for (int i = first; i < end; i++)
      for (int lane = 0; lane < WIDTH; lane++)
        to[i][lane] = ifit_op_apply((ifit_op)op, a[i][lane], 0, 0);
  }
}

WIDE_INLINE void run_packs(const ifit_instruction *next, const ifit_instruction *last,
                           const ifit_row **banks, int first, int end) {
  for (; next < last; next++) {
    const ifit_row_place *of = next->operand;
    /* The banks of outputs are writable, and share the table with those of inputs. */
    const union {
      const wide *read;
      wide *write;
    } result = {banks[next->result.bank][next->result.row].pack};
    execute(next->op, result.write, banks[of[0].bank][of[0].row].pack,
            banks[of[1].bank][of[1].row].pack, banks[of[2].bank][of[2].row].pack, first, end);
  }
}

static void run(const ifit_code *code, int outputs, const ifit_row **banks, int first_pack,
                int end_pack) {
  ifit_row scratch[IFIT_SCRATCH_ROWS];
  banks[IFIT_BANK_SCRATCH] = scratch;
  banks[IFIT_BANK_NUMBERS] = code->numbers;
  const ifit_instruction *last = code->instructions + code->ends[outputs - 1];
  /* With the count of packs a constant, the loops over them unroll. */
  if (end_pack - first_pack == PACKS)
    run_packs(code->instructions, last, banks, 0, PACKS);
  else
    run_packs(code->instructions, last, banks, first_pack, end_pack);
  banks[IFIT_BANK_SCRATCH] = NULL;
}

const ifit_code_runner WIDE_NAME(ifit_code_runner) = {run};
