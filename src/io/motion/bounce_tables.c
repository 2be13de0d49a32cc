#include "io/motion/bounce_tables.h"

#include "core/number.h"
#include "io/motion/document.h"

#include <math.h>

static const char format_name[] = "impactfit-bounce";

static const char *ending_name(const ifit_drop *drop) {
  switch (drop->ending) {
  case IFIT_DROP_AT_REST:
    return "rest";
  case IFIT_DROP_OUT_OF_TIME:
    return "time-limit";
  case IFIT_DROP_OUT_OF_CONTACTS:
    return "contact-limit";
  default:
    return "interrupted";
  }
}

/* The swept columns begin every row, each with its comma. */
static void write_swept_names(ifit_text *text, const ifit_bouncing *bouncing) {
  for (size_t i = 0; i < bouncing->grid.sweep_count; i++)
    ifit_text_printf(text, "%s,", bouncing->grid.sweeps[i].name);
}

static void write_swept_values(ifit_text *text, const ifit_bouncing *bouncing, size_t run) {
  for (size_t i = 0; i < bouncing->grid.sweep_count; i++) {
    ifit_text_number(text, ifit_swept_value(&bouncing->grid.sweeps[i], run));
    ifit_text_add(text, ",");
  }
}

static json_t *swept_json(const ifit_bouncing *bouncing, size_t run) {
  json_t *json = json_object();
  for (size_t i = 0; i < bouncing->grid.sweep_count; i++)
    json_object_set_new(json, bouncing->grid.sweeps[i].name,
                        json_real(ifit_swept_value(&bouncing->grid.sweeps[i], run)));
  return json;
}

static void add_cell(ifit_text *text, double value) {
  ifit_text_add(text, ",");
  if (!isnan(value))
    ifit_text_number(text, value);
}

void ifit_write_contacts_csv(ifit_text *text, const ifit_bouncing *bouncing) {
  write_swept_names(text, bouncing);
  ifit_text_add(text, "contact,touch_down,lift_off,apex\n");
  ifit_bounce_contact contact;
  for (size_t run = 0; run < bouncing->grid.run_count; run++)
    for (size_t i = 0; ifit_bouncing_contact(bouncing, run, i, &contact); i++) {
      write_swept_values(text, bouncing, run);
      ifit_text_number(text, (double)(i + 1));
      add_cell(text, contact.touch_down);
      add_cell(text, contact.lift_off);
      add_cell(text, contact.apex);
      ifit_text_add(text, "\n");
    }
}

void ifit_write_bounce_counts_csv(ifit_text *text, const ifit_bouncing *bouncing) {
  write_swept_names(text, bouncing);
  ifit_text_add(text, "bounces,ended,rest_time\n");
  for (size_t run = 0; run < bouncing->grid.run_count; run++) {
    const ifit_drop *drop = &bouncing->drops[run];
    write_swept_values(text, bouncing, run);
    ifit_text_printf(text, "%zu,%s", ifit_drop_bounces(drop), ending_name(drop));
    add_cell(text, ifit_rest_time(drop));
    ifit_text_add(text, "\n");
  }
}

void ifit_write_trajectories_csv(ifit_text *text, const ifit_bouncing *bouncing,
                                 const ifit_trajectory *trajectories) {
  write_swept_names(text, bouncing);
  ifit_text_add(text, "time,position,velocity\n");
  for (size_t run = 0; run < bouncing->grid.run_count; run++) {
    const ifit_trajectory *t = &trajectories[run];
    for (size_t i = 0; i < t->count && !text->failed; i++) {
      const double cells[] = {t->time[i], t->position[i], t->velocity[i]};
      write_swept_values(text, bouncing, run);
      for (size_t c = 0; c < IFIT_COUNT(cells); c++) {
        ifit_text_number(text, cells[c]);
        ifit_text_add(text, c + 1 < IFIT_COUNT(cells) ? "," : "\n");
      }
    }
  }
}

static json_t *contacts_json(const ifit_bouncing *bouncing, size_t run) {
  json_t *rows = json_array();
  ifit_bounce_contact contact;
  for (size_t i = 0; ifit_bouncing_contact(bouncing, run, i, &contact); i++) {
    json_t *row = json_pack("{sI sf so so sf}", "contact", (json_int_t)i + 1, "touch_down",
                            contact.touch_down, "lift_off", ifit_json_number(contact.lift_off),
                            "apex", ifit_json_number(contact.apex), "impact_speed",
                            bouncing->drops[run].touches[i].speed);
    if (json_array_append_new(rows, row) != 0) {
      json_decref(rows);
      return NULL;
    }
  }
  return rows;
}

void ifit_write_bounces_json(ifit_text *text, const ifit_bouncing *bouncing) {
  json_t *runs = json_array();
  for (size_t run = 0; run < bouncing->grid.run_count; run++) {
    const ifit_drop *drop = &bouncing->drops[run];
    json_t *item =
        json_pack("{so sI ss so so}", "sweep", swept_json(bouncing, run), "bounces",
                  (json_int_t)ifit_drop_bounces(drop), "ended", ending_name(drop), "rest_time",
                  ifit_json_number(ifit_rest_time(drop)), "contacts", contacts_json(bouncing, run));
    text->failed |= json_array_append_new(runs, item) != 0;
  }
  ifit_write_motion_json(text, &bouncing->common, format_name, json_pack("{so}", "runs", runs));
}

void ifit_write_trajectories_json(ifit_text *text, const ifit_bouncing *bouncing,
                                  const ifit_trajectory *trajectories) {
  json_t *runs = json_array();
  for (size_t run = 0; run < bouncing->grid.run_count; run++) {
    const ifit_trajectory *t = &trajectories[run];
    json_t *item = json_pack("{so s{so so so}}", "sweep", swept_json(bouncing, run), "trace",
                             "time", ifit_json_numbers(t->time, t->count), "position",
                             ifit_json_numbers(t->position, t->count), "velocity",
                             ifit_json_numbers(t->velocity, t->count));
    text->failed |= json_array_append_new(runs, item) != 0;
  }
  ifit_write_motion_json(text, &bouncing->common, format_name, json_pack("{so}", "runs", runs));
}
