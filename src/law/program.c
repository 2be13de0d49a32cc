#include "law/program.h"

#include "expr/parse.h"
#include "expr/print.h"

#include <stdlib.h>
#include <string.h>

static const char *const given_names[IFIT_GIVEN_COUNT] = {"X", "loading", "m", "v0"};

IFIT_DECLARE_VARIANTS(const ifit_code_runner, ifit_code_runner);
static const ifit_code_runner *const runners[IFIT_ISA_COUNT] = IFIT_VARIANTS(ifit_code_runner);

enum {
  STATE_BANK = IFIT_BANK_FIXED + 1,
  BRANCH_BANK,
  DEEPEST_BANK,
  FORCE_BANK,
  RATE_BANK,
  WATCH_BANK
};

bool ifit_is_given_name(const char *name) {
  for (int i = 0; i < IFIT_GIVEN_COUNT; i++)
    if (strcmp(name, given_names[i]) == 0)
      return true;
  return strcmp(name, "x") == 0 || strcmp(name, "v") == 0 || strcmp(name, "force") == 0 ||
         ifit_expr_reserves(name);
}

bool ifit_fail_in(const ifit_equation *equation, const char *section, ifit_error *error) {
  return ifit_fail_at(error, "line %zu, %s%s%s", equation->line, section, equation->name ? " " : "",
                      equation->name ? equation->name : "");
}

static int internal_count(const ifit_law *law) {
  return law->state_count - IFIT_INTERNAL;
}

static void list_variables(const ifit_law *law, ifit_law_program *p) {
  p->names[p->name_count++] = "x";
  p->names[p->name_count++] = "v";
  for (int k = 0; k < internal_count(law); k++)
    p->names[p->name_count++] = law->internal_names[k];
  p->first_given = p->name_count;
  for (int i = 0; i < IFIT_GIVEN_COUNT; i++)
    p->names[p->name_count++] = given_names[i];
  p->first_parameter = p->name_count;
  for (int slot = 0; slot < law->parameter_count; slot++)
    p->names[p->name_count++] = law->parameters[slot].physical;
  if (law->gauge)
    p->names[p->name_count++] = law->gauge;
  p->first_line = p->name_count;
}

typedef struct {
  ifit_law_program *program;
  ifit_arena *arena;
  ifit_error *error;
} parsing;

static bool parse(const parsing *with, const ifit_equation *equation, const char *section,
                  const ifit_expr **tree) {
  const ifit_scope scope = {with->program->names, with->program->name_count};
  *tree = ifit_expr_parse(equation->text, scope, with->arena, with->error);
  return *tree || ifit_fail_in(equation, section, with->error);
}

static bool add_line(const parsing *with, const char *name, const ifit_equation *equation,
                     const char *section) {
  ifit_law_program *p = with->program;
  if (!parse(with, equation, section, &p->lines[p->name_count]))
    return false;
  if (strcmp(name, "F") == 0)
    p->force = p->name_count;
  p->origins[p->name_count] = equation;
  p->names[p->name_count++] = name;
  return true;
}

/* A part may be named F, so that later parts can use the force. */
static bool parse_lines(const parsing *with, const ifit_law_equations *d) {
  static const ifit_equation alias = {.text = "F"};
  for (const ifit_equation *let = d->lets; let && let->name; let++)
    if (!add_line(with, let->name, let, "let"))
      return false;
  if (with->program->force == 0 && !add_line(with, "F", &d->force, "force"))
    return false;
  if (with->program->origins[with->program->force] != &d->force &&
      strcmp(d->force.text, "F") != 0) {
    (void)ifit_reject(with->error, "a part that is named F is the force, so write \"force: F\"");
    return ifit_fail_in(&d->force, "force", with->error);
  }
  return add_line(with, "force", &alias, "force");
}

static void show(ifit_text *text, const ifit_law_program *p, const char *before, const char *name,
                 const char *after, const ifit_expr *tree) {
  ifit_text_printf(text, "%s%s%s%s = ", text->length > 0 ? "\n" : "", before, name, after);
  ifit_expr_print(tree, p->names, &ifit_reader_dialect, text);
}

static const char *show_equations(const ifit_law *law, ifit_arena *arena) {
  const ifit_law_program *p = law->program;
  ifit_text text = {0};
  for (int i = p->first_line; i < p->name_count - 1; i++)
    show(&text, p, "", p->names[i], "", p->lines[i]);
  for (int k = 0; k < internal_count(law); k++)
    show(&text, p, "d", law->internal_names[k], "/dt", p->rates[k]);
  if (p->release)
    show(&text, p, "", "release", "", p->release);
  const char *kept = ifit_arena_printf(arena, "%s", ifit_text_view(&text));
  arena->failed |= text.failed;
  ifit_text_free(&text);
  return kept;
}

ifit_law_program *ifit_program_parse(ifit_law *law, ifit_arena *arena, ifit_error *error) {
  ifit_law_program *p = IFIT_NEW(arena, ifit_law_program, 1);
  if (!p) {
    (void)ifit_no_memory(error);
    return NULL;
  }
  const ifit_law_equations *d = &law->definition;
  const parsing with = {p, arena, error};
  list_variables(law, p);
  bool parsed = parse_lines(&with, d);
  for (int k = 0; k < internal_count(law) && parsed; k++)
    parsed = parse(&with, &d->rates[k], "rates", &p->rates[k]);
  if (!parsed || (law->outlasts && !parse(&with, &d->release, "release", &p->release)))
    return NULL;
  law->program = p;
  law->equations = show_equations(law, arena);
  return !arena->failed || ifit_no_memory(error) ? p : NULL;
}

void ifit_program_close(const ifit_law_program *program, int stop, bool *used) {
  for (int i = program->name_count; i-- > program->first_line;)
    if (used[i] && i != stop)
      ifit_expr_mark_names(program->lines[i], false, used);
}

void ifit_program_needs(const ifit_law *law, bool *used) {
  const ifit_law_program *p = law->program;
  used[p->force] = true;
  for (int k = 0; k < internal_count(law); k++)
    ifit_expr_mark_names(p->rates[k], false, used);
  if (p->release)
    ifit_expr_mark_names(p->release, false, used);
  ifit_program_close(p, -1, used);
}

static void evaluate(const ifit_law_lanes *lanes) {
  const ifit_law *law = lanes->law;
  const union ifit_row *banks[IFIT_MOST_BANKS] = {
      [IFIT_BANK_FIXED] = lanes->parameter, [STATE_BANK] = lanes->state,
      [BRANCH_BANK] = lanes->branch,        [DEEPEST_BANK] = lanes->deepest,
      [FORCE_BANK] = lanes->force,          [RATE_BANK] = lanes->rate,
      [WATCH_BANK] = lanes->watch};
  const ifit_code *code = &law->program->code;
  runners[law->isa]->run(code, lanes->watch ? code->output_count : 1 + internal_count(law), banks,
                         lanes->first_pack, lanes->end_pack);
}

void ifit_derive_rows(const ifit_law *law, double impact_speed, double *rows) {
  if (!law->interpreted)
    return;
  rows[law->parameter_count] = impact_speed;
  ifit_code_prepare(&law->program->code, rows);
}

static ifit_row_place place_in(int bank, int row) {
  return (ifit_row_place){(unsigned short)bank, (unsigned short)row};
}

static int input(ifit_graph *g, int bank, int row) {
  return ifit_graph_input(g, place_in(bank, row), bank != IFIT_BANK_FIXED);
}

/* The node of each name. Lines that nothing needs are left out, and so are their kinks. */
static void add_names(ifit_graph *g, const ifit_law *law, int *nodes) {
  const ifit_law_program *p = law->program;
  bool used[IFIT_MAX_NAMES] = {0};
  ifit_program_needs(law, used);
  const int one = ifit_graph_number(g, 1);
  for (int i = 0; i < p->first_line; i++)
    nodes[i] = i < law->state_count ? input(g, STATE_BANK, i) : one;
  int *given = nodes + p->first_given;
  if (used[p->first_given + IFIT_GIVEN_DEEPEST])
    given[IFIT_GIVEN_DEEPEST] =
        ifit_graph_apply(g, IFIT_OP_MAX, nodes[IFIT_X], input(g, DEEPEST_BANK, 0), 0);
  if (used[p->first_given + IFIT_GIVEN_LOADING])
    given[IFIT_GIVEN_LOADING] =
        ifit_graph_apply(g, IFIT_OP_AT_LEAST, nodes[IFIT_V], ifit_graph_number(g, 0), 0);
  given[IFIT_GIVEN_SPEED] = input(g, IFIT_BANK_FIXED, law->parameter_count);
  for (int slot = 0; slot < law->parameter_count; slot++) {
    const ifit_parameter *parameter = &law->parameters[slot];
    const int row = input(g, IFIT_BANK_FIXED, slot);
    if (parameter->nature != IFIT_STIFFNESS)
      nodes[p->first_parameter + slot] =
          parameter->inverse ? ifit_graph_apply(g, IFIT_OP_DIVIDE, one, row, 0) : row;
  }
  for (int i = p->first_line; i < p->name_count; i++)
    nodes[i] = used[i] ? ifit_graph_add(g, p->lines[i], nodes) : one;
}

/* The integrator holds the sign of the driving state's rate, so the graph must know that rate. */
static void hold_direction(ifit_graph *g, const ifit_law *law, int *nodes) {
  g->holds = true;
  g->held_sign = input(g, BRANCH_BANK, 0);
  g->held = input(g, STATE_BANK, IFIT_V);
  if (law->driver == IFIT_X)
    return;
  g->held = -1;
  add_names(g, law, nodes);
  g->held = ifit_graph_add(g, law->program->rates[law->driver - IFIT_INTERNAL], nodes);
  g->kink_count = 0;
}

/* A state's own zero is landed on by its exact rate, and needs no watching. Kinks beyond the room
 * for them are left to the control of errors. */
static int add_kinks(const ifit_graph *g, ifit_law *law, int deepest, ifit_code_output *outputs) {
  law->rough = 1U << law->driver;
  law->kink_count = 0;
  for (int i = 0; i < g->kink_count; i++) {
    const ifit_node *node = &g->nodes[g->kinks[i]];
    const int row = IFIT_WATCH_KINKS + law->kink_count;
    if (node->op == IFIT_OP_NAME && node->place.bank == STATE_BANK)
      law->rough |= 1U << node->place.row;
    else if (row < IFIT_WATCH_ROWS && g->kinks[i] != deepest)
      outputs[law->kink_count++] = (ifit_code_output){g->kinks[i], place_in(WATCH_BANK, row)};
  }
  return law->kink_count;
}

static int add_outputs(ifit_graph *g, ifit_law *law, ifit_code_output *outputs) {
  const ifit_law_program *p = law->program;
  int nodes[IFIT_MAX_NAMES] = {0}, count = 0;
  hold_direction(g, law, nodes);
  add_names(g, law, nodes);
  outputs[count++] = (ifit_code_output){nodes[p->force], place_in(FORCE_BANK, 0)};
  for (int k = 0; k < internal_count(law); k++)
    outputs[count++] = (ifit_code_output){ifit_graph_add(g, p->rates[k], nodes),
                                          place_in(RATE_BANK, IFIT_INTERNAL + k)};
  const int release = p->release ? ifit_graph_add(g, p->release, nodes) : nodes[IFIT_X];
  count += add_kinks(g, law, nodes[p->first_given + IFIT_GIVEN_DEEPEST], outputs + count);
  if (p->release || law->kink_count > 0)
    outputs[count++] = (ifit_code_output){release, place_in(WATCH_BANK, IFIT_WATCH_RELEASE)};
  return count;
}

bool ifit_program_compile(ifit_law *law, ifit_law_program *program, ifit_arena *arena,
                          ifit_error *error) {
  ifit_graph *graph = calloc(1, sizeof *graph);
  if (!graph)
    return ifit_no_memory(error);
  ifit_code_output outputs[1 + IFIT_MAX_INTERNAL + IFIT_WATCH_ROWS];
  const int count = add_outputs(graph, law, outputs);
  const ifit_code_request request = {graph, outputs, count, law->parameter_count + 1,
                                     IFIT_MAX_EXTRA_ROWS - 1};
  const bool built = ifit_code_build(&program->code, &request, arena, error);
  free(graph);
  law->extra_rows = 1 + program->code.derived_count;
  law->interpreted = true;
  law->evaluate = evaluate;
  return built;
}
