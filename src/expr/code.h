/* A graph as a list of instructions, each of which works on a whole row of lanes.
 *
 * What does not vary is worked out once for each lane, and kept in rows after the fixed inputs. */
#ifndef IFIT_EXPR_CODE_H
#define IFIT_EXPR_CODE_H

#include "core/isa.h"
#include "expr/graph.h"

/* The code has the first two banks to itself. The fixed inputs are the first rows of the third. */
enum { IFIT_BANK_SCRATCH, IFIT_BANK_NUMBERS, IFIT_BANK_FIXED, IFIT_MOST_BANKS = 10 };

/* The values that can be in hand at one time. */
enum { IFIT_SCRATCH_ROWS = 128 };

typedef struct {
  int op;
  ifit_row_place result, operand[IFIT_MOST_OPERANDS];
} ifit_instruction;

typedef struct {
  int node;
  ifit_row_place place;
} ifit_code_output;

union ifit_row;

typedef struct {
  const ifit_instruction *instructions;
  const int *ends; /* for each output, the count of instructions that give it and those before it */
  int output_count;
  const union ifit_row *numbers;

  const ifit_node *preparation; /* the graph of what does not vary */
  int preparation_count;
  const int *derived; /* the node of it for each row that follows the fixed inputs */
  int fixed_count, derived_count;
} ifit_code;

typedef struct {
  const ifit_graph *graph;
  const ifit_code_output *outputs;
  int output_count;
  int fixed_count, most_derived;
} ifit_code_request;

/* The code lives in `arena`. A graph that is too large is refused. */
bool ifit_code_build(ifit_code *code, const ifit_code_request *request, ifit_arena *arena,
                     ifit_error *error);

/* Fills in one lane's derived rows, which follow its fixed inputs. */
void ifit_code_prepare(const ifit_code *code, double *rows);

/* What expr/lanes/ provides, once for each instruction set. */
typedef struct {
  /* Works out the first `outputs` outputs in a range of packs. It writes only to their places. */
  void (*run)(const ifit_code *code, int outputs, const union ifit_row **banks, int first_pack,
              int end_pack);
} ifit_code_runner;

#endif
