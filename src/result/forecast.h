/* A model's impacts at a list of speeds, and how far the fit behind it vouches for them. */
#ifndef IFIT_RESULT_FORECAST_H
#define IFIT_RESULT_FORECAST_H

#include "core/list.h"
#include "infer/bands.h"
#include "result/model.h"

/* The band of each output of one impact. An open end is infinite. */
typedef struct {
  ifit_range of[IFIT_OUTPUT_COUNT];
} ifit_impact_band;

/* What a table's bands stand for. */
typedef struct {
  double level;
  size_t count;
  const char **laws;    /* that they span, by their labels in a comparison */
  const char *specimen; /* "typical" or "new" where specimens scatter; else NULL */
} ifit_band_scope;

typedef struct {
  const ifit_model *model;
  ifit_list speeds;
  ifit_impact *impacts;    /* one a speed */
  ifit_impact_band *bands; /* one a speed, or NULL; the scope goes with them */
  const ifit_band_scope *scope;
} ifit_impact_table;

/* The slowest and the fastest. */
ifit_range ifit_table_speeds(const ifit_impact_table *table);

/* A fitted law and those around it, for a model's bodies. */
typedef struct {
  ifit_contact contact;
  ifit_spread spread;
  ifit_spread
      *scatter; /* for the bands of a new specimen: room for it, from the caller; else NULL */
  bool limits_hardness, limits_softness; /* the data say how stiff it is at most, and at least */
  /* By slot: the parameter is undetermined, and yet no law of the spread varies it. */
  bool unexplored[IFIT_MAX_PARAMETERS];
} ifit_band_source;

/* The model has the fit's law. `any_mass` says that the fit had no mass, so that its base
 * parameters hold for the model's. False if the fit has no spread. */
bool ifit_band_source_init(ifit_band_source *source, const ifit_model *model,
                           const ifit_fit_result *fit, bool any_mass);

/* Gives a table that has its impacts bands that span those of all the sources, of which the first
 * is the table's own law. False if memory runs out. */
bool ifit_add_bands(ifit_impact_table *table, const ifit_band_source *sources, size_t source_count,
                    ifit_arena *arena);

#endif
