/* Reports in a real browser, under a real mouse. The data are simulated. */
#include "support/browser.h"
#include "support/fitting.h"

#include <string.h>

#define TITLE "<img src=x onerror=alert(1)> & a title long enough to need several lines on a phone"

static browser chromium;

static const char *text_of(const char *expression) {
  return format("%s",
                json_string_value(browser_value(&chromium, format("String(%s)", expression))));
}

static void open_report(const char *folder, int width) {
  browser_call(
      &chromium, "Emulation.setDeviceMetricsOverride",
      format("{'width': %d, 'height': 800, 'deviceScaleFactor': 1, 'mobile': false}", width));
  browser_open(&chromium, scratch_path(format("%s/report.html", folder)));
}

/* Moves the mouse to the middle of an element, or `aside` pixels to the right of that. */
static void point_at(const char *element, int aside, bool click) {
  /* Scrolling hides the tip, and is told of only with the next frame. */
  browser_value(
      &chromium,
      format("%s.closest('figure').scrollIntoView(), new Promise(requestAnimationFrame)", element));
  const char *place = text_of(format("(r => `'x': ${r.x + r.width / 2 + %d}, 'y': ${r.y + r.height "
                                     "/ 2}`)(%s.getBoundingClientRect())",
                                     aside, element));
  const char *const types[] = {"mouseMoved", "mousePressed", "mouseReleased"};
  for (int i = 0; i < (click ? 3 : 1); i++)
    browser_call(&chromium, "Input.dispatchMouseEvent",
                 format("{'type': '%s', %s, 'button': '%s', 'clickCount': 1}", types[i], place,
                        i ? "left" : "none"));
}

/* The page itself is the only request. */
static void assert_quiet(void) {
  assert_int_equal(browser_events(&chromium, "Network.requestWillBeSent"), 1);
  assert_int_equal(browser_events(&chromium, "Runtime.exceptionThrown") +
                       browser_events(&chromium, "Runtime.consoleAPICalled") +
                       browser_events(&chromium, "Log.entryAdded"),
                   0);
}

#define TIP "(t => t.hidden ? '' : t.innerText)(document.getElementById('tip'))"
#define SIXTH_POINT "document.querySelector('[data-fields^=data] g').children[5]"
#define KEY(label) "[...document.querySelectorAll('.key')].find(k => k.textContent == '" label "')"
#define SHOWN(label)                                                                               \
  "document.querySelector('[data-fields^=" label "]').getBoundingClientRect().width > 0"

static void hovering_shows_a_point_and_its_row(void **state) {
  (void)state;
  json_t *cor = at_path(run_json("cat one/result.json"), "experiments/0/quantities/0");
  open_report("one", 1100);
  assert_string_equal(text_of("document.title"), TITLE);
  assert_string_equal(text_of(TIP), "");
  point_at(SIXTH_POINT, 0, false);
  assert_contains(text_of(TIP),
                  format("restitution %.4f", floor(1e4 * number_at(cor, "measured/5")) / 1e4));
  assert_contains(text_of(TIP), format("\nline %.0f", number_at(cor, "line/5")));
  point_at(SIXTH_POINT, 170, false);
  assert_string_equal(text_of(TIP), "");
  assert_quiet();
}

static void a_legend_entry_toggles_its_curve(void **state) {
  (void)state;
  open_report("several", 1100);
  point_at(KEY("tsuji"), 0, true);
  assert_string_equal(text_of(SHOWN("tsuji")), "false");
  assert_string_equal(text_of(SHOWN("damper")), "true");
  browser_call(&chromium, "Input.dispatchKeyEvent", "{'type': 'keyDown', 'key': 'Enter'}");
  assert_string_equal(text_of(SHOWN("tsuji")), "true");
  point_at(KEY("data"), 0, true);
  assert_string_equal(text_of(SHOWN("data")), "false");
  assert_quiet();
}

static void nothing_overlaps_or_is_cut_off_on_a_desktop_or_a_phone(void **state) {
  (void)state;
  for (int i = 0; i < 4; i++) {
    open_report(i % 2 ? "several" : "one", i < 2 ? 1100 : 375);
    assert_string_equal(
        json_string_value(browser_value(
            &chromium, read_file(IFIT_SOURCE_DIR "/tests/fixtures/layout_faults.js"))),
        "");
    assert_quiet();
  }
}

static void the_page_is_complete_without_its_script(void **state) {
  (void)state;
  const char *content =
      "document.querySelector('main').innerText + document.querySelectorAll('path').length";
  open_report("one", 1100);
  const char *scripted = text_of(content);
  browser_call(&chromium, "Emulation.setScriptExecutionDisabled", "{'value': true}");
  open_report("one", 1100);
  assert_string_equal(text_of("document.getElementById('tip')"), "null");
  assert_string_equal(text_of(content), scripted);
  assert_contains(text_of(SIXTH_POINT ".querySelector('title').textContent"), ", line 9");
}

static int write_reports(void **state) {
  (void)state;
  return run_shell("impactfit fit " FITS "/damper.yaml --title '" TITLE "' --out one && "
                   "impactfit compare " FITS
                   "/damper.yaml --models damper,tsuji --uncertainty linear --out several")
      .status;
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(hovering_shows_a_point_and_its_row),
      cmocka_unit_test(a_legend_entry_toggles_its_curve),
      cmocka_unit_test(nothing_overlaps_or_is_cut_off_on_a_desktop_or_a_phone),
      cmocka_unit_test(the_page_is_complete_without_its_script),
  };
#ifdef __SANITIZE_ADDRESS__
  const bool wanted = false; /* the pages are the same as in the plain build */
#else
  const bool wanted = true;
#endif
  if (!wanted || !browser_start(&chromium))
    return SKIPPED;
  const int failures = cmocka_run_group_tests(tests, write_reports, NULL);
  browser_stop(&chromium);
  return failures;
}
