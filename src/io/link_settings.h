/* --link and --condition, in a fit. */
#ifndef IFIT_IO_LINK_SETTINGS_H
#define IFIT_IO_LINK_SETTINGS_H

#include "experiment/experiment.h"
#include "io/options.h"
#include "law/link/links.h"

/* Finds each name of the links among a table's columns and its experiment's constants, and claims
 * those columns. What it gives lives in `arena`. */
bool ifit_read_condition_sources(ifit_condition_sources *sources, ifit_table *table,
                                 const ifit_options *options, ifit_arena *arena,
                                 ifit_warnings *warnings, ifit_error *error);

/* Only claims them, in a table that is about to be split. Its parts will say what is wrong. */
void ifit_claim_linked_columns(ifit_table *table, const ifit_options *options, ifit_arena *arena);

/* The study's links, if any, with the conditions and sizes of its experiments. NULL comes with an
 * error. */
const ifit_link_set *ifit_read_study_links(const ifit_options *options,
                                           const ifit_experiment *const *experiments, size_t count,
                                           ifit_arena *arena, ifit_warnings *warnings,
                                           ifit_error *error);

/* Gives a blank contact those of the study's links that `options` still hold, with `links` as their
 * room. It rejects a law that none of them concerns, or that cannot take the study's sizes. */
bool ifit_link_law(ifit_links *links, ifit_contact *blank, const ifit_link_set *set,
                   const ifit_options *options, ifit_error *error);

/* Whether a name stands in a link of the options whose target the law has. */
bool ifit_links_hold(const ifit_options *options, const ifit_law *law, const char *name);

#endif
