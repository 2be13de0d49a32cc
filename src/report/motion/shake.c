#include "report/motion/shake.h"

#include "io/motion/shake_tables.h"
#include "report/motion/common.h"
#include "report/motion/master_curves.h"
#include "report/motion/shake_figures.h"

enum { MOST_TABLE_ROWS = 24 };

static void add_mean_cell(ifit_page *page, ifit_sample_mean mean) {
  if (isnan(mean.error))
    ifit_page_number_cell(page, mean.value, 3);
  else
    ifit_page_cell(page, "%.3f\u00a0±\u00a0%.3f", mean.value, mean.error);
}

static void add_table(ifit_page *page, const ifit_shaking *shaking) {
  static const char *const headings[] = {"cor",     "tau_corr", "lambda",   "control",    "regime",
                                         "flights", "V / V_WB", "T / T_WB", "share lower"};
  ifit_page_section(page, "Runs");
  ifit_page_table(page, headings, IFIT_COUNT(headings), "r");
  for (size_t nth = 0; nth < ifit_shown_count(shaking->count, MOST_TABLE_ROWS); nth++) {
    const ifit_shake_run *run =
        &shaking->runs[ifit_shown_index(nth, shaking->count, MOST_TABLE_ROWS)];
    const ifit_shake_summary summary = ifit_summarise_shake(run);
    if (shaking->law)
      ifit_page_cell(page, "%s", shaking->law);
    else
      ifit_page_number_cell(page, run->cor, 6);
    ifit_page_number_cell(page, run->tau_corr, 4);
    ifit_page_number_cell(page, run->lambda, 4);
    ifit_page_number_cell(page, run->control, 4);
    ifit_page_cell(page, "%s", summary.regime);
    ifit_page_cell(page, "%.0f", run->flights);
    add_mean_cell(page, summary.speed_over_v_wb);
    add_mean_cell(page, summary.flight_over_t_wb);
    add_mean_cell(page, summary.share_lower);
  }
  ifit_page_note(page,
                 "The ball sticks by the %s rule: when its speed%s after an impact is less than "
                 "gravity gives in five steps.",
                 ifit_sticking_names[shaking->runs->sticking],
                 shaking->runs->sticking == IFIT_STICKS_RELATIVE ? " relative to the plate" : "");
  ifit_page_note(page,
                 "Means leave out the first tenth of the flights. Their standard errors allow for "
                 "correlation between flights. %s in runs.csv and shake.json.",
                 shaking->count > MOST_TABLE_ROWS ? "These are only some of the runs; all are"
                                                  : "More is");
}

static void add_details(ifit_page *page, const ifit_featured_run *featured, ifit_arena *arena) {
  const ifit_shake_run *run = featured->run;
  const ifit_shake_summary summary = ifit_summarise_shake(run);
  const char *name = ifit_shake_name(run, arena);
  ifit_page_section(page, "Regime %s", summary.regime);
  ifit_page_fact(page, "Run", "%s, control parameter %.4g", name ? name : "", run->control);
  ifit_page_fact(page, "Bandwidth α", "%.4f in theory, %.4f as generated", summary.alpha,
                 run->alpha_measured);
  ifit_page_fact(page, "Memoryless mean speed", "%.4g times the plate's rms speed",
                 run->reference.mean);
  ifit_page_fact(page, "Take-offs from sticking", "%.0f in %.0f flights",
                 (double)run->ball.take_offs, run->flights);
  if (run->frequency > 0)
    ifit_page_fact(page, "Plate, rms", "%.4g m, %.4g m/s, %.4g m/s²", run->rms_height,
                   summary.rms_speed, summary.rms_acceleration);
  if (run->frequency > 0 && run->flights > 0)
    ifit_page_fact(page, "Mean flight", "starts at %.4g m/s and lasts %.4g s",
                   summary.mean_speed.value, summary.mean_flight.value);
  ifit_draw_stretch(page, featured);
  ifit_draw_density(page, run, arena);
}

static void fill(ifit_page *page, const ifit_shaking *shaking,
                 const ifit_shake_illustrations *illustrations, ifit_arena *arena) {
  ifit_write_shake_csv(ifit_motion_table(page, &shaking->common, "runs.csv"), shaking);
  ifit_write_shake_json(ifit_page_file(page, "shake.json"), shaking);
  if (shaking->count == 0)
    return;
  add_table(page, shaking);
  ifit_page_section(page, "Master curves");
  ifit_draw_master_curves(page, shaking, illustrations, arena);
  for (size_t i = 0; i < illustrations->featured_count; i++)
    add_details(page, &illustrations->featured[i], arena);
  ifit_page_section(page, "The plate");
  ifit_draw_spectra(page, illustrations->plates, illustrations->plate_count, arena);
}

bool ifit_report_shakes(const ifit_shaking *shaking, const ifit_shake_illustrations *illustrations,
                        const char *folder, ifit_error *error) {
  ifit_page *page =
      ifit_motion_page(&shaking->common, "A ball on a randomly vibrating plate", error);
  if (!page)
    return false;
  ifit_arena arena = {0};
  fill(page, shaking, illustrations, &arena);
  const bool written = arena.failed ? ifit_no_memory(error)
                                    : ifit_motion_publish(page, &shaking->common, folder, error);
  ifit_page_free(page);
  ifit_arena_free(&arena);
  return written;
}
