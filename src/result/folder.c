#include "result/folder.h"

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

ifit_destination ifit_result_destination(const ifit_result *result, const char *folder) {
  return (ifit_destination){folder, IFIT_FIT_OUTPUT, result->force, result->inputs,
                            result->input_count};
}

bool ifit_result_check_folder(const ifit_result *result, const char *folder, ifit_error *error) {
  const ifit_destination to = ifit_result_destination(result, folder);
  return ifit_destination_check(&to, error);
}
