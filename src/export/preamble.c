#include "export/preamble.h"

#include "core/escape.h"
#include "export/identifiers.h"
#include "export/stepping.h"

#include <math.h>
#include <string.h>

enum { COLUMNS = 96 };

/* A smaller loss of restitution to gravity is not worth a sentence. */
static const double least_loss = 0.005;

/* Users' text goes between quotes on a line of its own, so that no `\` or `&` can end that line.
 * Three quotes in a row would open a string in LAMMPS, and two hyphens end a comment in XML. */
static void add_quoted(ifit_text *text, const ifit_target *target, const char *label,
                       const char *string) {
  if (!*string)
    return;
  ifit_text plain = {0};
  ifit_text_plain(&plain, string);
  ifit_replace_noncharacters(&plain);
  ifit_text_printf(text, "%s %-6s \"", target->comment.line, label);
  const bool is_xml = strstr(target->comment.close, "--") != NULL;
  for (const char *at = ifit_text_view(&plain); *at; at++) {
    ifit_text_append(text, *at == '"' ? "'" : at, 1);
    ifit_text_add(text, is_xml && at[0] == '-' && at[1] == '-' ? " " : "");
  }
  ifit_text_add(text, "\"\n");
  text->failed |= plain.failed;
  ifit_text_free(&plain);
}

/* Wraps each line of `prose` into comment lines. */
static void add_wrapped(ifit_text *text, const char *lead, const char *prose) {
  const size_t room = COLUMNS - strlen(lead);
  while (*prose) {
    size_t length = strcspn(prose, "\n");
    const char *space = length > room ? memrchr(prose, ' ', room) : NULL;
    length = space ? (size_t)(space - prose) : length;
    ifit_text_printf(text, "%s %.*s\n", lead, (int)length, prose);
    prose += length + (prose[length] != '\0');
  }
}

static void describe_speeds(ifit_range speeds, ifit_text *text) {
  if (speeds.low < speeds.high)
    ifit_text_printf(text, "from %.4g to %.4g m/s", speeds.low, speeds.high);
  else
    ifit_text_printf(text, "at %.4g m/s", speeds.low);
}

static void describe_misses(const ifit_mapping *mapping, ifit_text *text) {
  ifit_text_add(text, "Largest error ");
  describe_speeds(mapping->checked, text);
  ifit_text_printf(text, ": cor %g, duration %g%%, peak force %g%%.", mapping->misses.cor,
                   100 * mapping->misses.duration, 100 * mapping->misses.peak_force);
}

static void describe_bodies(const ifit_subject *subject, ifit_text *text) {
  const bool has_radius = subject->radius1 > 0;
  if (subject->mass2 > 0)
    ifit_text_printf(text, "It acts between bodies of %.6g and %.6g kg", subject->mass1,
                     subject->mass2);
  else
    ifit_text_printf(text, "It acts between a fixed surface and a body of %.6g kg", subject->mass1);
  if (has_radius && subject->radius2 > 0)
    ifit_text_printf(text, ", with radii of %.6g and %.6g m", subject->radius1, subject->radius2);
  else if (has_radius)
    ifit_text_printf(text, ", with a radius of %.6g m%s", subject->radius1,
                     subject->mass2 > 0 ? " and a flat face" : "");
  ifit_text_add(text, ".\n");
}

/* For c = 0, the JKR contact takes 0.6486 f_pull^(5/3) k^(-2/3) to break where dx/dy = 0. */
static const char release_note[] =
    "lets go at the largest pull, sooner than the textbook contact. So adhesion takes 0.494 of the "
    "energy that it does in impactfit, and undamped bodies stick only below 0.703 of the speed.";

static bool feels_gravity(const ifit_softening *softening) {
  return softening->gravity_loss >= least_loss;
}

static void describe_softening(const ifit_mapping *mapping, ifit_text *text) {
  const ifit_softening *s = &mapping->softening;
  const ifit_range speeds = mapping->steps.speeds;
  ifit_text_printf(text, "To hold at a step of %g s, the contact was softened: it ",
                   mapping->steps.chosen);
  ifit_text_printf(text,
                   s->in_one_step ? "turns the body round in one step, and is %.3g times as deep."
                                  : "is %.3g times as long and as deep.",
                   s->factor);
  ifit_text_printf(text,
                   " At %.4g m/s its duration is %.3g s in place of %.3g, and its penetration "
                   "%.3g m in place of %.3g.",
                   speeds.high, s->duration, s->own_duration, s->max_compression,
                   s->own_max_compression);
  if (feels_gravity(s))
    ifit_text_printf(text, " At %.4g m/s, gravity that presses on it lowers cor by up to %.3f.",
                     speeds.low, s->gravity_loss);
}

void ifit_warn_of_mapping(const ifit_subject *subject, const ifit_target *target,
                          const ifit_mapping *mapping) {
  ifit_text misses = {0}, costs = {0};
  if (!mapping->exact)
    describe_misses(mapping, &misses);
  if (mapping->refitted)
    ifit_warn(subject->warnings, "refit", "A law of %s was refitted to this one. %s", target->title,
              ifit_text_view(&misses));
  if (mapping->native->adheres)
    ifit_warn(subject->warnings, "release-differs", "%s %s %s", target->title, release_note,
              ifit_text_view(&misses));
  if (mapping->softening.factor > 1) {
    describe_softening(mapping, &costs);
    ifit_warn(subject->warnings, "softened", "%s%s", ifit_text_view(&costs),
              feels_gravity(&mapping->softening) ? " --gravity fits the law under it." : "");
  }
  ifit_text_free(&misses);
  ifit_text_free(&costs);
}

static void describe_origin(const ifit_writing *writing, const ifit_target *target,
                            ifit_text *text) {
  const ifit_mapping *mapping = writing->mapping;
  if (mapping->exact) {
    ifit_text_printf(text, "Exact: %s has this law, if its step is short enough.\n", target->title);
  } else if (mapping->native->adheres) {
    ifit_text_printf(text, "%s has this law's forces, but %s\n", target->title, release_note);
  } else if (mapping->refitted) {
    ifit_text_printf(text, "Refit: a law of %s was fitted to this one's impacts ", target->title);
    describe_speeds(writing->subject->speeds, text);
    ifit_text_add(text, ", without gravity.\n");
  }
  if (mapping->softening.factor > 0)
    ifit_text_printf(text,
                     "Fitted through the update of %s at a step of %g s, for a touch at any "
                     "moment of a step. For any other step, export again.\n",
                     target->title, mapping->steps.chosen);
  if (writing->subject->gravity > 0)
    ifit_text_printf(text,
                     "On a fixed surface it is for a gravity of %g m/s^2, and cor is the root of "
                     "the ratio of the heights after and before.\n",
                     writing->subject->gravity);
}

static void describe_mapping(const ifit_writing *writing, const ifit_target *target,
                             ifit_text *text) {
  const ifit_mapping *mapping = writing->mapping;
  describe_origin(writing, target, text);
  ifit_text_add(text, "  ");
  ifit_power_law_describe(&mapping->law, text);
  ifit_text_add(text, "\n");
  if (writing->subject->points > 1)
    ifit_text_printf(text, "That force is shared among %d points that touch at once.\n",
                     writing->subject->points);
  if (!mapping->exact) {
    describe_misses(mapping, text);
    ifit_text_add(text, "\n");
  }
  if (mapping->softening.factor > 1) {
    describe_softening(mapping, text);
    ifit_text_add(text, "\n");
  }
}

static void describe_steps(const ifit_mapping *mapping, const ifit_target *target,
                           ifit_text *text) {
  const ifit_time_steps *steps = &mapping->steps;
  const bool is_fitted = mapping->softening.factor > 0;
  ifit_text_add(text, "For impacts ");
  describe_speeds(steps->speeds, text);
  ifit_text_add(text,
                target->update == IFIT_ANY_UPDATE ? ", by semi-implicit Euler or Verlet" : "");
  ifit_text_printf(text, ", use a time step of %g s.", steps->chosen);
  if (steps->longest > steps->chosen)
    ifit_text_printf(text, " One of up to %g s keeps cor within %g.", steps->longest,
                     IFIT_COR_PROMISE);
  if (steps->unstable > 0)
    ifit_text_printf(text, " At %g s it becomes unstable: bodies can leave faster than they came.",
                     steps->unstable);
  else if (target->update == IFIT_IMPLICIT_UPDATE)
    ifit_text_add(text, " No step is unstable, but a longer one loses energy.");
  if (!is_fitted && target->default_step > steps->longest)
    ifit_text_printf(text,
                     " The default step of %s, %g s, is TOO LONG: export again with the time step "
                     "of your scene.",
                     target->title, target->default_step);
  ifit_text_add(text, "\n");
}

static void describe_impact(const char *whose, double speed, const ifit_outcome *outcome,
                            ifit_text *text) {
  ifit_text_printf(text, "At %.6g m/s %s gives cor %.6f, duration %.6g s and peak force %.6g N.\n",
                   speed, whose, outcome->cor, outcome->duration, outcome->peak_force);
}

void ifit_write_preamble(const ifit_writing *writing, const ifit_target *target) {
  const ifit_subject *subject = writing->subject;
  const ifit_mapping *mapping = writing->mapping;
  const char *lead = target->comment.line;
  ifit_text *text = writing->text, prose = {0};
  /* Python would take "coding: x" in either of the first two lines for the file's encoding. */
  ifit_text_printf(text,
                   "%s%s A contact law for %s, written by impactfit %s.\n%s Numbers are SI.\n",
                   target->comment.open, lead, target->title, ifit_version(), lead);
  add_quoted(text, target, "Title:", subject->title);
  add_quoted(text, target, "From:", subject->origin);
  add_quoted(text, target, "Law:", subject->contact.law->name);
  add_quoted(text, target, "At:", subject->conditions);
  if (subject->draw > 0)
    ifit_text_printf(&prose, "These are the values of the fit's draw %zu, not its best ones.\n",
                     subject->draw);
  describe_bodies(subject, &prose);
  if (mapping->native) {
    describe_mapping(writing, target, &prose);
  } else if (subject->speeds.low < subject->speeds.high) {
    ifit_text_add(&prose, "It is meant for impacts ");
    describe_speeds(subject->speeds, &prose);
    ifit_text_add(&prose, ".\n");
  }
  describe_steps(mapping, target, &prose);
  if (subject->speed > 0)
    describe_impact("impactfit", subject->speed, &mapping->ours, &prose);
  if (subject->speed > 0 && !mapping->exact)
    describe_impact(mapping->refitted ? "the refit" : target->title, subject->speed,
                    &mapping->theirs, &prose);
  add_wrapped(text, lead, ifit_text_view(&prose));
  ifit_text_printf(text, "%s\n", target->comment.close);
  text->failed |= prose.failed;
  ifit_text_free(&prose);
}
