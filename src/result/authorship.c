#include "result/authorship.h"

#include "core/digest.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { OPENING_LENGTH = 4096, CHECKSUM_DIGITS = 16, LARGEST_PAGE = 1 << 30 };

#define FIGURE "figure-[0-9][0-9]*"
#define PAGE                                                                                       \
  "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n" IFIT_PAGE_MARK "*"

/* Patterns for fnmatch. Rows are only ever added, since old folders must stay recognised. */
static const struct {
  const char *name, *opening;
} signatures[] = {
    {"result.json", "*\"format\":*\"impactfit-result\"*"},
    {"curves.csv", "file,role,quantity,axis,at,measured,fitted,*"},
    {IFIT_DRAWS_NAME, "draw,*,T_b[,\n]*"},
    {"parameters.md", "Physical parameters of *\n\n| Physical | Value | *"},
    {"parameters.md", "Ranking of contact laws*\n\n| Law | Parameters | *"},
    {"parameters.tex", "\\begin{table}?!htbp?\n\\centering\\footnotesize\n\\caption{*}\n"
                       "\\smallskip\\renewcommand{\\arraystretch}{1.3}\n*"},
    {"*.html", PAGE},
    {FIGURE ".svg", "<?xml *>\n<svg *font-family=\"Helvetica, Arial, sans-serif\" "
                    "font-size=\"*\" fill=\"#1f2933\" role=\"img\"*"},
    {FIGURE ".csv", "series,quantity,*"},
    {"*.csv", "# SIMULATED, not measured: impactfit *"},
    {"shake.json", "*\"format\":*\"impactfit-shake\"*"},
    {"summary.csv", "input,status,message,*"},
    {"batch.json", "{\n  \"fingerprint\": *\"row\": {*"},
    {"batch.json", "{\n  \"bad_input\": *\"row\": {*"},
};

const char *const *ifit_output_names(ifit_output_kind kind) {
  enum { MOST_NAMES = 6 };
  static const char *const names[IFIT_EXPORT_OUTPUT + 1][MOST_NAMES] = {
      [IFIT_FIT_OUTPUT] = {"result.json", "curves.csv", "parameters.md", "parameters.tex",
                           "report.html"},
      [IFIT_BOUNCE_OUTPUT] = {"bounces.csv", "contacts.csv", "trajectory.csv", "report.html"},
      [IFIT_SHAKE_OUTPUT] = {"shake.json", "runs.csv", "report.html"},
      [IFIT_BATCH_OUTPUT] = {"summary.csv", "index.html"},
      [IFIT_INSPECT_OUTPUT] = {"report.html"}};
  return names[kind];
}

/* Bytes beyond ASCII become spaces, so that the caller's locale has no say in a match. False
 * if another run has just taken the file away. */
static bool read_opening(const char *path, char opening[OPENING_LENGTH]) {
  const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  if (descriptor < 0 && errno == ENOENT)
    return false;
  const ssize_t count = descriptor < 0 ? 0 : read(descriptor, opening, OPENING_LENGTH - 1);
  if (descriptor >= 0)
    close(descriptor);
  opening[count > 0 ? count : 0] = '\0';
  for (char *at = opening; *at; at++)
    if ((unsigned char)*at > 0x7f)
      *at = ' ';
  return true;
}

/* An export says so in its first line, or in the second where a comment has to be opened. */
static bool opens_as_export(char *opening) {
  /* An FMU is a zip, in which the name of the first member follows a header of fixed length. */
  enum { ZIP_HEADER = 30 };
  static const char member[] = "sources/impactfit_contact.c";
  if (memcmp(opening, "PK\3\4", 4) == 0)
    return memcmp(opening + ZIP_HEADER, member, sizeof member - 1) == 0;
  char *first_end = strchr(opening, '\n');
  if (first_end)
    first_end[1 + strcspn(first_end + 1, "\n")] = '\0';
  return fnmatch("* A contact law for *, written by impactfit *", opening, 0) == 0;
}

static bool opens_as_named(const char *name, const char *opening) {
  for (size_t i = 0; i < IFIT_COUNT(signatures); i++)
    if (fnmatch(signatures[i].name, name, 0) == 0 &&
        fnmatch(signatures[i].opening, opening, FNM_NOESCAPE) == 0)
      return true;
  return false;
}

ifit_authorship ifit_authorship_of(const char *path, ifit_output_kind kind) {
  struct stat status;
  if (lstat(path, &status) != 0)
    return IFIT_FILE_ABSENT;
  if (!S_ISREG(status.st_mode))
    return S_ISDIR(status.st_mode) ? IFIT_FILE_FOLDER : IFIT_FILE_FOREIGN;
  if (status.st_size == 0)
    return IFIT_FILE_EMPTY;
  char opening[OPENING_LENGTH] = "";
  if (!read_opening(path, opening))
    return IFIT_FILE_ABSENT;
  const bool ours = kind == IFIT_EXPORT_OUTPUT ? opens_as_export(opening)
                                               : opens_as_named(ifit_base_name(path), opening);
  return ours ? IFIT_FILE_OURS : IFIT_FILE_FOREIGN;
}

/* A page shows its own command, where no text of a user's can stand. */
static ifit_output_kind kind_of_page(const char *page) {
  if (strstr(page, "<pre>impactfit bounce"))
    return IFIT_BOUNCE_OUTPUT;
  if (strstr(page, "<pre>impactfit inspect"))
    return IFIT_INSPECT_OUTPUT;
  return strstr(page, "<pre>impactfit shake") ? IFIT_SHAKE_OUTPUT : IFIT_FIT_OUTPUT;
}

static void list_figures(ifit_found_report *report, const char *list, ifit_arena *arena) {
  const size_t length = strspn(list, "abcdefghijklmnopqrstuvwxyz0123456789-. ");
  char *names = ifit_arena_printf(arena, "%.*s", (int)length, list), *rest = NULL;
  report->figures = IFIT_NEW(arena, const char *, length / strlen("figure-") + 1);
  if (!names || !report->figures)
    return;
  for (const char *name = strtok_r(names, " ", &rest); name; name = strtok_r(NULL, " ", &rest))
    if (fnmatch(FIGURE, name, 0) == 0)
      report->figures[report->figure_count++] = name;
}

static const char *listed_checksums(const char *page, ifit_arena *arena) {
  const char *list = strstr(page, IFIT_CHECKSUMS_MARK);
  if (!list)
    return NULL;
  list += strlen(IFIT_CHECKSUMS_MARK);
  return ifit_arena_printf(arena, "%.*s", (int)strcspn(list, "\""), list);
}

ifit_found_report ifit_find_report(const char *folder, ifit_arena *arena) {
  ifit_found_report report = {IFIT_NO_OUTPUT};
  const char *path = ifit_arena_printf(arena, "%s/report.html", folder);
  if (!path || ifit_authorship_of(path, IFIT_FIT_OUTPUT) != IFIT_FILE_OURS)
    return report;
  ifit_text page = {0};
  const char *mark = ifit_read_file(path, LARGEST_PAGE, &page, NULL)
                         ? strstr(ifit_text_view(&page), IFIT_PAGE_MARK)
                         : NULL;
  if (mark) {
    report.kind = kind_of_page(mark);
    list_figures(&report, mark + strlen(IFIT_PAGE_MARK), arena);
    report.checksums = listed_checksums(mark, arena);
  }
  arena->failed |= page.failed;
  ifit_text_free(&page);
  return report;
}

void ifit_add_checksum(ifit_text *list, const ifit_file *file) {
  if (file->derived || !file->name || strcmp(file->name, "result.json") == 0)
    return;
  const ifit_digest digest =
      ifit_bytes_digest(ifit_text_view(&file->content), file->content.length);
  ifit_text_printf(list, "%s=%.*s ", file->name, CHECKSUM_DIGITS, digest.hex);
}

bool ifit_was_edited(const ifit_found_report *report, const char *path) {
  const char *name = ifit_base_name(path);
  const char *entry = report->checksums ? strstr(report->checksums, name) : NULL;
  if (!entry || entry[strlen(name)] != '=')
    return false;
  const ifit_digest digest = ifit_file_digest(path);
  return strncmp(entry + strlen(name) + 1, digest.hex, CHECKSUM_DIGITS) != 0;
}
