#include "export/export.h"

#include "export/counterpart.h"
#include "export/mapping.h"
#include "export/preamble.h"

#include <string.h>

static bool keep_text(const ifit_writing *writing, const ifit_text *file,
                      ifit_exported_law *exported, ifit_error *error) {
  exported->text = ifit_arena_printf(writing->arena, "%s", ifit_text_view(writing->text));
  char *bytes = IFIT_NEW(writing->arena, char, file->length + 1);
  if (writing->text->failed || file->failed || !bytes || writing->arena->failed)
    return ifit_fail(error, "out of memory, or a number is beyond double precision");
  exported->bytes = memcpy(bytes, ifit_text_view(file), file->length);
  exported->byte_count = file->length;
  return true;
}

/* Gives `exported` its text and its bytes. */
static bool write_file(ifit_writing writing, const ifit_target *target, ifit_exported_law *exported,
                       ifit_error *error) {
  ifit_text text = {0}, packed = {0};
  writing.text = &text;
  ifit_write_preamble(&writing, target);
  const bool done = target->write(&writing, error) &&
                    (!target->pack || target->pack(&writing, &packed, error)) &&
                    keep_text(&writing, target->pack ? &packed : &text, exported, error);
  ifit_text_free(&text);
  ifit_text_free(&packed);
  return done;
}

static ifit_other_contact describe_counterpart(const ifit_counterpart *counterpart) {
  const ifit_subject *subject = &counterpart->subject;
  return (ifit_other_contact){subject->mass2 > 0 ? "pair" : "wall", subject->contact.mass,
                              ifit_effective_radius(subject),       counterpart->settings.count,
                              counterpart->settings.items,          counterpart->mapping.speed,
                              counterpart->mapping.theirs};
}

bool ifit_export_subject(const ifit_subject *subject, const ifit_target *target,
                         ifit_exported_law *exported, ifit_arena *arena, ifit_error *error) {
  ifit_mapping mapping;
  if (!ifit_map(subject, target, &mapping, error))
    return false;
  ifit_template_values *settings = IFIT_NEW(arena, ifit_template_values, 1);
  ifit_counterpart *counterpart = target->has_walls ? IFIT_NEW(arena, ifit_counterpart, 1) : NULL;
  if (!settings || arena->failed)
    return ifit_no_memory(error);
  settings->arena = arena;
  if (counterpart) {
    counterpart->settings.arena = arena;
    if (!ifit_map_counterpart(subject, target, &mapping, counterpart, error))
      return false;
  }
  const ifit_misses *misses = &mapping.misses;
  *exported = (ifit_exported_law){
      .target = target->name,
      .model = subject->contact.law->name,
      .draw = subject->draw,
      .mass = subject->contact.mass,
      .radius = ifit_effective_radius(subject),
      .speeds = subject->speeds,
      .exact = mapping.exact,
      .native = mapping.native ? mapping.native->name : NULL,
      .law = mapping.law,
      .settings = settings->items,
      .contact_points = subject->points,
      .gravity = subject->gravity,
      .steps = mapping.steps,
      .softening = mapping.softening,
      .errors = {mapping.checked, misses->cor, misses->duration, misses->peak_force},
      .speed = subject->speed,
      .ours = mapping.ours,
      .expected = mapping.exact ? mapping.ours : mapping.theirs,
      .warnings = *subject->warnings};
  if (!write_file((ifit_writing){subject, &mapping, NULL, settings, counterpart, arena}, target,
                  exported, error))
    return false;
  exported->setting_count = settings->count;
  if (counterpart)
    exported->other = describe_counterpart(counterpart);
  return true;
}
