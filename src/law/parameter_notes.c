#include "law/parameter_notes.h"

#include "law/values.h"

static void add_bounded(ifit_text *text, const ifit_law *law, int slot) {
  const ifit_parameter *parameter = &law->parameters[slot];
  const bool has_balance = slot + 1 < law->parameter_count && parameter[1].nature == IFIT_BALANCE;
  if (parameter->nature == IFIT_STIFFNESS)
    ifit_text_printf(text, "%s / the data's time", parameter->base);
  else if (has_balance)
    ifit_text_printf(text, "%s + %s", parameter->base, parameter[1].base);
  else if (parameter->nature == IFIT_BALANCE)
    ifit_text_printf(text, "%s - %s", parameter[-1].base, parameter->base);
  else
    ifit_text_add(text, parameter->base);
}

static void add_admissible(ifit_text *text, const ifit_parameter *parameter) {
  if (parameter->nature == IFIT_BALANCE)
    ifit_text_printf(text, "-%s to %s", parameter[-1].physical, parameter[-1].physical);
  else
    ifit_text_add(text, ifit_admissible_text(parameter));
}

static const char *keep(ifit_text *text, ifit_arena *arena) {
  const char *kept = ifit_arena_printf(arena, "%s", ifit_text_view(text));
  arena->failed |= text->failed;
  ifit_text_free(text);
  return kept ? kept : "";
}

ifit_parameter_notes ifit_notes_on(const ifit_law *law, int slot, ifit_arena *arena) {
  ifit_text unit = {0}, admissible = {0}, bounded = {0};
  ifit_slot_unit(law, NULL, slot, IFIT_PHYSICAL, &unit);
  add_admissible(&admissible, &law->parameters[slot]);
  add_bounded(&bounded, law, slot);
  return (ifit_parameter_notes){keep(&unit, arena), keep(&admissible, arena),
                                keep(&bounded, arena)};
}

const char *ifit_constant_unit(const ifit_law *law, int index, ifit_arena *arena) {
  ifit_text unit = {0};
  ifit_law_unit_text(law, &law->constants[index].unit, NULL, &unit);
  const char *kept = ifit_arena_printf(arena, "%s", ifit_text_view(&unit));
  ifit_text_free(&unit);
  return kept ? kept : "";
}
