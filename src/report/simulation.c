#include "report/simulation.h"

#include "core/number.h"
#include "core/parallel.h"

#include <math.h>

/* An open end is an empty cell. */
static void add_csv_band(ifit_text *text, const ifit_impact_band *band) {
  for (int i = 0; i < 2 * IFIT_OUTPUT_COUNT; i++) {
    const double end = i % 2 ? band->of[i / 2].high : band->of[i / 2].low;
    ifit_text_append(text, ",", 1);
    if (isfinite(end))
      ifit_text_number(text, end);
  }
}

static void add_csv_row(ifit_text *text, double speed, const ifit_impact *impact,
                        const ifit_impact_band *band) {
  const double values[] = {impact->cor, impact->duration, impact->max_compression,
                           impact->peak_force};
  ifit_text_number(text, speed);
  ifit_text_add(text, impact->separated ? ",separated" : ",no-separation,,,,");
  for (size_t i = 0; i < IFIT_COUNT(values) && impact->separated; i++) {
    ifit_text_append(text, ",", 1);
    ifit_text_number(text, values[i]);
  }
  if (band)
    add_csv_band(text, band);
  ifit_text_append(text, "\n", 1);
}

/* Printing is a tenth of the work, so threads share it: a block of rows each, in waves. */
enum { BLOCK = 2048, WAVE = 16 };

typedef struct {
  const ifit_impact_table *table;
  size_t first;
  ifit_text blocks[WAVE];
} wave;

static void print_block(void *context, size_t index) {
  wave *w = context;
  const ifit_impact_table *table = w->table;
  const size_t first = w->first + index * BLOCK;
  ifit_text block = {0};
  for (size_t i = first; i < first + BLOCK && i < table->speeds.count; i++)
    add_csv_row(&block, table->speeds.values[i], &table->impacts[i],
                table->bands ? &table->bands[i] : NULL);
  w->blocks[index] = block;
}

static void add_csv_rows(ifit_text *text, const ifit_impact_table *table) {
  for (wave w = {table}; w.first < table->speeds.count; w.first += (size_t)WAVE * BLOCK) {
    const size_t left = (table->speeds.count - w.first + BLOCK - 1) / BLOCK;
    const size_t count = left < WAVE ? left : WAVE;
    ifit_parallel_for(table->model->threads, count, print_block, &w);
    for (ifit_text *block = w.blocks; block < w.blocks + count; block++) {
      ifit_text_append(text, ifit_text_view(block), block->failed ? 0 : block->length);
      text->failed |= block->failed;
      ifit_text_free(block);
      ifit_text_drain(text);
    }
  }
}

void ifit_write_impacts_csv(const ifit_impact_table *table, ifit_text *text) {
  ifit_text_add(text, "speed,status,cor,duration,max_compression,peak_force");
  for (ifit_output output = 0; table->bands && output < IFIT_OUTPUT_COUNT; output++)
    ifit_text_printf(text, ",%s_low,%s_high", ifit_output_name(output), ifit_output_name(output));
  ifit_text_add(text, "\n");
  add_csv_rows(text, table);
}

void ifit_write_trace_csv(const ifit_impact_trace *trace, ifit_text *text) {
  for (size_t c = 0; c < trace->count; c++)
    ifit_text_join(text, ",", trace->names[c]);
  for (int i = 0; i < IFIT_TRACE_ROWS; i++)
    for (size_t c = 0; c < trace->count; c++) {
      ifit_text_add(text, c == 0 ? "\n" : ",");
      ifit_text_number(text, trace->columns[c][i]);
    }
  ifit_text_add(text, "\n");
}
