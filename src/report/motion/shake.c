/* The report of `shake`. */
#include "report/motion/shake_figures.h"

#include <string.h>

enum { MOST_TABLE_ROWS = 24 };

/* Of each regime that there is, the run nearest to a typical control parameter. */
static ifit_featured choose_featured(const ifit_shaking *shaking) {
  static const double typical[IFIT_FEATURED_RUNS] = {15, 5.3, 2.8};
  ifit_featured featured = {0};
  for (size_t i = 0; i < IFIT_FEATURED_RUNS; i++) {
    const char *regime = ifit_shake_regime(&(ifit_shake_run){.control = typical[i]});
    const ifit_shake_run *best = NULL;
    for (const ifit_shake_run *run = shaking->runs; run < shaking->runs + shaking->count; run++)
      if (strcmp(ifit_shake_regime(run), regime) == 0 &&
          (!best || fabs(log(run->control / typical[i])) < fabs(log(best->control / typical[i]))))
        best = run;
    if (best)
      featured.runs[featured.count++] = best;
  }
  return featured;
}

static void add_mean_cell(ifit_page *page, double mean, double error) {
  if (isnan(error))
    ifit_page_number_cell(page, mean, 3);
  else
    ifit_page_cell(page, "%.3f\u00a0±\u00a0%.3f", mean, error);
}

static void add_table(ifit_page *page, const ifit_shaking *shaking) {
  static const char *const headings[] = {"cor",     "tau_corr", "lambda",   "control",    "regime",
                                         "flights", "V / V_WB", "T / T_WB", "share lower"};
  ifit_page_section(page, "Runs");
  ifit_page_table(page, headings, IFIT_COUNT(headings), "r");
  for (size_t nth = 0; nth < ifit_shown_count(shaking->count, MOST_TABLE_ROWS); nth++) {
    const ifit_shake_run *run =
        &shaking->runs[ifit_shown_index(nth, shaking->count, MOST_TABLE_ROWS)];
    if (shaking->law)
      ifit_page_cell(page, "%s", shaking->law);
    else
      ifit_page_number_cell(page, run->cor, 6);
    ifit_page_number_cell(page, run->tau_corr, 4);
    ifit_page_number_cell(page, run->lambda, 4);
    ifit_page_number_cell(page, run->control, 4);
    ifit_page_cell(page, "%s", ifit_shake_regime(run));
    ifit_page_cell(page, "%.0f", run->flights);
    add_mean_cell(page, ifit_shake_value(run, "speed_over_v_wb"),
                  ifit_shake_value(run, "speed_over_v_wb_se"));
    add_mean_cell(page, ifit_shake_value(run, "flight_over_t_wb"),
                  ifit_shake_value(run, "flight_over_t_wb_se"));
    add_mean_cell(page, ifit_shake_value(run, "share_lower"),
                  ifit_shake_value(run, "share_lower_se"));
  }
  ifit_page_note(page,
                 "Means leave out the first tenth of the flights. Their standard errors allow for "
                 "correlation between flights. %s in runs.csv and shake.json.",
                 shaking->count > MOST_TABLE_ROWS ? "These are only some of the runs; all are"
                                                  : "More is");
}

static void add_details(ifit_page *page, const ifit_shake_run *run, ifit_arena *arena) {
  const char *name = ifit_shake_name(run, arena);
  ifit_page_section(page, "Regime %s", ifit_shake_regime(run));
  ifit_page_fact(page, "Run", "%s, control parameter %.4g", name ? name : "", run->control);
  ifit_page_fact(page, "Bandwidth α", "%.4f in theory, %.4f as generated",
                 ifit_shake_value(run, "alpha"), run->alpha_measured);
  ifit_page_fact(page, "Memoryless mean speed", "%.4g times the plate's rms speed",
                 run->reference.mean);
  ifit_page_fact(page, "Take-offs from sticking", "%.0f in %.0f flights",
                 (double)run->ball.take_offs, run->flights);
  if (run->frequency > 0)
    ifit_page_fact(page, "Plate, rms", "%.4g m, %.4g m/s, %.4g m/s²", run->rms_height,
                   ifit_shake_value(run, "rms_speed"), ifit_shake_value(run, "rms_acceleration"));
  if (run->frequency > 0 && run->flights > 0)
    ifit_page_fact(page, "Mean flight", "starts at %.4g m/s and lasts %.4g s",
                   ifit_shake_value(run, "mean_speed"), ifit_shake_value(run, "mean_flight"));
  ifit_draw_stretch(page, run, arena);
  ifit_draw_density(page, run, arena);
}

static bool fill(ifit_page *page, const ifit_shaking *shaking, ifit_arena *arena,
                 ifit_error *error) {
  ifit_write_shakes(ifit_motion_table(page, &shaking->common, "runs.csv"), shaking, IFIT_CSV);
  ifit_write_shakes(ifit_page_file(page, "shake.json"), shaking, IFIT_JSON);
  if (shaking->count == 0)
    return true;
  const ifit_featured featured = choose_featured(shaking);
  add_table(page, shaking);
  ifit_page_section(page, "Master curves");
  if (!ifit_draw_master_curves(page, shaking, &featured, arena, error))
    return false;
  for (size_t i = 0; i < featured.count; i++)
    add_details(page, featured.runs[i], arena);
  ifit_page_section(page, "The plate");
  ifit_draw_spectra(page, shaking, arena);
  return !arena->failed || ifit_no_memory(error);
}

bool ifit_shaking_write(const ifit_shaking *shaking, const char *folder, ifit_error *error) {
  ifit_arena arena = {0};
  ifit_page *page =
      ifit_motion_page(&shaking->common, "A ball on a randomly vibrating plate", folder, error);
  const bool written = page && fill(page, shaking, &arena, error) &&
                       ifit_motion_publish(page, &shaking->common, folder, error);
  ifit_page_free(page);
  ifit_arena_free(&arena);
  return written;
}
