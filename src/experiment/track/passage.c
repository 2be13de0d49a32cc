#include "experiment/track/passage.h"

void ifit_track_pass(const track *data, const rebound_table *table, const track_contact *contact,
                     double surface, bool with_shape, track_passage *passage) {
  passage->motion = &data->flights.motion;
  passage->from = data->flights.items[contact->flight].apex;
  passage->surface = surface;

  const double height = track_fall_height(data, passage->from, surface);
  passage->touch = passage->from[APEX_TIME] + ifit_fall_time(passage->motion, height);
  passage->speed = ifit_landing_speed(passage->motion, height);
  passage->rebound = ifit_rebound_at(table, passage->speed);
  if (with_shape)
    ifit_rebound_shape_at(table, passage->speed, &passage->shape);
}

static ifit_flight_point in_flight(const track_passage *passage, bool falling, double time) {
  const rebound *r = &passage->rebound;
  const double apex = falling ? passage->from[APEX_TIME] : passage->touch + r->duration + r->climb;
  ifit_flight_point p = ifit_flight_at(passage->motion, time - apex);
  p.drop -= falling ? passage->surface - passage->from[APEX_POSITION] : r->height;
  return p;
}

ifit_flight_point ifit_track_passage_at(const track_passage *passage, double time) {
  const double since = time - passage->touch, duration = passage->rebound.duration;
  return since > 0 && since < duration ? ifit_rebound_point(&passage->shape, duration, since)
                                       : in_flight(passage, since <= 0, time);
}

double ifit_track_off_flight(const track_passage *passage, int side, double time) {
  return ifit_track_passage_at(passage, time).drop - in_flight(passage, side == 0, time).drop;
}
