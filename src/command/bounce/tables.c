/* The contacts and the counts of `bounce`, as text. */
#include "command/bounce/bouncing.h"

#include "core/escape.h"
#include "core/number.h"
#include "io/json.h"

#include <math.h>

enum { MOST_SUMMARY_LINES = 20 };

static const char *ending_name(const ifit_drop *drop) {
  return drop->ending == IFIT_DROP_AT_REST           ? "rest"
         : drop->ending == IFIT_DROP_OUT_OF_TIME     ? "time-limit"
         : drop->ending == IFIT_DROP_OUT_OF_CONTACTS ? "contact-limit"
                                                     : "interrupted";
}

void ifit_write_swept_names(ifit_text *text, const ifit_bouncing *bouncing) {
  for (size_t i = 0; i < bouncing->sweep_count; i++)
    ifit_text_printf(text, "%s,", bouncing->sweeps[i].name);
}

void ifit_write_swept_values(ifit_text *text, const ifit_bouncing *bouncing, size_t run) {
  for (size_t i = 0; i < bouncing->sweep_count; i++) {
    ifit_text_number(text, ifit_swept_value(&bouncing->sweeps[i], run));
    ifit_text_add(text, ",");
  }
}

json_t *ifit_swept_json(const ifit_bouncing *bouncing, size_t run) {
  json_t *json = json_object();
  for (size_t i = 0; i < bouncing->sweep_count; i++)
    json_object_set_new(json, bouncing->sweeps[i].name,
                        json_real(ifit_swept_value(&bouncing->sweeps[i], run)));
  return json;
}

static void add_cell(ifit_text *text, double value) {
  ifit_text_add(text, ",");
  if (!isnan(value))
    ifit_text_number(text, value);
}

void ifit_write_contacts(ifit_text *text, const ifit_bouncing *bouncing) {
  ifit_write_swept_names(text, bouncing);
  ifit_text_add(text, "contact,touch_down,lift_off,apex\n");
  ifit_bounce_contact contact;
  for (size_t run = 0; run < bouncing->count; run++)
    for (size_t i = 0; ifit_bouncing_contact(bouncing, run, i, &contact); i++) {
      ifit_write_swept_values(text, bouncing, run);
      ifit_text_number(text, (double)(i + 1));
      add_cell(text, contact.touch_down);
      add_cell(text, contact.lift_off);
      add_cell(text, contact.apex);
      ifit_text_add(text, "\n");
    }
}

void ifit_write_bounce_counts(ifit_text *text, const ifit_bouncing *bouncing) {
  ifit_write_swept_names(text, bouncing);
  ifit_text_add(text, "bounces,ended,rest_time\n");
  for (size_t run = 0; run < bouncing->count; run++) {
    const ifit_drop *drop = &bouncing->drops[run];
    ifit_write_swept_values(text, bouncing, run);
    ifit_text_printf(text, "%zu,%s", ifit_drop_bounces(drop), ending_name(drop));
    add_cell(text, ifit_bouncing_value(bouncing, run, "rest_time"));
    ifit_text_add(text, "\n");
  }
}

static void write_summary(ifit_text *text, const ifit_bouncing *bouncing) {
  for (size_t run = 0; run < bouncing->count && run < MOST_SUMMARY_LINES; run++) {
    const ifit_drop *drop = &bouncing->drops[run];
    const size_t bounces = ifit_drop_bounces(drop);
    ifit_name_run(text, bouncing, run, NULL);
    ifit_text_printf(text, "%s%zu bounce%s", bouncing->sweep_count > 0 ? ": " : "", bounces,
                     bounces == 1 ? "" : "s");
    if (drop->ending == IFIT_DROP_AT_REST)
      ifit_text_printf(text, ", then rest from %.6g s\n",
                       ifit_bouncing_value(bouncing, run, "rest_time"));
    else
      ifit_text_printf(text, " in %.6g s, and not yet at rest\n", ifit_drop_end(drop));
  }
  if (bouncing->count > MOST_SUMMARY_LINES)
    ifit_text_printf(text, "and %zu more runs, whose counts --json and --out give\n",
                     bouncing->count - MOST_SUMMARY_LINES);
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

static void write_json(ifit_text *text, const ifit_bouncing *bouncing) {
  json_t *runs = json_array();
  for (size_t run = 0; run < bouncing->count; run++) {
    const ifit_drop *drop = &bouncing->drops[run];
    json_t *item =
        json_pack("{so sI ss so so}", "sweep", ifit_swept_json(bouncing, run), "bounces",
                  (json_int_t)ifit_drop_bounces(drop), "ended", ending_name(drop), "rest_time",
                  ifit_json_number(ifit_bouncing_value(bouncing, run, "rest_time")), "contacts",
                  contacts_json(bouncing, run));
    text->failed |= json_array_append_new(runs, item) != 0;
  }
  ifit_prediction_write(text, &bouncing->common, "impactfit-bounce",
                        json_pack("{so}", "runs", runs));
}

char *ifit_bouncing_format(const ifit_bouncing *bouncing, ifit_format format, ifit_error *error) {
  ifit_text text = {0};
  (format == IFIT_JSON  ? write_json
   : format == IFIT_CSV ? ifit_write_contacts
                        : write_summary)(&text, bouncing);
  return ifit_text_finish(&text, error);
}
