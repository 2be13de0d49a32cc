/* How to get the result again. */
#include "io/json.h"
#include "report/fit/chapter.h"

#include <string.h>

static void add_settings(ifit_chapter *c, json_t *settings) {
  const char *key = NULL, *name = NULL;
  json_t *value = NULL, *entry = NULL;
  json_object_foreach(settings, key, value) {
    ifit_text text = {0};
    ifit_text_add(&text, json_is_string(value) ? json_string_value(value) : "");
    for (size_t i = 0; i < json_array_size(value); i++)
      ifit_text_join(&text, ", ", json_string_value(json_array_get(value, i)));
    json_object_foreach(value, name, entry)
        ifit_text_join(&text, ", ", ifit_phrase(c, "%s = %s", name, json_string_value(entry)));
    const char *shown = ifit_keep(c, &text);
    if (!strstr(" title seed solver loss ", ifit_phrase(c, " %s ", key)))
      ifit_page_fact(c->page, key, "%s", shown);
  }
}

static void add_files(ifit_chapter *c, const json_t *experiments) {
  ifit_text sums = {0};
  for (size_t i = 0; i < json_array_size(experiments); i++) {
    const json_t *experiment = json_array_get(experiments, i);
    const char *digest = ifit_json_text(experiment, "sha256");
    const char *line = ifit_phrase(c, "%s  %s\n", *digest ? digest : "(not read from a plain file)",
                                   ifit_json_text(experiment, "file"));
    if (!strstr(ifit_text_view(&sums), line))
      ifit_text_add(&sums, line);
  }
  ifit_page_paragraph(c->page, "The data had these SHA-256 sums:");
  ifit_page_code(c->page, ifit_keep(c, &sums));
}

void ifit_add_repeat(ifit_chapter *c, json_t *result) {
  const json_t *solver = json_object_get(c->fit, "solver");
  json_t *settings = ifit_settings_of(result);
  ifit_text command = {0};
  ifit_write_command(&command, result, settings);
  ifit_page_section(c->page, "How to repeat it");
  ifit_page_paragraph(c->page, "Run this in the folder from which these paths count, which is that "
                               "of the study file if there was one:");
  ifit_page_code(c->page, ifit_keep(c, &command));
  if (!ifit_law_find(ifit_json_text(c->fit, "model")))
    ifit_page_note(c->page, "The command does not know this law: give the same settings to the "
                            "program that defines it.");
  ifit_page_fact(c->page, "version", "impactfit %s, result format %.0f",
                 ifit_json_text(result, "impactfit"), ifit_number_at(result, "version"));
  ifit_page_fact(c->page, "seed", "%.0f", ifit_number_at(c->fit, "seed"));
  ifit_page_fact(c->page, "solver", "%s", ifit_json_text(solver, "name"));
  ifit_page_fact(c->page, "loss", "%s", ifit_json_text(solver, "loss"));
  add_settings(c, settings);
  add_files(c, json_object_get(c->fit, "experiments"));
  ifit_page_note(c->page, "On one machine, one version and seed give the same numbers. “impactfit "
                          "report result.json” makes this report again from the result alone.");
  c->arena.failed |= !settings;
  json_decref(settings);
}
