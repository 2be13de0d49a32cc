/* Parts each row of a noisy loop into its place on the loop, and its offset across it.
 *
 * The nearest place on a curve is a poor guess at where a noisy point belongs. Points crowd at the
 * tip, where a law whose tip is too long or too round lies nearer to all of them; and that bias
 * does not shrink with their number. Rows are in order of time, so a point's neighbours say where
 * it belongs. Its residual is the distance of that place plus the offset, which is linear in its
 * noise. */
#ifndef IFIT_EXPERIMENT_LOOP_STEADY_H
#define IFIT_EXPERIMENT_LOOP_STEADY_H

#include "experiment/loop/loop.h"

/* A copy of the record, with no more doubt about its branches than the neighbours leave. The arena
 * tells if memory runs out. */
loop_record ifit_loop_steadied(const loop_record *record, loop_point metric, ifit_arena *arena);

#endif
