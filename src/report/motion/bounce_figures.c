#include "report/motion/bounce_figures.h"

#include "report/motion/common.h"

#include <math.h>

enum { MOST_COUNT_CURVES = 8 };

static const char *run_label(const ifit_bouncing *bouncing, size_t run, const ifit_sweep *except,
                             ifit_arena *arena) {
  ifit_text name = {0};
  ifit_name_run(&name, &bouncing->grid, run, except);
  return name.length > 0 ? ifit_keep_text(arena, &name) : NULL;
}

void ifit_draw_motion(ifit_page *page, const ifit_bouncing *bouncing, const ifit_trajectory *drawn,
                      ifit_arena *arena) {
  const size_t shown = ifit_shown_count(bouncing->grid.run_count, IFIT_DRAWN_DROPS);
  ifit_series *heights = IFIT_NEW(arena, ifit_series, shown + 1);
  ifit_series *phases = IFIT_NEW(arena, ifit_series, shown + 1);
  if (arena->failed)
    return;
  static const double surface = 0;
  heights[0] = (ifit_series){IFIT_LEVEL, .style = IFIT_GREY, .count = 1, .y = &surface};
  phases[0] = (ifit_series){IFIT_UPRIGHT, .style = IFIT_GREY, .count = 1, .x = &surface};
  bool cut = false;
  for (size_t nth = 0; nth < shown; nth++) {
    const ifit_trajectory *t = &drawn[nth];
    cut |= bouncing->drops[t->run].count > IFIT_DRAWN_CONTACTS;
    ifit_series line = {IFIT_LINE,    run_label(bouncing, t->run, NULL, arena),
                        (int)nth + 1, .count = t->count,
                        .x = t->time, .y = t->position};
    heights[nth + 1] = line;
    line.x = t->position;
    line.y = t->velocity;
    line.arrows = true;
    phases[nth + 1] = line;
  }
  const char *limit =
      cut ? ifit_arena_printf(arena, " Only the first %d contacts are drawn.", IFIT_DRAWN_CONTACTS)
          : "";
  const char *caption = ifit_arena_printf(arena,
                                          "Position against time. Below 0 the contact is "
                                          "compressed, and a line ends once rest is certain.%s",
                                          limit ? limit : "");
  if (arena->failed)
    return;
  ifit_page_figure(page,
                   &(ifit_figure){"position", caption, IFIT_FULL_WIDTH, .x = {"time", "s"},
                                  .y = {{"position", "m"}}, .series = heights, .count = shown + 1});
  ifit_page_figure(
      page, &(ifit_figure){"phase", "The phase portrait. Arrows show the direction of the motion.",
                           IFIT_FULL_WIDTH, .x = {"position", "m"},
                           .y = {{"velocity", "m/s", .height = 1.3}}, .series = phases,
                           .count = shown + 1});
}

void ifit_draw_collisions(ifit_page *page, const ifit_bouncing *bouncing, ifit_arena *arena) {
  const size_t shown = ifit_shown_count(bouncing->grid.run_count, IFIT_DRAWN_DROPS);
  ifit_series *starts = IFIT_NEW(arena, ifit_series, shown);
  ifit_series *durations = IFIT_NEW(arena, ifit_series, shown);
  for (size_t nth = 0; nth < shown; nth++) {
    const size_t run = ifit_shown_index(nth, bouncing->grid.run_count, IFIT_DRAWN_DROPS);
    const ifit_drop *drop = &bouncing->drops[run];
    double *number = IFIT_NEW(arena, double, 3 * drop->count);
    if (arena->failed)
      return;
    double *start = number + drop->count, *duration = start + drop->count;
    for (size_t i = 0; i < drop->count; i++) {
      number[i] = (double)(i + 1);
      start[i] = drop->touches[i].touch_down;
      duration[i] = ifit_touch_bounces(&drop->touches[i]) ? drop->touches[i].duration : NAN;
    }
    starts[nth] = durations[nth] =
        (ifit_series){drop->count > IFIT_DRAWN_CONTACTS ? IFIT_LINE : IFIT_JOINED_POINTS,
                      run_label(bouncing, run, NULL, arena),
                      (int)nth + 1,
                      .count = drop->count,
                      .x = number,
                      .y = start};
    durations[nth].y = duration;
  }
  const ifit_axis numbers = {"collision number", .whole = true};
  ifit_page_figure(page, &(ifit_figure){"collision-time", "When each collision begins.",
                                        .x = numbers, .y = {{"collision time", "s"}},
                                        .series = starts, .count = shown});
  ifit_page_figure(page,
                   &(ifit_figure){"duration",
                                  "How long each collision lasts, of those that the body leaves.",
                                  .x = numbers, .y = {{"duration", "s", .with_zero = true}},
                                  .series = durations, .count = shown});
}

void ifit_draw_bounce_counts(ifit_page *page, const ifit_bouncing *bouncing,
                             const ifit_sweep *sweep, ifit_arena *arena) {
  const size_t length = sweep->values.count, curves = bouncing->grid.run_count / length;
  const size_t shown = ifit_shown_count(curves, MOST_COUNT_CURVES);
  ifit_series *series = IFIT_NEW(arena, ifit_series, shown);
  for (size_t nth = 0; nth < shown; nth++) {
    const size_t curve = ifit_shown_index(nth, curves, MOST_COUNT_CURVES);
    const size_t first = curve / sweep->stride * sweep->stride * length + curve % sweep->stride;
    double *value = IFIT_NEW(arena, double, length), *bounces = IFIT_NEW(arena, double, length);
    if (arena->failed)
      return;
    for (size_t i = 0; i < length; i++) {
      value[i] = sweep->values.values[i];
      bounces[i] = (double)ifit_drop_bounces(&bouncing->drops[first + i * sweep->stride]);
    }
    ifit_order_points(length, value, bounces, NULL, arena);
    series[nth] = (ifit_series){IFIT_JOINED_POINTS, run_label(bouncing, first, sweep, arena),
                                (int)nth + 1,       .count = length,
                                .x = value,         .y = bounces};
  }
  const char *caption = ifit_arena_printf(arena, "The number of bounces against %s%s.", sweep->name,
                                          shown < curves ? ", for some of the other values" : "");
  if (caption)
    ifit_page_figure(page,
                     &(ifit_figure){"bounces", caption,
                                    .x = {sweep->name, sweep->unit, .symbolic = sweep->of_law},
                                    .y = {{"bounces", .with_zero = true, .whole = true}},
                                    .series = series, .count = shown});
}
