/* Shared loops, and the library as a guest in a host that forks or is short of threads. */
#include "core/parallel.h"
#include "support/check.h"

#include <impactfit/impactfit.h>

#include <dirent.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OUTER = 23, INNER = 57, THREADS = 5 };

typedef struct {
  atomic_int visits[OUTER][INNER];
  atomic_bool saw_idle;
} tally;

static void visit(void *row, size_t index) {
  ((atomic_int *)row)[index]++;
}

static void visit_row(void *context, size_t index) {
  tally *t = context;
  if (ifit_idle_threads() > 0)
    t->saw_idle = true;
  ifit_parallel_for(IFIT_IDLE_THREADS, INNER, visit, t->visits[index]);
}

static bool visits_each_once(int threads) {
  tally t = {0};
  ifit_parallel_for(threads, OUTER, visit_row, &t);
  bool once = threads > 1 || !t.saw_idle;
  for (int i = 0; i < OUTER; i++)
    for (int j = 0; j < INNER; j++)
      once &= t.visits[i][j] == 1;
  return once;
}

static int living_threads(void) {
  DIR *tasks = opendir("/proc/self/task");
  assert_non_null(tasks);
  int count = 0;
  for (const struct dirent *entry = readdir(tasks); entry; entry = readdir(tasks))
    count += entry->d_name[0] != '.';
  closedir(tasks);
  return count;
}

static void nested_loops_visit_each_index_once(void **state) {
  (void)state;
  for (int round = 0; round < 50; round++)
    assert_true(visits_each_once(1 + round % THREADS));
}

static void one_thread_means_one_even_within_a_team(void **state) {
  (void)state;
  ifit_team team;
  ifit_team_begin(&team, THREADS);
  assert_int_equal(ifit_idle_threads(), THREADS - 1);
  assert_true(visits_each_once(1));
  assert_true(visits_each_once(THREADS));
  ifit_team_end(&team);
  assert_int_equal(ifit_idle_threads(), 0);
}

static void assert_in_child(bool (*check)(void)) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(check() ? 0 : 1);
  }
  int status = -1;
  assert_int_equal(waitpid(child, &status, 0), child);
  assert_int_equal(status, 0);
}

static bool fits(void) {
  ifit_options *options = ifit_options_new();
  ifit_options_set(options, "threads", "3", NULL);
  ifit_options_set(options, "model", "hunt-crossley", NULL);
  ifit_study *study = ifit_study_new();
  ifit_study_add_file(study, IFIT_SOURCE_DIR "/tests/cases/answers/ball.csv", NULL, NULL);
  ifit_result *result = ifit_fit(study, options, NULL);
  const bool fitted = result != NULL;
  ifit_result_free(result);
  ifit_study_free(study);
  ifit_options_free(options);
  return fitted;
}

static void a_child_fits_after_its_parent_has(void **state) {
  (void)state;
  assert_true(fits());
  assert_in_child(fits);
}

/* No machine has room for a stack of this size. */
static bool fits_where_no_thread_can_start(void) {
  pthread_attr_t huge;
  pthread_attr_init(&huge);
  pthread_attr_setstacksize(&huge, (size_t)1 << (8 * sizeof(size_t) - 2));
  pthread_setattr_default_np(&huge);
  ifit_team team;
  ifit_team_begin(&team, THREADS);
  const bool alone = visits_each_once(THREADS) && living_threads() == 1;
  ifit_team_end(&team);
  return alone && fits();
}

static void a_thread_that_cannot_start_is_done_without(void **state) {
  (void)state;
  assert_in_child(fits_where_no_thread_can_start);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(nested_loops_visit_each_index_once),
      cmocka_unit_test(one_thread_means_one_even_within_a_team),
      cmocka_unit_test(a_child_fits_after_its_parent_has),
      cmocka_unit_test(a_thread_that_cannot_start_is_done_without),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
