#include "export/export.h"

#include "export/mapping.h"
#include "export/preamble.h"

/* The text in the arena, or NULL. */
static const char *write_text(const ifit_writing *writing, const ifit_target *target,
                              ifit_error *error) {
  ifit_write_preamble(writing, target);
  if (!target->write(writing, error))
    return NULL;
  const char *text = ifit_arena_printf(writing->arena, "%s", ifit_text_view(writing->text));
  if (!writing->text->failed && !writing->arena->failed)
    return text;
  (void)ifit_fail(error, "out of memory, or a number is beyond double precision");
  return NULL;
}

bool ifit_export_subject(const ifit_subject *subject, const ifit_target *target,
                         ifit_exported_law *exported, ifit_arena *arena, ifit_error *error) {
  ifit_mapping mapping;
  if (!ifit_map(subject, target, &mapping, error))
    return false;
  ifit_template_values *settings = IFIT_NEW(arena, ifit_template_values, 1);
  if (!settings)
    return ifit_no_memory(error);
  settings->arena = arena;
  ifit_text draft = {0};
  const char *text =
      write_text(&(ifit_writing){subject, &mapping, &draft, settings, arena}, target, error);
  ifit_text_free(&draft);
  if (!text)
    return false;
  const ifit_misses *misses = &mapping.misses;
  *exported = (ifit_exported_law){
      .target = target->name,
      .model = subject->contact.law->name,
      .mass = subject->contact.mass,
      .radius = ifit_effective_radius(subject),
      .speeds = subject->speeds,
      .exact = mapping.exact,
      .native = mapping.native ? mapping.native->name : NULL,
      .law = mapping.law,
      .setting_count = settings->count,
      .settings = settings->items,
      .time_step = mapping.time_step,
      .errors = {mapping.checked, misses->cor, misses->duration, misses->peak_force},
      .speed = subject->speed,
      .ours = mapping.ours,
      .expected = mapping.exact ? mapping.ours : mapping.theirs,
      .warnings = *subject->warnings,
      .text = text};
  return true;
}
