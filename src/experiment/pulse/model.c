/* A law's signal in the bins of a pulse.
 *
 * An onset that the request leaves open is eliminated: each law gets the one that suits it best, by
 * a fixed number of Gauss-Newton steps, which keeps the residuals smooth in the law. */
#include "experiment/pulse/model.h"

#include "experiment/clamp.h"
#include "experiment/pulse/speeds.h"
#include "experiment/rig/impact.h"
#include "experiment/rig/response.h"
#include "experiment/unknowns.h"

#include <math.h>

enum {
  MOST_NODES = 1000, /* at which a law's signal is tabulated */
  MOST_STEPS = 4096, /* of the integration of one impact */
  BATCH = IFIT_MAX_CONTACTS,
  ONSET_STEPS = 5,  /* on the rough bins */
  SPAN_DIVISOR = 3, /* each further step takes its slopes over a span that is shorter by this */
};

static const size_t nodes_at[IFIT_FIDELITY_COUNT] = {48, 200, MOST_NODES};

/* A filtered signal is tabulated on past the contact, and must resolve the ringing. */
static const size_t filtered_nodes_at[IFIT_FIDELITY_COUNT] = {160, 500, MOST_NODES};

/* The signal as straight lines between evenly spaced times from first touch, with its integral. */
typedef struct {
  size_t last;
  double step, per_step;
  double value[MOST_NODES + 1], integral[MOST_NODES + 1];
  double tail; /* after the last node */
  /* An accelerometer also feels friction turn round. */
  double turning_time, friction;
  double centroid;
  double lead;  /* of the first node before first touch */
  double delay; /* that the rig's filters cause */
  /* What the baseline adds at the impact's `onset`, and its slope. */
  double offset, drift;
} history;

typedef struct {
  ifit_contact contacts[BATCH];
  ifit_rig_values rigs[BATCH];
  ifit_setup setups[BATCH];
  ifit_job jobs[BATCH];
  ifit_outcome outcomes[BATCH];
  ifit_path paths[BATCH];
  double times[MOST_NODES + 1], filtered[MOST_NODES + 1];
  ifit_moment moments[MOST_NODES + 1];
  history history;
  double signal[PULSE_MOST_BINS];
  ifit_segment steps[BATCH][MOST_STEPS];
} workspace;

size_t ifit_pulse_scratch_size(void) {
  return sizeof(workspace);
}

static double speed_of(const ifit_experiment *experiment, const pulse_impact *impact,
                       const ifit_rig_values *rig, const ifit_setup *setup) {
  const pulse *data = experiment->data;
  if (impact == data->impacts && data->speed_given)
    return ifit_speed_under(impact->speed, &experiment->rig, rig);
  return impact->speed *
         (ifit_pulse_landing_speed(setup, 1) / ifit_pulse_landing_speed(&experiment->setup, 1));
}

static void set_job(const ifit_experiment *experiment, const pulse_impact *impact,
                    const ifit_contact *contact, ifit_rig_values rig, workspace *w, size_t j) {
  const ifit_setup *setup = &w->setups[j];
  w->rigs[j] = rig;
  w->setups[j] = ifit_setup_under(&experiment->setup, &rig);
  w->contacts[j] = ifit_contact_with_mass(
      contact, experiment->mass > 0 ? ifit_effective_mass(setup, setup->mass1) : contact->mass);
  w->paths[j] = (ifit_path){w->steps[j], MOST_STEPS};
  w->jobs[j] = (ifit_job){&w->contacts[j], &setup->loading,
                          speed_of(experiment, impact, &rig, setup), &w->paths[j]};
}

/* How long after first touch the bins may look. */
static double time_seen(const pulse_impact *impact, ifit_fidelity fidelity, double delay) {
  const pulse_trace *trace = &impact->traces[fidelity];
  return trace->bins[trace->count - 1].to + impact->onset_reach + delay;
}

static bool tabulate(const ifit_experiment *experiment, const pulse_impact *impact,
                     ifit_fidelity fidelity, workspace *w, size_t j) {
  const pulse *data = experiment->data;
  const ifit_outcome *outcome = &w->outcomes[j];
  const ifit_rig_values *rig = &w->rigs[j];
  const double delay = ifit_rig_delay(rig), seen = time_seen(impact, fidelity, delay);
  if (outcome->ending == IFIT_GAVE_UP || w->paths[j].count > MOST_STEPS || w->paths[j].count == 0 ||
      !(outcome->duration > 0))
    return false;
  history *h = &w->history;
  h->last = nodes_at[fidelity];
  h->step = fmin(outcome->duration, seen) / (double)h->last;
  h->per_step = 1 / h->step;
  for (size_t i = 0; i <= h->last; i++)
    w->times[i] = (double)i * h->step;
  ifit_sample_path(&w->jobs[j], w->times, h->last + 1, w->moments);
  const double gain = rig->of[IFIT_RIG_GAIN],
               scale = gain / ifit_pulse_divisor(&w->setups[j], data);
  double moment = 0;
  h->value[0] = scale * w->moments[0].force;
  h->integral[0] = 0;
  for (size_t i = 1; i <= h->last; i++) {
    h->value[i] = scale * w->moments[i].force;
    const double gained = h->step * (h->value[i - 1] + h->value[i]) / 2;
    h->integral[i] = h->integral[i - 1] + gained;
    moment += gained * (w->times[i] - h->step / 2);
  }
  h->centroid = moment / h->integral[h->last];
  h->tail = outcome->ending == IFIT_ENDED_APART && outcome->duration < seen ? 0 : h->value[h->last];
  h->turning_time = outcome->turning_time;
  h->friction = data->is_force ? 0 : 2 * gain * experiment->setup.loading.friction;
  h->lead = 0;
  h->delay = delay;
  h->drift = data->sign * rig->of[IFIT_RIG_DRIFT];
  h->offset = -h->drift * impact->baseline_time;
  return true;
}

static double integral_at(const history *h, double time) {
  if (!(time > 0))
    return 0;
  const double friction = time > h->turning_time ? h->friction * (time - h->turning_time) : 0;
  const double place = time * h->per_step;
  if (place >= (double)h->last)
    return h->integral[h->last] + h->tail * (time - h->step * (double)h->last) - friction;
  const size_t i = (size_t)place;
  const double part = place - (double)i, rise = h->value[i + 1] - h->value[i];
  return h->integral[i] + h->step * part * (h->value[i] + rise * part / 2) - friction;
}

/* Replaces the history by what the rig's filters make of it. They are given means about each node,
 * which move smoothly as a jump in the force passes one. */
static void pass_through_rig(history *h, const ifit_rig_values *rig, double seen, size_t last,
                             double *filtered) {
  const double step = seen / (double)(last - 1);
  double before = 0;
  for (size_t i = 0; i <= last; i++) {
    const double after = integral_at(h, ((double)i - 0.5) * step);
    filtered[i] = (after - before) / step;
    before = after;
  }
  ifit_rig_respond(rig, step, filtered, last + 1);
  for (size_t i = 0; i <= last; i++) {
    h->value[i] = filtered[i];
    h->integral[i] = i > 0 ? h->integral[i - 1] + step * (filtered[i - 1] + filtered[i]) / 2 : 0;
  }
  h->last = last;
  h->lead = h->step = step;
  h->per_step = 1 / step;
  h->tail = filtered[last];
  h->friction = 0;
  h->centroid += h->delay;
}

static void fill_bins(const history *h, const pulse_trace *trace, double delay, double *signal) {
  const double start = delay - h->lead;
  for (size_t i = 0; i < trace->count; i++) {
    const pulse_bin *bin = &trace->bins[i];
    signal[i] = (integral_at(h, bin->to - start) - integral_at(h, bin->from - start)) /
                (bin->to - bin->from);
  }
  for (size_t i = 0; h->drift != 0 && i < trace->count; i++)
    signal[i] += h->offset + h->drift * (trace->bins[i].from + trace->bins[i].to) / 2;
}

/* A filter shows the contact later than it began. */
static double within_reach(const history *h, double delay, double reach) {
  return ifit_clamp(delay, -reach - h->delay, reach);
}

/* One Gauss-Newton step. The slope is a difference over `span` bins either side, which spreads out
 * a jump in the force, so that the step can move it that far. */
static double improve_delay(const history *h, const pulse_trace *trace, size_t span, double delay,
                            double reach, double *signal) {
  const pulse_bin *bins = trace->bins;
  fill_bins(h, trace, delay, signal);
  double along = 0, squares = 1e-300; /* so that a flat signal gives no step */
  for (size_t i = span; i + span < trace->count; i++) {
    const double slope =
        (signal[i + span] - signal[i - span]) / (bins[i + span].to - bins[i - span].to);
    along += slope * pulse_miss(&bins[i], signal[i]);
    squares += bins[i].clipped ? 0 : slope * slope;
  }
  return within_reach(h, delay - ifit_clamp_size(along / squares, reach / 2), reach);
}

/* Starts by aligning the centroids, and improves that on the rough bins. The last steps are on the
 * bins that are compared, or else the law would be bent to align a jump. */
static double best_delay(const history *h, const pulse_impact *impact, ifit_fidelity fidelity,
                         double *signal) {
  const pulse_trace *rough = &impact->traces[IFIT_ROUGH], *own = &impact->traces[fidelity];
  const double reach = impact->onset_reach;
  double delay = impact->complete ? within_reach(h, impact->centroid - h->centroid, reach) : 0;
  for (int round = 0; round < ONSET_STEPS; round++)
    delay = improve_delay(h, rough, 1, delay, reach, signal);
  for (size_t span = own->count / rough->count; span > 1;) {
    span = (span + SPAN_DIVISOR - 1) / SPAN_DIVISOR;
    delay = improve_delay(h, own, span, delay, reach, signal);
  }
  return own->count > rough->count ? improve_delay(h, own, 1, delay, reach, signal) : delay;
}

/* Fills in the signal of a job that has been integrated. A `delay` of NaN asks for the best one.
 * Returns the delay, or NaN if the integration failed. */
static double place_signal(const ifit_experiment *experiment, const pulse_impact *impact,
                           ifit_fidelity fidelity, workspace *w, size_t j, double delay,
                           double *signal) {
  if (!tabulate(experiment, impact, fidelity, w, j))
    return NAN;
  if (ifit_rig_filters(&w->rigs[j]))
    pass_through_rig(&w->history, &w->rigs[j], time_seen(impact, fidelity, w->history.delay),
                     filtered_nodes_at[fidelity], w->filtered);
  if (isnan(delay))
    delay = best_delay(&w->history, impact, fidelity, signal);
  fill_bins(&w->history, &impact->traces[fidelity], delay, signal);
  return delay;
}

/* Filtering the difference is filtering the law and the record alike. Returns the impulse that the
 * law misses. */
static double write_residuals(const pulse_trace *trace, double *signal, bool known, double *row) {
  double impulse = 0;
  for (size_t i = 0; i < trace->count; i++) {
    signal[i] = known ? pulse_miss(&trace->bins[i], signal[i]) : NAN;
    impulse += signal[i] * trace->bins[i].duration;
  }
  if (!trace->compared_raw)
    ifit_pulse_apply(&trace->filter, signal, trace->count);
  for (size_t i = 0; i < trace->residual_count; i++)
    row[i] = trace->strength * signal[i * trace->stride];
  return impulse;
}

static double requested_delay(const ifit_experiment *experiment, const ifit_request *request,
                              int contact, const pulse_impact *impact) {
  if (impact->onset_given)
    return 0;
  return ifit_requested_unknown(experiment, request, contact, impact->unknown) - impact->onset;
}

/* Every impact of every contact is one job, so that even a single contact fills the lanes. */
void ifit_pulse_residuals(const ifit_experiment *experiment, const ifit_request *request) {
  const pulse *data = experiment->data;
  workspace *w = request->scratch;
  const size_t total = (size_t)request->count * data->count;
  const ifit_layout *layout = &experiment->layout[request->fidelity];
  size_t place = 0;
  for (size_t done = 0; done < total; done += BATCH) {
    const size_t batch = total - done < BATCH ? total - done : BATCH;
    for (size_t j = 0; j < batch; j++) {
      const int contact = (int)((done + j) / data->count);
      set_job(experiment, &data->impacts[(done + j) % data->count], &request->contacts[contact],
              ifit_requested_rig(experiment, request, contact), w, j);
    }
    ifit_integrate(w->jobs, batch, &request->accuracy, w->outcomes);
    for (size_t j = 0; j < batch; j++) {
      const pulse_impact *impact = &data->impacts[(done + j) % data->count];
      const pulse_trace *trace = &impact->traces[request->fidelity];
      const int contact = (int)((done + j) / data->count);
      double *row = request->rows + (size_t)contact * request->stride;
      place = impact == data->impacts ? 0 : place;
      const double delay =
          place_signal(experiment, impact, request->fidelity, w, j,
                       requested_delay(experiment, request, contact, impact), w->signal);
      if (!impact->onset_given)
        ifit_report_unknown(experiment, request, contact, impact->unknown, impact->onset + delay);
      const double missed = write_residuals(trace, w->signal, !isnan(delay), row + place);
      place += trace->residual_count;
      if (layout->group_count > 1)
        row[layout->groups->count + (done + j) % data->count] = missed * impact->per_impulse;
    }
  }
}

bool ifit_pulse_predict(const ifit_experiment *experiment, const pulse_impact *impact,
                        const ifit_contact *contact, void *scratch, pulse_prediction *prediction) {
  workspace *w = scratch;
  set_job(experiment, impact, contact, ifit_requested_rig(experiment, NULL, 0), w, 0);
  ifit_integrate(w->jobs, 1, &(ifit_accuracy){1e-6, .find_peak = true, .searching = true},
                 w->outcomes);
  prediction->outcome = w->outcomes[0];
  prediction->delay = place_signal(experiment, impact, IFIT_EXACT, w, 0,
                                   impact->onset_given ? 0 : NAN, prediction->signal);
  if (isnan(prediction->delay))
    return false;
  prediction->speed = w->jobs[0].speed;
  prediction->at_limit = prediction->delay == impact->onset_reach ||
                         prediction->delay == -impact->onset_reach - w->history.delay;
  w->rigs[0] = ifit_rig_stated(&(ifit_record_rig){0});
  (void)place_signal(experiment, impact, IFIT_EXACT, w, 0, prediction->delay,
                     prediction->true_signal);
  return true;
}
