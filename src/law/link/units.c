#include "law/link/units.h"

#include "expr/solve.h"

#include <math.h>
#include <string.h>

/* Powers are printed to four digits, so nearer than this they look the same. */
static const double same_power = 5e-4;

static const ifit_link_unit pure = {{0}};

typedef struct {
  const ifit_link_set *set;
  double values[IFIT_MAX_LINK_NAMES];
  bool known[IFIT_MAX_LINK_NAMES];
  ifit_link_unit *units;
  int level; /* of the link in hand */
  bool clashed;
  ifit_error *error;
} inference;

/* The unit of a * b^power. */
static ifit_link_unit times(ifit_link_unit a, ifit_link_unit b, double power) {
  for (int i = 0; i < IFIT_LINK_POWERS; i++)
    a.of[i] += power * b.of[i];
  return a;
}

static ifit_link_unit unit_of(ifit_dimension d, double size) {
  ifit_link_unit unit = {{d.mass, d.time + 2 * d.mass, d.length - d.mass}};
  unit.of[IFIT_LINK_SIZE] = size != 0 && isfinite(size) ? log(fabs(size)) : 0;
  return unit;
}

static bool agree(const ifit_link_unit *a, const ifit_link_unit *b) {
  bool same = true;
  for (int i = 0; i < IFIT_LINK_SI; i++)
    same &= fabs(a->of[i] - b->of[i]) < same_power;
  return same;
}

/* The field's own name for the SI part of a unit, or NULL. */
static const char *usual_name(const ifit_link_unit *unit) {
  static const char *const usual[] = {"kg", "m/s", "m/s^2", "Pa", "Pa s", "kg/m^3", "J"};
  for (size_t i = 0; i < IFIT_COUNT(usual); i++) {
    ifit_dimension dimension = IFIT_PURE;
    (void)ifit_condition_dimension(usual[i], &dimension);
    const ifit_link_unit own = unit_of(dimension, 1);
    if (agree(&own, unit))
      return usual[i];
  }
  return NULL;
}

void ifit_link_unit_text(const ifit_link_set *set, const ifit_link_unit *unit, ifit_text *text) {
  static const char *const symbols[] = {"N", "s", "m"};
  ifit_text sides[2] = {{0}};
  const char *usual = usual_name(unit), *slash = usual ? strchr(usual, '/') : NULL;
  if (usual) {
    ifit_text_append(&sides[0], usual, strcspn(usual, "/"));
    ifit_text_add(&sides[1], slash ? slash + 1 : "");
  }
  for (int i = usual ? IFIT_LINK_SI : 0; i < IFIT_LINK_SI + (set ? set->condition_count : 0); i++) {
    const double power = unit->of[i];
    if (!(fabs(power) >= same_power))
      continue;
    ifit_text_join(&sides[power < 0], " ",
                   i < IFIT_LINK_SI ? symbols[i] : set->conditions[i - IFIT_LINK_SI].unit);
    if (fabs(fabs(power) - 1) >= same_power)
      ifit_text_printf(&sides[power < 0], "^%.4g", fabs(power));
  }
  const char *above = ifit_text_view(&sides[0]), *below = ifit_text_view(&sides[1]);
  ifit_text_add(text, *below && !*above ? "1" : above);
  if (*below)
    ifit_text_printf(text, strchr(below, ' ') ? "/(%s)" : "/%s", below);
  text->failed |= sides[0].failed || sides[1].failed;
  ifit_text_free(&sides[0]);
  ifit_text_free(&sides[1]);
}

void ifit_si_unit_text(ifit_dimension dimension, ifit_text *text) {
  const ifit_link_unit unit = unit_of(dimension, 1);
  ifit_link_unit_text(NULL, &unit, text);
  ifit_text_add(text, ifit_dimension_equal(dimension, IFIT_ANGLE) ? "rad" : "");
}

static void describe(const ifit_link_unit *unit, ifit_text *text) {
  ifit_text_add(text, agree(unit, &pure) ? "a pure number" : "in ");
  ifit_link_unit_text(NULL, unit, text);
}

/* NOLINTBEGIN(misc-no-recursion): the parser limits the depth of a tree. */
static bool is_written_number(const ifit_expr *expr) {
  bool is = expr->op != IFIT_OP_NAME;
  for (int i = 0; i < ifit_op_forms[expr->op].arity && is; i++)
    is = is_written_number(expr->operand[i]);
  return is;
}

/* A number that stands alone is in whatever unit is wanted. */
static void require(inference *s, const ifit_expr *expr, ifit_link_unit found,
                    ifit_link_unit wanted) {
  if (s->clashed || agree(&found, &wanted) || is_written_number(expr))
    return;
  s->clashed = true;
  if (!s->error)
    return;
  ifit_text units[2] = {{0}};
  describe(&found, &units[0]);
  describe(&wanted, &units[1]);
  (void)ifit_reject(s->error,
                    "the dimension is wrong: \"%.*s\" is %s, but must be %s; a new name as a "
                    "factor takes up the difference",
                    expr->length < 80 ? expr->length : 80, expr->text, ifit_text_view(&units[0]),
                    ifit_text_view(&units[1]));
  ifit_text_free(&units[0]);
  ifit_text_free(&units[1]);
}

/* Whether its unit follows from what is known. An exponent's has no say in that. */
static bool is_settled(const inference *s, const ifit_expr *expr) {
  if (expr->op == IFIT_OP_NAME)
    return s->known[expr->name];
  const int count = ifit_op_is_power(expr->op) ? 1 : ifit_op_forms[expr->op].arity;
  bool settled = true;
  for (int i = 0; i < count && settled; i++)
    settled = is_settled(s, expr->operand[i]);
  return settled;
}

/* Returns the expression's unit. Names without one get what brings it nearest to `hint`. */
static ifit_link_unit infer(inference *s, const ifit_expr *expr, ifit_link_unit hint);

static ifit_link_unit infer_alike(inference *s, const ifit_expr *a, const ifit_expr *b,
                                  ifit_link_unit hint) {
  const bool swapped = is_written_number(a) || (!is_settled(s, a) && is_settled(s, b));
  const ifit_expr *lead = swapped ? b : a, *other = swapped ? a : b;
  /* A number beside a new name, as in 1 + a * T, gives its size. */
  if (is_written_number(lead) || is_written_number(other)) {
    const ifit_expr *number = is_written_number(lead) ? lead : other;
    const double size = fabs(ifit_expr_value(number, s->values));
    hint.of[IFIT_LINK_SIZE] = size > 0 && isfinite(size) ? log(size) : hint.of[IFIT_LINK_SIZE];
    return infer(s, number == lead ? other : lead, hint);
  }
  const ifit_link_unit unit = infer(s, lead, hint);
  require(s, other, infer(s, other, unit), unit);
  return unit;
}

/* Of two factors without a unit, the one with the level takes it, or else the first. */
static ifit_link_unit infer_product(inference *s, const ifit_expr *expr, ifit_link_unit hint) {
  const ifit_expr *a = expr->operand[0], *b = expr->operand[1];
  const double power = expr->op == IFIT_OP_DIVIDE ? -1 : 1;
  if (is_settled(s, a) || (!is_settled(s, b) && ifit_expr_count_name(b, s->level) > 0)) {
    const ifit_link_unit first = infer(s, a, pure);
    return times(first, infer(s, b, times(pure, times(hint, first, -1), power)), power);
  }
  const ifit_link_unit second = infer(s, b, pure);
  return times(infer(s, a, times(hint, second, -power)), second, power);
}

/* As the base of a power or in a function, T / 300 is a ratio: the number has the name's unit. */
static bool is_ratio(const inference *s, const ifit_expr *expr) {
  if (expr->op != IFIT_OP_DIVIDE)
    return false;
  const int side = is_written_number(expr->operand[0]);
  const ifit_expr *name = expr->operand[side];
  return name->op == IFIT_OP_NAME && s->known[name->name] &&
         is_written_number(expr->operand[!side]);
}

static ifit_link_unit infer_power(inference *s, const ifit_expr *base, double power, bool is_fixed,
                                  ifit_link_unit hint) {
  if (!is_fixed && is_ratio(s, base))
    return pure;
  const ifit_link_unit wanted = is_fixed && power != 0 ? times(pure, hint, 1 / power) : pure;
  return times(pure, infer(s, base, wanted), isfinite(power) ? power : 0);
}

static ifit_link_unit infer(inference *s, const ifit_expr *expr, ifit_link_unit hint) {
  const ifit_expr *const *of = expr->operand;
  if (ifit_op_compares(expr->op)) {
    (void)infer_alike(s, of[0], of[1], pure);
    return pure;
  }
  if (ifit_op_is_power(expr->op)) {
    require(s, of[1], infer(s, of[1], pure), pure);
    return infer_power(s, of[0], ifit_expr_value(of[1], s->values), is_written_number(of[1]), hint);
  }
  switch (expr->op) {
  case IFIT_OP_NUMBER:
    return unit_of(IFIT_PURE, expr->number);
  case IFIT_OP_NAME:
    s->units[expr->name] = s->known[expr->name] ? s->units[expr->name] : hint;
    s->known[expr->name] = true;
    return s->units[expr->name];
  case IFIT_OP_NEGATE:
  case IFIT_OP_ABS:
    return infer(s, of[0], hint);
  case IFIT_OP_ADD:
  case IFIT_OP_SUBTRACT:
  case IFIT_OP_MIN:
  case IFIT_OP_MAX:
    return infer_alike(s, of[0], of[1], hint);
  case IFIT_OP_IF:
    (void)infer(s, of[0], pure);
    return infer_alike(s, of[1], of[2], hint);
  case IFIT_OP_MULTIPLY:
  case IFIT_OP_DIVIDE:
    return infer_product(s, expr, hint);
  case IFIT_OP_SQRT:
  case IFIT_OP_CBRT:
    return infer_power(s, of[0], expr->op == IFIT_OP_SQRT ? 0.5 : 1.0 / 3, true, hint);
  case IFIT_OP_LOG: /* A change of unit only adds a constant to it. */
  case IFIT_OP_SIGN:
    (void)infer(s, of[0], pure);
    return pure;
  default:
    if (!is_ratio(s, of[0]))
      require(s, of[0], infer(s, of[0], pure), pure);
    /* In exp(a + b / T), the level is the logarithm of a value in any unit. */
    return expr->op == IFIT_OP_EXP && ifit_expr_count_name(of[0], s->level) > 0 &&
                   ifit_expr_indirection(of[0], s->level) == 0
               ? hint
               : pure;
  }
}
/* NOLINTEND(misc-no-recursion) */

static ifit_link_unit unit_of_condition(const ifit_link_set *set, int index, bool with_powers) {
  const ifit_condition *condition = &set->conditions[index];
  ifit_dimension dimension = IFIT_PURE;
  const bool is_known = !with_powers || ifit_condition_dimension(condition->unit, &dimension);
  const ifit_range range = condition->range;
  ifit_link_unit unit = unit_of(dimension, range.low > 0 ? condition->central
                                                         : fmax(fabs(range.low), fabs(range.high)));
  int first = 0;
  while (strcmp(set->conditions[first].unit, condition->unit) != 0)
    first++;
  unit.of[IFIT_LINK_SI + first] = !is_known;
  return unit;
}

/* A share or a balance may be 0 at the centre, and yet has a size. */
static ifit_link_unit unit_of_parameter(const ifit_contact *contact, ifit_parameter_id id) {
  const ifit_nature nature = contact->law->parameters[id.slot].nature;
  const int like = nature == IFIT_BALANCE ? id.slot - 1 : id.slot;
  const double size = ifit_from_base(contact, id.slot, id.form, contact->base[like]);
  return unit_of(ifit_slot_dimension(contact, id.slot, id.form), nature == IFIT_SHARE ? 1 : size);
}

static bool infer_all(const ifit_contact *contact, bool with_powers, ifit_link_unit *units,
                      ifit_error *error) {
  const ifit_links *links = contact->law->links;
  inference s = {links->set, .units = units, .error = error};
  ifit_link_values(contact, NULL, s.values);
  for (int name = 0; name < s.set->name_count; name++) {
    const ifit_link_meaning *meaning = &links->meanings[name];
    const bool is_new = meaning->id.slot >= links->plain->parameter_count;
    s.known[name] = !is_new || (!with_powers && isfinite(s.values[name]) && s.values[name] != 0);
    units[name] = meaning->condition >= 0
                      ? unit_of_condition(s.set, meaning->condition, with_powers)
                  : meaning->id.slot >= 0 ? unit_of_parameter(contact, meaning->id)
                                          : pure;
  }
  for (const ifit_bound_link *link = links->items; link < links->items + links->count; link++) {
    const ifit_link_unit wanted = unit_of_parameter(contact, link->target);
    s.level = link->level;
    require(&s, link->typed->expr, infer(&s, link->typed->expr, wanted), wanted);
    if (s.clashed && with_powers)
      return ifit_link_blame(link->typed, error);
  }
  return true;
}

bool ifit_link_units(const ifit_contact *contact, ifit_link_unit *units, ifit_error *error) {
  return infer_all(contact, true, units, error);
}

void ifit_link_sizes(const ifit_contact *contact, double *sizes) {
  ifit_link_unit units[IFIT_MAX_LINK_NAMES];
  (void)infer_all(contact, false, units, NULL);
  for (int name = 0; name < contact->law->links->set->name_count; name++)
    sizes[name] = exp(units[name].of[IFIT_LINK_SIZE]);
}
