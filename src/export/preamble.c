#include "export/preamble.h"

#include "core/escape.h"

#include <string.h>

enum { COLUMNS = 96 };

/* XML allows U+FFFE and U+FFFF nowhere, so they become U+FFFD. */
static void replace_noncharacters(ifit_text *text) {
  for (size_t i = 2; i < text->length; i++)
    if (memcmp(text->data + i - 2, "\xef\xbf", 2) == 0 && (unsigned char)text->data[i] > 0xbd)
      text->data[i] = '\xbd';
}

/* Users' text goes between quotes on a line of its own, so that no `\` or `&` can end that line.
 * Three quotes in a row would open a string in LAMMPS, and two hyphens end a comment in XML. */
static void add_quoted(ifit_text *text, const ifit_target *target, const char *label,
                       const char *string) {
  if (!*string)
    return;
  ifit_text plain = {0};
  ifit_text_plain(&plain, string);
  replace_noncharacters(&plain);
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

void ifit_describe_misses(const ifit_mapping *mapping, ifit_text *text) {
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
  if (has_radius && subject->mass2 > 0)
    ifit_text_printf(text, ", with radii of %.6g and %.6g m", subject->radius1, subject->radius2);
  else if (has_radius)
    ifit_text_printf(text, ", with a radius of %.6g m", subject->radius1);
  ifit_text_add(text, ".\n");
}

static void describe_mapping(const ifit_writing *writing, const ifit_target *target,
                             ifit_text *text) {
  const ifit_mapping *mapping = writing->mapping;
  if (mapping->exact) {
    ifit_text_printf(text, "Exact: %s has this law", target->title);
  } else {
    ifit_text_printf(text, "Refit: a law of %s was fitted to this one's impacts ", target->title);
    describe_speeds(writing->subject->speeds, text);
    ifit_text_add(text, ", without gravity");
  }
  ifit_text_add(text, ".\n  ");
  ifit_power_shape_describe(&mapping->law.shape, text);
  ifit_text_printf(text, ", with k = %.6g and c = %.6g\n", mapping->law.k, mapping->law.c);
  if (!mapping->exact) {
    ifit_describe_misses(mapping, text);
    ifit_text_add(text, "\n");
  }
  if (target->has_fixed_step && mapping->time_step > 0)
    ifit_text_printf(text, "A time step of %g s resolves the contact. A longer one adds error.\n",
                     mapping->time_step);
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
  describe_bodies(subject, &prose);
  if (mapping->native) {
    describe_mapping(writing, target, &prose);
  } else if (subject->speeds.low < subject->speeds.high) {
    ifit_text_add(&prose, "It is meant for impacts ");
    describe_speeds(subject->speeds, &prose);
    ifit_text_add(&prose, ".\n");
  }
  if (subject->speed > 0)
    describe_impact("impactfit", subject->speed, &mapping->ours, &prose);
  if (subject->speed > 0 && !mapping->exact)
    describe_impact("the refit", subject->speed, &mapping->theirs, &prose);
  add_wrapped(text, lead, ifit_text_view(&prose));
  ifit_text_printf(text, "%s\n", target->comment.close);
  text->failed |= prose.failed;
  ifit_text_free(&prose);
}
