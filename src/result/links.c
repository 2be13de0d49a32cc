#include "result/links.h"

#include "result/phrase.h"

static const char *amount(const ifit_condition *condition, double value, ifit_arena *arena) {
  return ifit_phrase(arena, "%.6g%s%s", value, *condition->unit ? " " : "", condition->unit);
}

const char *ifit_conditions_text(const ifit_links_result *links, ifit_arena *arena) {
  ifit_listing list = {0};
  for (size_t c = 0; c < links->condition_count; c++) {
    const ifit_condition *condition = &links->conditions[c];
    const double value = links->applied ? links->applied[c] : condition->central;
    ifit_list_item(&list,
                   ifit_phrase(arena, "%s = %s", condition->name, amount(condition, value, arena)));
  }
  return ifit_list_end(arena, &list);
}

const char *ifit_condition_range_text(const ifit_condition *condition, ifit_arena *arena) {
  const ifit_range range = condition->range;
  if (range.low == range.high)
    return amount(condition, range.low, arena);
  return ifit_phrase(arena, "%.4g to %.4g%s%s", range.low, range.high, *condition->unit ? " " : "",
                     condition->unit);
}

const ifit_condition *ifit_size_condition(const ifit_links_result *links) {
  for (size_t c = 0; c < links->condition_count; c++)
    if (ifit_names_size(links->conditions[c].name))
      return &links->conditions[c];
  return NULL;
}

const char *ifit_links_sentence(const ifit_links_result *links, ifit_arena *arena) {
  if (links->count == 0)
    return "";
  ifit_listing list = {0};
  for (size_t i = 0; i < links->count; i++)
    ifit_list_item(&list,
                   ifit_phrase(arena, "%s = %s", links->items[i].target, links->items[i].text));
  const char *equations = ifit_list_end(arena, &list);
  if (links->condition_count == 0)
    return ifit_phrase(arena, "The contact follows %s.", equations);
  return ifit_phrase(arena, "The contact follows %s. Its parameters are listed at %s.", equations,
                     ifit_conditions_text(links, arena));
}
