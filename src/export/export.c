/* From a result and options to the target's file, its JSON, or a file on disk. */
#include "core/escape.h"
#include "core/files.h"
#include "export/target.h"
#include "io/json.h"
#include "result/json_result.h"

#include <impactfit/export.h>

#include <string.h>
#include <sys/stat.h>

static bool check_destination(const char *path, const ifit_result *result, ifit_error *error) {
  struct stat status;
  for (size_t i = 0; result && i < result->input_count; i++)
    if (ifit_same_file(path, result->inputs[i]))
      return ifit_reject(error, "--out: %s is the input %s; choose another file", path,
                         result->inputs[i]);
  if (path[strlen(path) - 1] == '/' || (lstat(path, &status) == 0 && !S_ISREG(status.st_mode)))
    return ifit_reject(error, "--out: %s is a folder, a link or a device; name a plain file", path);
  return true;
}

static bool write_file(const char *path, const ifit_text *content, ifit_error *error) {
  const char *slash = strrchr(path, '/');
  const ifit_file file = {ifit_base_name(path), *content};
  ifit_text folder = {0};
  ifit_text_append(&folder, slash ? path : ".", slash > path ? (size_t)(slash - path) : 1);
  const bool written = folder.failed ? ifit_no_memory(error)
                                     : ifit_check_folder(folder.data, error) &&
                                           ifit_write_files(folder.data, &file, 1, error);
  ifit_text_free(&folder);
  return written;
}

static json_t *known(double value) {
  return value > 0 ? json_real(value) : json_null();
}

static json_t *json_range(ifit_range range) {
  return range.low > 0 ? json_pack("[ff]", range.low, range.high) : json_null();
}

static json_t *json_impact(double speed, const ifit_outcome *outcome) {
  return speed > 0 ? json_pack("{sf sf sf sf}", "speed", speed, "cor", outcome->cor, "duration",
                               outcome->duration, "peak_force", outcome->peak_force)
                   : json_null();
}

static json_t *json_native(const ifit_mapping *mapping) {
  const ifit_power_law *law = &mapping->law;
  return mapping->native
             ? json_pack("{ss sf sf sf sf sb}", "name", mapping->native->name, "k", law->k, "c",
                         law->c, "p", law->shape.p, "q", law->shape.q, "pulls", law->shape.pulls)
             : json_null();
}

static void add_json(ifit_text *answer, const ifit_writing *writing, const ifit_target *target) {
  const ifit_subject *subject = writing->subject;
  const ifit_mapping *mapping = writing->mapping;
  const ifit_contact *contact = &subject->model->contact;
  const ifit_misses *misses = &mapping->misses;
  json_t *json = json_pack(
      "{ss so sf so sb so sO so s{so sf sf sf} so so so so ss}", "target", target->name, "model",
      ifit_json_string(contact->law->name), "mass", contact->mass, "radius",
      known(ifit_effective_radius(subject)), "exact", mapping->exact, "law", json_native(mapping),
      "settings", writing->settings, "speeds", json_range(subject->speeds), "errors", "speeds",
      json_range(mapping->checked), "cor", misses->cor, "duration", misses->duration, "peak_force",
      misses->peak_force, "time_step", known(mapping->time_step), "ours",
      json_impact(subject->speed, &mapping->ours), "expected",
      json_impact(subject->speed, mapping->exact ? &mapping->ours : &mapping->theirs), "warnings",
      ifit_json_warnings(subject->warnings), "text", ifit_text_view(writing->text));
  ifit_text_json(answer, json);
  json_decref(json);
}

static char *deliver(const ifit_writing *writing, const ifit_target *target,
                     const ifit_setting *out, ifit_format format, ifit_error *error) {
  ifit_write_preamble(writing, target);
  if (!target->write(writing, error))
    return NULL;
  if (writing->text->failed) {
    (void)ifit_fail(error, "out of memory, or a number is beyond double precision");
    return NULL;
  }
  if (out && !write_file(out->value, writing->text, error))
    return NULL;
  ifit_text answer = {0};
  if (format == IFIT_JSON) {
    add_json(&answer, writing, target);
  } else if (out) {
    ifit_text_add(&answer, "wrote ");
    ifit_text_plain(&answer, out->value);
    ifit_text_add(&answer, writing->mapping->exact ? ": the exact law\n" : ": a refit\n");
  } else {
    ifit_text_add(&answer, ifit_text_view(writing->text));
  }
  return ifit_text_finish(&answer, error);
}

static char *export_to(const ifit_target *target, const ifit_result *result,
                       const ifit_options *options, ifit_format format, ifit_error *error) {
  const ifit_setting *out = ifit_options_get(options, "out");
  if (out && !check_destination(out->value, result, error))
    return NULL;
  const char *origin = !result ? "" : result->input_count > 0 ? result->inputs[0] : "a fit";
  ifit_subject subject;
  ifit_mapping mapping;
  ifit_text text = {0};
  const ifit_writing writing = {&subject, &mapping, &text, json_object()};
  char *answer = ifit_subject_read(&subject, result ? result->json : NULL, origin, options,
                                   target->natives != NULL, error) &&
                         ifit_map(&subject, target, &mapping, error)
                     ? deliver(&writing, target, out, format, error)
                     : NULL;
  if (answer)
    ifit_announce(subject.warnings, ifit_options_listener(options));
  json_decref(writing.settings);
  ifit_text_free(&text);
  ifit_subject_free(&subject);
  return answer;
}

char *ifit_export(const ifit_result *result, const ifit_options *options, ifit_format format,
                  ifit_error *error) {
  const ifit_target *target = ifit_options_check_uses(options, IFIT_FOR_EXPORT, "an export", error)
                                  ? ifit_target_chosen(options, error)
                                  : NULL;
  const ifit_setting *from = ifit_options_get(options, "from");
  if (!target)
    return NULL;
  if (!from)
    return export_to(target, result, options, format, error);
  if (result) {
    (void)ifit_reject(error, "%s: a result is already named; give only one", from->origin);
    return NULL;
  }
  ifit_result *stored = ifit_result_read(from->value, error);
  char *answer = stored ? export_to(target, stored, options, format, error) : NULL;
  ifit_result_free(stored);
  return answer;
}
