/* The report of `bounce`. */
#include "report/motion/bounce_figures.h"

#include <math.h>

enum { MOST_TABLE_ROWS = 30 };

static double parameter_of(const ifit_drop *drop, int slot) {
  return ifit_contact_value(&drop->contact, slot, IFIT_PHYSICAL);
}

/* One value, or the range that a sweep gives it. Rounding alone does not make a range. */
static void add_fact(ifit_page *page, const char *name, ifit_range range, const char *unit) {
  if (range.high - range.low > 1e-9 * fabs(range.high))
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
                     *last = &bouncing->drops[bouncing->count - 1].contact;
  const char *from = bouncing->common.from;
  ifit_page_fact(page, "Law", "%s%s%s", first->law->name, from ? ", from " : "", from ? from : "");
  bool same_exponents = true;
  for (int slot = 0; slot < first->law->parameter_count; slot++)
    same_exponents &= first->law->parameters[slot].nature != IFIT_EXPONENT ||
                      first->base[slot] == last->base[slot];
  for (int slot = 0; slot < first->law->parameter_count; slot++) {
    ifit_range range = {0};
    for (size_t run = 0; run < bouncing->count; run++)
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
  for (size_t run = 0; run < bouncing->count; run++) {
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
  for (const ifit_sweep *s = bouncing->sweeps; columns < bouncing->sweep_count; s++)
    headings[columns++] =
        *s->unit ? ifit_arena_printf(arena, "%s (%s)", s->name, s->unit) : s->name;
  headings[columns++] = "bounces";
  headings[columns++] = "at rest from (s)";
  if (arena->failed)
    return;
  ifit_page_section(page, "Bounces");
  ifit_page_table(page, headings, columns, "r");
  for (size_t nth = 0; nth < ifit_shown_count(bouncing->count, MOST_TABLE_ROWS); nth++) {
    const size_t run = ifit_shown_index(nth, bouncing->count, MOST_TABLE_ROWS);
    for (size_t i = 0; i < bouncing->sweep_count; i++)
      ifit_page_number_cell(page, ifit_swept_value(&bouncing->sweeps[i], run), 6);
    ifit_page_cell(page, "%zu", ifit_drop_bounces(&bouncing->drops[run]));
    ifit_page_number_cell(page, ifit_bouncing_value(bouncing, run, "rest_time"), 6);
  }
  ifit_page_note(
      page, "A bounce is a contact that the body leaves. A dash means that it was not yet at rest "
            "when the run ended. Every run is in bounces.csv, and every contact in contacts.csv.");
  for (size_t i = 0; i < bouncing->sweep_count; i++)
    ifit_draw_bounce_counts(page, bouncing, &bouncing->sweeps[i], arena);
}

static bool fill(ifit_page *page, const ifit_bouncing *bouncing, ifit_arena *arena,
                 ifit_error *error) {
  const ifit_prediction *common = &bouncing->common;
  if (!ifit_write_trajectories(ifit_motion_table(page, common, "trajectory.csv"), bouncing, error))
    return false;
  ifit_write_contacts(ifit_motion_table(page, common, "contacts.csv"), bouncing);
  ifit_write_bounce_counts(ifit_motion_table(page, common, "bounces.csv"), bouncing);
  add_setting(page, bouncing);
  add_counts(page, bouncing, arena);
  ifit_page_section(page, "Motion");
  if (bouncing->count > IFIT_DRAWN_DROPS)
    ifit_page_paragraph(page, "The figures from here on show %d of the %zu runs.", IFIT_DRAWN_DROPS,
                        bouncing->count);
  ifit_draw_motion(page, bouncing, arena);
  ifit_page_section(page, "Collisions");
  ifit_draw_collisions(page, bouncing, arena);
  return !arena->failed || ifit_no_memory(error);
}

bool ifit_bouncing_write(const ifit_bouncing *bouncing, const char *folder, ifit_error *error) {
  ifit_arena arena = {0};
  ifit_page *page =
      ifit_motion_page(&bouncing->common, "A body dropped on a fixed surface", folder, error);
  const bool written = page && fill(page, bouncing, &arena, error) &&
                       ifit_motion_publish(page, &bouncing->common, folder, error);
  ifit_page_free(page);
  ifit_arena_free(&arena);
  return written;
}
