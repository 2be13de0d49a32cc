/* A law's signal in the bins of a pulse.
 *
 * An onset that the request leaves open is eliminated: each law gets the one that suits it best, by
 * a fixed number of Gauss-Newton steps, which keeps the residuals smooth in the law. */
#include "experiment/pulse/model.h"

#include "experiment/clamp.h"
#include "experiment/pulse/speeds.h"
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

/* The signal as straight lines between evenly spaced times from first touch, with its integral. */
typedef struct {
  size_t last;
  double step, per_step;
  double value[MOST_NODES + 1], integral[MOST_NODES + 1];
  double tail; /* after the last node */
  /* An accelerometer also feels friction turn round. */
  double turning_time, friction;
  double centroid;
} history;

typedef struct {
  ifit_contact contacts[BATCH];
  ifit_job jobs[BATCH];
  ifit_outcome outcomes[BATCH];
  ifit_path paths[BATCH];
  double times[MOST_NODES + 1];
  ifit_moment moments[MOST_NODES + 1];
  history history;
  double signal[PULSE_MOST_BINS];
  ifit_segment steps[BATCH][MOST_STEPS];
} workspace;

size_t ifit_pulse_scratch_size(void) {
  return sizeof(workspace);
}

static void set_job(const ifit_experiment *experiment, const pulse_impact *impact,
                    const ifit_contact *contact, workspace *w, size_t j) {
  w->contacts[j] =
      ifit_contact_with_mass(contact, experiment->mass > 0 ? experiment->mass : contact->mass);
  w->paths[j] = (ifit_path){w->steps[j], MOST_STEPS};
  w->jobs[j] = (ifit_job){&w->contacts[j], &experiment->setup.loading, impact->speed, &w->paths[j]};
}

static bool tabulate(const ifit_experiment *experiment, const pulse_impact *impact,
                     ifit_fidelity fidelity, workspace *w, size_t j) {
  const pulse *data = experiment->data;
  const ifit_outcome *outcome = &w->outcomes[j];
  const pulse_trace *trace = &impact->traces[fidelity];
  const double seen = trace->bins[trace->count - 1].to + impact->onset_reach;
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
  const double scale = 1 / ifit_pulse_divisor(experiment, data);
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
  h->friction = data->is_force ? 0 : 2 * experiment->setup.loading.friction;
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

static void fill_bins(const history *h, const pulse_trace *trace, double delay, double *signal) {
  for (size_t i = 0; i < trace->count; i++) {
    const pulse_bin *bin = &trace->bins[i];
    signal[i] = (integral_at(h, bin->to - delay) - integral_at(h, bin->from - delay)) /
                (bin->to - bin->from);
  }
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
  return ifit_clamp_size(delay - ifit_clamp_size(along / squares, reach / 2), reach);
}

/* Starts by aligning the centroids, and improves that on the rough bins. The last steps are on the
 * bins that are compared, or else the law would be bent to align a jump. */
static double best_delay(const history *h, const pulse_impact *impact, ifit_fidelity fidelity,
                         double *signal) {
  const pulse_trace *rough = &impact->traces[IFIT_ROUGH], *own = &impact->traces[fidelity];
  const double reach = impact->onset_reach;
  double delay = impact->complete ? ifit_clamp_size(impact->centroid - h->centroid, reach) : 0;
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
    for (size_t j = 0; j < batch; j++)
      set_job(experiment, &data->impacts[(done + j) % data->count],
              &request->contacts[(done + j) / data->count], w, j);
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
  set_job(experiment, impact, contact, w, 0);
  ifit_integrate(w->jobs, 1, &(ifit_accuracy){1e-6, .find_peak = true, .searching = true},
                 w->outcomes);
  prediction->outcome = w->outcomes[0];
  prediction->delay = place_signal(experiment, impact, IFIT_EXACT, w, 0,
                                   impact->onset_given ? 0 : NAN, prediction->signal);
  return !isnan(prediction->delay);
}
