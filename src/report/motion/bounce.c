#include "report/motion/bounce.h"

#include "io/motion/bounce_tables.h"
#include "report/motion/bounce_figures.h"
#include "report/motion/common.h"

#include <math.h>

enum { MOST_SUMMARY_LINES = 20, MOST_TABLE_ROWS = 30 };

/* Converting between the forms of a parameter leaves relative differences below this. */
static const double rounding = 1e-9;

void ifit_summarise_bounces(ifit_text *text, const ifit_bouncing *bouncing) {
  for (size_t run = 0; run < bouncing->grid.run_count && run < MOST_SUMMARY_LINES; run++) {
    const ifit_drop *drop = &bouncing->drops[run];
    const size_t bounces = ifit_drop_bounces(drop);
    ifit_name_run(text, &bouncing->grid, run, NULL);
    ifit_text_printf(text, "%s%zu bounce%s", bouncing->grid.sweep_count > 0 ? ": " : "", bounces,
                     bounces == 1 ? "" : "s");
    if (drop->ending == IFIT_DROP_AT_REST)
      ifit_text_printf(text, ", then rest from %.6g s\n", ifit_rest_time(drop));
    else
      ifit_text_printf(text, " in %.6g s, and not yet at rest\n", ifit_drop_end(drop));
  }
  if (bouncing->grid.run_count > MOST_SUMMARY_LINES)
    ifit_text_printf(text, "and %zu more runs, whose counts --json and --out give\n",
                     bouncing->grid.run_count - MOST_SUMMARY_LINES);
}

static double parameter_of(const ifit_drop *drop, int slot) {
  return ifit_contact_value(&drop->contact, slot, IFIT_PHYSICAL);
}

/* One value, or the range that a sweep gives it. */
static void add_fact(ifit_page *page, const char *name, ifit_range range, const char *unit) {
  if (range.high - range.low > rounding * fabs(range.high))
    ifit_page_fact(page, name, "%.6g to %.6g %s", range.low, range.high, unit);
  else
    ifit_page_fact(page, name, "%.6g %s", range.low, unit);
}

static void widen(ifit_range *range, double value, bool first) {
  *range = (ifit_range){first ? value : fmin(range->low, value),
                        first ? value : fmax(range->high, value)};
}

static void add_law(ifit_page *page, const ifit_bouncing *bouncing) {
  const ifit_contact *first = &bouncing->drops->contact,
                     *last = &bouncing->drops[bouncing->grid.run_count - 1].contact;
  const char *from = bouncing->common.from;
  ifit_page_fact(page, "Law", "%s%s%s", first->law->name, from ? ", from " : "", from ? from : "");
  bool same_exponents = true;
  for (int slot = 0; slot < first->law->parameter_count; slot++)
    same_exponents &= first->law->parameters[slot].nature >= IFIT_STIFFNESS ||
                      (first->law->parameters[slot].nature == IFIT_SHARE && !first->law->typed) ||
                      first->base[slot] == last->base[slot];
  for (int slot = 0; slot < first->law->parameter_count; slot++) {
    ifit_range range = {0};
    for (size_t run = 0; run < bouncing->grid.run_count; run++)
      widen(&range, parameter_of(&bouncing->drops[run], slot), run == 0);
    ifit_text unit = {0};
    ifit_slot_unit(first->law, same_exponents ? first->base : NULL, slot, IFIT_PHYSICAL, &unit);
    add_fact(page, first->law->parameters[slot].physical, range, ifit_text_view(&unit));
    ifit_text_free(&unit);
  }
}

static void add_setting(ifit_page *page, const ifit_bouncing *bouncing) {
  static const struct {
    const char *name, *unit;
  } facts[] = {{"Mass", "kg"},      {"Height", "m"},      {"First speed, downwards", "m/s"},
               {"Gravity", "m/s²"}, {"Friction", "m/s²"}, {"Drag over speed squared", "1/m"}};
  ifit_range ranges[IFIT_COUNT(facts)] = {0};
  for (size_t run = 0; run < bouncing->grid.run_count; run++) {
    const ifit_drop *drop = &bouncing->drops[run];
    const double values[IFIT_COUNT(facts)] = {drop->contact.mass,    drop->height,
                                              drop->speed,           drop->flight.gravity,
                                              drop->flight.friction, drop->flight.drag};
    for (size_t i = 0; i < IFIT_COUNT(facts); i++)
      widen(&ranges[i], values[i], run == 0);
  }
  ifit_page_section(page, "The drop");
  add_law(page, bouncing);
  for (size_t i = 0; i < IFIT_COUNT(facts); i++)
    if (ranges[i].low != 0 || ranges[i].high != 0)
      add_fact(page, facts[i].name, ranges[i], facts[i].unit);
  if (isfinite(bouncing->drops->until))
    ifit_page_fact(page, "Until", "%.6g s", bouncing->drops->until);
}

static void add_counts(ifit_page *page, const ifit_bouncing *bouncing, ifit_arena *arena) {
  const char *headings[IFIT_MOST_SWEEPS + 2];
  size_t columns = 0;
  for (const ifit_sweep *s = bouncing->grid.sweeps; columns < bouncing->grid.sweep_count; s++)
    headings[columns++] =
        *s->unit ? ifit_arena_printf(arena, "%s (%s)", s->name, s->unit) : s->name;
  headings[columns++] = "bounces";
  headings[columns++] = "at rest from (s)";
  if (arena->failed)
    return;
  ifit_page_section(page, "Bounces");
  ifit_page_table(page, headings, columns, "r");
  for (size_t nth = 0; nth < ifit_shown_count(bouncing->grid.run_count, MOST_TABLE_ROWS); nth++) {
    const size_t run = ifit_shown_index(nth, bouncing->grid.run_count, MOST_TABLE_ROWS);
    for (size_t i = 0; i < bouncing->grid.sweep_count; i++)
      ifit_page_number_cell(page, ifit_swept_value(&bouncing->grid.sweeps[i], run), 6);
    ifit_page_cell(page, "%zu", ifit_drop_bounces(&bouncing->drops[run]));
    ifit_page_number_cell(page, ifit_rest_time(&bouncing->drops[run]), 6);
  }
  ifit_page_note(
      page, "A bounce is a contact that the body leaves. A dash means that it was not yet at rest "
            "when the run ended. Every run is in bounces.csv, and every contact in contacts.csv.");
  for (size_t i = 0; i < bouncing->grid.sweep_count; i++)
    ifit_draw_bounce_counts(page, bouncing, &bouncing->grid.sweeps[i], arena);
}

static void fill(ifit_page *page, const ifit_bouncing *bouncing, const ifit_trajectory *even,
                 const ifit_trajectory *drawn, ifit_arena *arena) {
  const ifit_motion_result *common = &bouncing->common;
  ifit_write_trajectories_csv(ifit_motion_table(page, common, "trajectory.csv"), bouncing, even);
  ifit_write_contacts_csv(ifit_motion_table(page, common, "contacts.csv"), bouncing);
  ifit_write_bounce_counts_csv(ifit_motion_table(page, common, "bounces.csv"), bouncing);
  add_setting(page, bouncing);
  add_counts(page, bouncing, arena);
  ifit_page_section(page, "Motion");
  if (bouncing->grid.run_count > IFIT_DRAWN_DROPS)
    ifit_page_paragraph(page, "The figures from here on show %d of the %zu runs.", IFIT_DRAWN_DROPS,
                        bouncing->grid.run_count);
  ifit_draw_motion(page, bouncing, drawn, arena);
  ifit_page_section(page, "Collisions");
  ifit_draw_collisions(page, bouncing, arena);
}

bool ifit_report_bounces(const ifit_bouncing *bouncing, const ifit_trajectory *even,
                         const ifit_trajectory *drawn, const char *folder, ifit_error *error) {
  ifit_page *page = ifit_motion_page(&bouncing->common, "A body dropped on a fixed surface", error);
  if (!page)
    return false;
  ifit_arena arena = {0};
  fill(page, bouncing, even, drawn, &arena);
  const bool written = arena.failed ? ifit_no_memory(error)
                                    : ifit_motion_publish(page, &bouncing->common, folder, error);
  ifit_page_free(page);
  ifit_arena_free(&arena);
  return written;
}
