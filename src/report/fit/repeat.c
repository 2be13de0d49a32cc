#include "report/fit/repeat.h"

#include "core/standard_input.h"
#include "io/repeat_command.h"

#include <string.h>

static void add_checksums(const ifit_report_writer *w) {
  ifit_text sums = {0};
  for (size_t i = 0; i < w->fit->experiment_count; i++) {
    const ifit_experiment_result *experiment = &w->fit->experiments[i];
    const char *digest = experiment->sha256 && *experiment->sha256 ? experiment->sha256
                                                                   : "(not read from a plain file)";
    const char *line = ifit_phrase(w->arena, "%s  %s\n", digest, experiment->file);
    if (!strstr(ifit_text_view(&sums), line))
      ifit_text_add(&sums, line);
  }
  ifit_page_paragraph(w->page, "The data had these SHA-256 sums:");
  ifit_begin_long_list(w, "The sums");
  ifit_page_code(w->page, ifit_keep(w->arena, &sums));
  ifit_end_long_list(w);
}

static bool reads_standard_input(const ifit_fit_result *fit) {
  for (size_t i = 0; i < fit->experiment_count; i++)
    if (ifit_is_standard_input(fit->experiments[i].file))
      return true;
  return false;
}

void ifit_add_repeat(const ifit_report_writer *w) {
  const ifit_comparison_result *comparison = w->result->comparison;
  ifit_repeat_command repeat;
  if (!ifit_spell_repeat_command(w->result, &repeat, w->arena))
    return;
  ifit_page_section(w->page, "How to repeat it");
  ifit_page_paragraph(w->page, "%s",
                      w->fit->paths.count == w->fit->experiment_count
                          ? "Run this in the folder where the fit was run:"
                          : "Run this in the folder from which the data's names count, which is "
                            "that of the study file if there was one. Columns that a program gave "
                            "must first be saved under these names:");
  ifit_begin_long_list(w, "The command");
  ifit_page_code(w->page, repeat.command);
  ifit_end_long_list(w);
  if (reads_standard_input(w->fit))
    ifit_page_note(w->page, "The name “-” is standard input, so the command needs the same input: "
                            "pipe the data into it again, or add “< FILE”.");
  if (!w->law)
    ifit_page_note(w->page, "The command does not know this law: give the same settings to the "
                            "program that defines it.");
  ifit_page_fact(w->page, "version", "impactfit %s, result format %d",
                 comparison ? comparison->release : w->fit->release, repeat.format_version);
  ifit_page_fact(w->page, "seed", "%zu", w->fit->seed);
  ifit_page_fact(w->page, "solver", "%s", ifit_solver_names[w->fit->search.solver]);
  ifit_page_fact(w->page, "loss", "%s", ifit_loss_names[w->fit->search.loss]);
  for (size_t i = 0; i < repeat.setting_count; i++)
    ifit_page_fact(w->page, repeat.settings[i].key, "%s", repeat.settings[i].value);
  add_checksums(w);
  ifit_page_note(w->page, "On one machine, one version and seed give the same numbers. “impactfit "
                          "report result.json” makes this report again from the result alone.");
}
