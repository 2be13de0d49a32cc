#include "sim/lanes/start.h"

#include "law/program.h"

#include <math.h>

/* Every row of a push table ends a step, and the kink there may cost a few more. */
enum { STEPS_PER_PUSH_ROW = 4 };

/* A force below this share of the strongest push may dip through 0 within one step. */
static const double near_release_share = 0.25;

/* At a speed v, a dimensionless parameter is its base value times v^ifit_speed_power. Returns the
 * stiffness's, which is the time scale. */
static double dimensionless_at(const ifit_contact *contact, double speed, double *parameter) {
  const ifit_law *law = contact->law;
  const double log_speed = log(speed);
  double growth = 1;
  for (int slot = 0; slot < law->parameter_count; slot++) {
    const ifit_nature nature = law->parameters[slot].nature;
    /* A balance grows as the amount before it does, and 0 stays 0 whatever the growth. */
    if (nature < IFIT_STIFFNESS)
      growth = 1;
    else if (nature != IFIT_BALANCE && contact->base[slot] != 0)
      growth = exp(ifit_speed_power(law, contact->base, slot) * log_speed);
    parameter[slot] = contact->base[slot] * growth;
  }
  return parameter[ifit_stiffness_slot(law)];
}

double law_rows_at(const ifit_contact *contact, double speed, double *parameter) {
  const double time_scale = dimensionless_at(contact, speed, parameter);
  if (contact->law->interpreted)
    ifit_derive_rows(contact->law, 1, parameter);
  if (!contact->law->in_si)
    return time_scale;
  for (int slot = 0; slot < contact->law->parameter_count; slot++)
    parameter[slot] = ifit_contact_value(contact, slot, IFIT_PHYSICAL);
  double *unit = parameter + contact->law->parameter_count;
  for (int k = 0; k < IFIT_MAX_STATES; k++)
    unit[k] = k < contact->law->state_count ? ifit_state_unit(contact, k, speed, time_scale) : 0;
  unit[IFIT_FORCE_UNIT] = contact->mass * speed / time_scale;
  return time_scale;
}

void update_push(lanes *all, int lane) {
  lane_notes *notes = &all->notes[lane];
  const ifit_push_table *table = notes->job->loading->table;
  double push = notes->push - all->motion.lane[lane] * notes->friction;
  double slope = 0, stop = TIME_LIMIT;
  if (table) {
    const double scale = notes->time_scale;
    const double unit = scale / (notes->job->contact->mass * notes->job->speed);
    size_t row = notes->next_row;
    while (row < table->count && table->time[row] / scale <= all->time.lane[lane])
      row++;
    notes->extra_steps += STEPS_PER_PUSH_ROW * (unsigned)(row - notes->next_row);
    notes->next_row = row;
    const size_t from = row > 0 ? row - 1 : 0;
    if (row < table->count)
      stop = fmin(stop, table->time[row] / scale);
    if (row < table->count && row > 0)
      slope = unit * scale * (table->force[row] - table->force[from]) /
              (table->time[row] - table->time[from]);
    push += unit * table->force[from] - slope * table->time[from] / scale;
  }
  if (push != 0 || slope != 0) {
    const double now = push + slope * all->time.lane[lane], later = push + slope * stop;
    notes->strongest_push = fmax(notes->strongest_push, fmax(fabs(now), fabs(later)));
    notes->strongest_pull = fmax(notes->strongest_pull, -fmin(now, later));
  }
  all->near_release.lane[lane] =
      can_stick(all->law) ? -INFINITY : near_release_share * notes->strongest_push;
  all->push.lane[lane] = push;
  all->push_slope.lane[lane] = slope;
  all->stop.lane[lane] = stop;
}

/* Sets the sizes that errors are measured against. Returns the smallest. */
static double set_sizes(lanes *all, int lane, const double *parameter) {
  double size[IFIT_MAX_STATES], smallest = 1;
  for (int k = 0; k < IFIT_MAX_STATES; k++)
    size[k] = 1;
  if (all->law->set_sizes)
    all->law->set_sizes(parameter, size);
  /* A strong pull stops the body before the law does. */
  const double pull = -all->push.lane[lane], reach = pull > 1 ? 1 / pull : 1;
  for (int k = 0; k < all->law->state_count; k++) {
    if (k != IFIT_V && reach < size[k])
      size[k] = reach;
    all->size[k].lane[lane] = size[k];
    smallest = size[k] < smallest ? size[k] : smallest;
  }
  return smallest;
}

bool start_lane(lanes *all, int lane, const ifit_job *job, ifit_outcome *outcome) {
  const ifit_loading *loading = job->loading;
  double parameter[IFIT_MAX_ROWS] = {0};
  const double time_scale = law_rows_at(job->contact, job->speed, parameter);
  const ifit_law *law = all->law;
  const unsigned allowed = law->simplify ? law->simplify(parameter, job->path != NULL) : 0;
  /* Equal states drift apart by rounding in the implicit method, so a shortcut would show. */
  const unsigned shortcuts = all->pass->stiff ? 0 : allowed;
  const double per_acceleration = time_scale / job->speed;
  all->notes[lane] = (lane_notes){
      .job = job,
      .outcome = outcome,
      .time_scale = time_scale,
      .push = (loading->acceleration + loading->force / job->contact->mass) * per_acceleration,
      .friction = loading->friction * per_acceleration,
      .first_round = all->round,
      .shortcuts = shortcuts,
  };
  double sum = all->notes[lane].push + all->notes[lane].friction;
  for (int slot = 0; slot < row_count(all->law); slot++) {
    all->parameter[slot].lane[lane] = parameter[slot];
    /* A derived row may be infinite in a branch that is never taken. */
    sum += law->interpreted && slot >= law->parameter_count ? 0 : parameter[slot];
  }
  for (int k = 0; k < all->law->state_count; k++)
    all->state[k].lane[lane] = k == IFIT_V;
  all->time.lane[lane] = all->peak.lane[lane] = all->deepest.lane[lane] = 0;
  all->branch.lane[lane] = all->motion.lane[lane] = all->rising.lane[lane] = 1;
  all->landing_reach.lane[lane] = TIME_LIMIT;
  all->last_ideal.lane[lane] = MOST_GROWTH;
  all->plain &= !loading->table;
  all->recording.lane[lane] = job->path != NULL;
  if (job->path)
    job->path->count = 0;
  update_kink(all, lane);
  update_push(all, lane);
  all->wanted_step.lane[lane] = all->first_step * set_sizes(all, lane, parameter);
  return isfinite(sum) && time_scale > 0;
}
