#include "result/folder.h"

#include "core/files.h"

#include <string.h>

const char *const ifit_output_file_names[] = {"result.json", "curves.csv", "report.html",
                                              "parameters.md", "parameters.tex"};

const char *ifit_default_folder(const char *name, ifit_arena *arena) {
  const char *dot = strrchr(name, '.');
  const int length = (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name));
  const bool usable = strspn(name, ".") < (size_t)length;
  return ifit_arena_printf(arena, "out/%.*s", usable ? length : 3, usable ? name : "fit");
}

void ifit_result_add_input(ifit_result *result, const char *path) {
  if (path && !result->arena.failed)
    result->inputs[result->input_count++] = ifit_arena_printf(&result->arena, "%s", path);
}

bool ifit_result_check_folder(const ifit_result *result, const char *folder, ifit_error *error) {
  bool safe = ifit_check_folder(folder, error);
  for (size_t f = 0; f < IFIT_OUTPUT_FILES && safe; f++) {
    ifit_text path = {0};
    ifit_text_printf(&path, "%s/%s", folder, ifit_output_file_names[f]);
    safe = !path.failed || ifit_no_memory(error);
    for (size_t i = 0; i < result->input_count && safe; i++)
      if (ifit_same_file(path.data, result->inputs[i]))
        safe = ifit_reject(error,
                           "%s would be written over the input %s; choose another folder "
                           "with --out",
                           path.data, result->inputs[i]);
    ifit_text_free(&path);
  }
  return safe;
}
