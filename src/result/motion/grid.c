#include "result/motion/grid.h"

double ifit_swept_value(const ifit_sweep *sweep, size_t run) {
  return sweep->values.values[run / sweep->stride % sweep->values.count];
}

void ifit_name_run(ifit_text *text, const ifit_sweep_grid *grid, size_t run,
                   const ifit_sweep *except) {
  const char *separator = "";
  for (size_t i = 0; i < grid->sweep_count; i++) {
    const ifit_sweep *sweep = &grid->sweeps[i];
    if (sweep == except)
      continue;
    ifit_text_printf(text, "%s%s = %.6g", separator, sweep->name, ifit_swept_value(sweep, run));
    separator = ", ";
  }
}
