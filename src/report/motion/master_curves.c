#include "report/motion/master_curves.h"

#include "report/motion/common.h"
#include "report/motion/shake_figures.h"

enum { MOST_CURVES = 12 };

typedef struct {
  const ifit_shake_run *runs;
  size_t count;
  const char *label;
  ifit_mark mark;
  int style;
} curve;

static ifit_sample_mean speed_of(const ifit_shake_run *run) {
  return ifit_summarise_shake(run).speed_over_v_wb;
}

static ifit_sample_mean flight_of(const ifit_shake_run *run) {
  return ifit_summarise_shake(run).flight_over_t_wb;
}

static ifit_sample_mean share_lower_of(const ifit_shake_run *run) {
  return ifit_summarise_shake(run).share_lower;
}

typedef struct {
  const char *name;
  ifit_sample_mean (*of)(const ifit_shake_run *run);
  const char *axis, *caption;
  double memoryless;
} quantity;

static const quantity quantities[] = {
    {"master-speed", speed_of, "mean V / V_WB",
     "The mean take-off speed, over that of memoryless bounces.", 1},
    {"master-flight", flight_of, "mean T / T_WB",
     "The mean flight time, over that of memoryless bounces.", 1},
    {"master-lower", share_lower_of, "share lower",
     "The share of flights that start lower than the one before.", 0.5},
};

static ifit_series series_of(const curve *c, const quantity *q, ifit_arena *arena) {
  double *control = IFIT_NEW(arena, double, 3 * c->count);
  if (!control)
    return (ifit_series){0};
  double *value = control + c->count, *error = value + c->count;
  for (size_t i = 0; i < c->count; i++) {
    const ifit_shake_run *run = &c->runs[i];
    /* A handful of flights on a curve would only stretch its axes. */
    const bool shown =
        c->mark == IFIT_POINTS || run->ending == IFIT_SHAKE_ALL_FLOWN || !run->statistics.too_short;
    const ifit_sample_mean mean = q->of(run);
    control[i] = run->control;
    value[i] = shown ? mean.value : NAN;
    error[i] = mean.error;
  }
  ifit_order_points(c->count, control, value, error, arena);
  return (ifit_series){c->mark,
                       c->label,
                       c->style,
                       .count = c->count,
                       .x = control,
                       .y = value,
                       .spread = c->mark == IFIT_LINE ? NULL : error};
}

static void draw(ifit_page *page, const quantity *q, const curve *curves, size_t count,
                 ifit_arena *arena) {
  static const double borders[] = {IFIT_CHATTER_BELOW, IFIT_MEMORYLESS_ABOVE};
  ifit_series *series = IFIT_NEW(arena, ifit_series, 2 + count);
  if (!series)
    return;
  series[0] = (ifit_series){IFIT_UPRIGHT, .style = IFIT_GREY, .count = IFIT_COUNT(borders),
                            .x = borders, .dash = IFIT_DOTTED};
  series[1] = (ifit_series){IFIT_LEVEL, "memoryless", IFIT_GREY, .count = 1, .y = &q->memoryless};
  for (size_t i = 0; i < count; i++)
    series[2 + i] = series_of(&curves[i], q, arena);
  if (!arena->failed)
    ifit_page_figure(
        page,
        &(ifit_figure){q->name, q->caption,
                       count > IFIT_FEATURED_RUNS + 1 ? IFIT_FULL_WIDTH : IFIT_THIRD_WIDTH,
                       .x = {"Lambda V_WB / alpha", .scale = IFIT_LOG_AXIS, .symbolic = true},
                       .y = {{q->axis, .symbolic = true}}, .series = series, .count = 2 + count});
}

static size_t own_curves(const ifit_shaking *shaking, curve *curves, ifit_arena *arena) {
  const size_t length = shaking->curve_length, all = (shaking->count + length - 1) / length;
  const size_t count = ifit_shown_count(all, MOST_CURVES);
  for (size_t nth = 0; nth < count; nth++) {
    const size_t first = length * ifit_shown_index(nth, all, MOST_CURVES);
    curves[nth] =
        (curve){&shaking->runs[first], ifit_shown_count(shaking->count - first, length),
                ifit_shake_name(&shaking->runs[first], arena), IFIT_JOINED_POINTS, (int)nth + 1};
  }
  return count;
}

/* Runs that do not make curves of their own are drawn as points, on those of the featured runs. */
static size_t background_curves(const ifit_shaking *shaking,
                                const ifit_shake_illustrations *illustrations, curve *curves,
                                ifit_arena *arena) {
  size_t count = 0;
  for (size_t i = 0; i < illustrations->featured_count; i++) {
    const ifit_shake_run *runs = illustrations->featured[i].curve;
    if (runs)
      curves[count++] =
          (curve){runs, IFIT_CURVE_POINTS, ifit_shake_name(runs, arena), IFIT_LINE, (int)i + 1};
  }
  curves[count] = (curve){shaking->runs, shaking->count,
                          shaking->count > 1 ? "these runs" : "this run", IFIT_POINTS, IFIT_INK};
  return count + 1;
}

void ifit_draw_master_curves(ifit_page *page, const ifit_shaking *shaking,
                             const ifit_shake_illustrations *illustrations, ifit_arena *arena) {
  curve curves[MOST_CURVES];
  const size_t count = illustrations->own_curves
                           ? own_curves(shaking, curves, arena)
                           : background_curves(shaking, illustrations, curves, arena);
  ifit_page_paragraph(
      page,
      "The dotted lines part the regimes: III (chatter and sticking) below a control "
      "parameter of %d, II up to %d, and I (memoryless) above. Bars are one standard error.",
      IFIT_CHATTER_BELOW, IFIT_MEMORYLESS_ABOVE);
  if (!illustrations->own_curves)
    ifit_page_note(
        page,
        "The lines come from further runs of %d flights each, with the same ball and plate "
        "under other gravities.",
        IFIT_CURVE_FLIGHTS);
  else if (shaking->count > count * shaking->curve_length)
    ifit_page_note(page, "Only %zu of the curves are drawn.", count);
  for (size_t i = 0; i < IFIT_COUNT(quantities); i++)
    draw(page, &quantities[i], curves, count, arena);
}
