#include "expr/code.h"

#include "core/wide.h"

#include <stdlib.h>

/* Of a row in the widest instruction set. */
enum { ROW_ALIGNMENT = 64 };

typedef struct {
  const ifit_code_request *request;
  ifit_code *code;
  bool placed[IFIT_MOST_NODES];
  ifit_row_place place[IFIT_MOST_NODES];
  int uses[IFIT_MOST_NODES]; /* that are still to come */
  int number_count, numbers[IFIT_MOST_NODES], derived[IFIT_MOST_NODES];
  bool taken[IFIT_SCRATCH_ROWS], overflowed;
  ifit_instruction *instructions;
  int count;
} builder;

static ifit_row_place place_at(int bank, int row) {
  return (ifit_row_place){(unsigned short)bank, (unsigned short)row};
}

/* Counts each node's uses from the outputs backwards, and places those that need no instruction. */
static void survey(builder *b) {
  const ifit_code_request *r = b->request;
  for (int i = 0; i < r->output_count; i++)
    b->uses[r->outputs[i].node]++;
  for (int i = r->graph->count; i-- > 0;) {
    const ifit_node *node = &r->graph->nodes[i];
    if (b->uses[i] == 0)
      continue;
    b->placed[i] = true;
    if (node->op == IFIT_OP_NAME) {
      b->place[i] = node->place;
    } else if (node->op == IFIT_OP_NUMBER) {
      b->place[i] = place_at(IFIT_BANK_NUMBERS, b->number_count);
      b->numbers[b->number_count++] = i;
    } else if (!node->varies && b->code->derived_count < r->most_derived) {
      b->place[i] = place_at(IFIT_BANK_FIXED, r->fixed_count + b->code->derived_count);
      b->derived[b->code->derived_count++] = i;
    } else {
      b->placed[i] = false;
      for (int k = 0; k < ifit_node_arity(node->op); k++)
        b->uses[node->operand[k]]++;
    }
  }
}

static ifit_row_place use(builder *b, int node) {
  if (--b->uses[node] == 0 && b->place[node].bank == IFIT_BANK_SCRATCH)
    b->taken[b->place[node].row] = false;
  return b->place[node];
}

static ifit_row_place take_scratch(builder *b) {
  int row = 0;
  while (row < IFIT_SCRATCH_ROWS - 1 && b->taken[row])
    row++;
  b->overflowed |= b->taken[row];
  b->taken[row] = true;
  return place_at(IFIT_BANK_SCRATCH, row);
}

/* Adds what an output still needs. A result that it alone needs goes straight to its place. */
static void emit(builder *b, const ifit_code_output *output) {
  const ifit_node *nodes = b->request->graph->nodes;
  bool needed[IFIT_MOST_NODES] = {0};
  needed[output->node] = true;
  for (int i = output->node; i >= 0; i--)
    for (int k = 0; needed[i] && !b->placed[i] && k < ifit_node_arity(nodes[i].op); k++)
      needed[nodes[i].operand[k]] = true;
  const bool direct = !b->placed[output->node];
  for (int i = 0; i <= output->node; i++) {
    if (!needed[i] || b->placed[i])
      continue;
    ifit_instruction *next = &b->instructions[b->count++];
    next->op = nodes[i].op;
    for (int k = 0; k < ifit_node_arity(next->op); k++)
      next->operand[k] = use(b, nodes[i].operand[k]);
    next->result = b->place[i] = i == output->node ? output->place : take_scratch(b);
    b->placed[i] = true;
  }
  const ifit_row_place found = use(b, output->node);
  if (!direct)
    b->instructions[b->count++] = (ifit_instruction){IFIT_OP_COPY, output->place, {found}};
}

static void keep_numbers(const builder *b, ifit_arena *arena) {
  char *bytes = IFIT_NEW(arena, char, (size_t)b->number_count * sizeof(ifit_row) + ROW_ALIGNMENT);
  if (!bytes)
    return;
  ifit_row *rows = (ifit_row *)(bytes + (ROW_ALIGNMENT - (uintptr_t)bytes % ROW_ALIGNMENT));
  for (int i = 0; i < b->number_count; i++)
    for (int lane = 0; lane < LANES; lane++)
      rows[i].lane[lane] = b->request->graph->nodes[b->numbers[i]].number;
  b->code->numbers = rows;
}

/* Copies the nodes that the derived rows need, and numbers them anew. */
static void keep_preparation(const builder *b, ifit_arena *arena) {
  const ifit_graph *graph = b->request->graph;
  ifit_code *code = b->code;
  bool needed[IFIT_MOST_NODES] = {0};
  int renumbered[IFIT_MOST_NODES] = {0};
  for (int i = 0; i < code->derived_count; i++)
    needed[b->derived[i]] = true;
  for (int i = graph->count; i-- > 0;)
    for (int k = 0; needed[i] && k < ifit_node_arity(graph->nodes[i].op); k++)
      needed[graph->nodes[i].operand[k]] = true;
  for (int i = 0; i < graph->count; i++)
    renumbered[i] = needed[i] ? code->preparation_count++ : 0;
  ifit_node *nodes = IFIT_NEW(arena, ifit_node, (size_t)code->preparation_count + 1);
  int *derived = IFIT_NEW(arena, int, (size_t)code->derived_count + 1);
  if (arena->failed)
    return;
  for (int i = 0; i < graph->count; i++) {
    if (!needed[i])
      continue;
    ifit_node *node = &nodes[renumbered[i]];
    *node = graph->nodes[i];
    for (int k = 0; k < ifit_node_arity(node->op); k++)
      node->operand[k] = renumbered[node->operand[k]];
  }
  for (int i = 0; i < code->derived_count; i++)
    derived[i] = renumbered[b->derived[i]];
  code->preparation = nodes;
  code->derived = derived;
}

bool ifit_code_build(ifit_code *code, const ifit_code_request *request, ifit_arena *arena,
                     ifit_error *error) {
  if (request->graph->full)
    return ifit_reject(error, "the equations take more than the limit of %d operations",
                       IFIT_MOST_NODES);
  *code = (ifit_code){.output_count = request->output_count, .fixed_count = request->fixed_count};
  const size_t outputs = (size_t)request->output_count;
  int *ends = IFIT_NEW(arena, int, outputs);
  builder b = {request, code,
               .instructions =
                   IFIT_NEW(arena, ifit_instruction, (size_t)request->graph->count + outputs)};
  if (arena->failed)
    return ifit_no_memory(error);
  survey(&b);
  for (size_t i = 0; i < outputs; i++) {
    emit(&b, &request->outputs[i]);
    ends[i] = b.count;
  }
  if (b.overflowed)
    return ifit_reject(error, "the equations need more than the limit of %d values at one time",
                       IFIT_SCRATCH_ROWS);
  code->instructions = b.instructions;
  code->ends = ends;
  keep_numbers(&b, arena);
  keep_preparation(&b, arena);
  return !arena->failed || ifit_no_memory(error);
}

void ifit_code_prepare(const ifit_code *code, double *rows) {
  double value[IFIT_MOST_NODES];
  for (int i = 0; i < code->preparation_count; i++) {
    const ifit_node *node = &code->preparation[i];
    const int *of = node->operand;
    /* An operand that is not used is node 0, which has none itself. */
    value[i] = node->op == IFIT_OP_NUMBER ? node->number
               : node->op == IFIT_OP_NAME
                   ? rows[node->place.row]
                   : ifit_node_apply(node->op, value[of[0]], value[of[1]], value[of[2]]);
  }
  for (int i = 0; i < code->derived_count; i++)
    rows[code->fixed_count + i] = value[code->derived[i]];
}
