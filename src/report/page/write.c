#include "report/page/write.h"

#include "core/escape.h"
#include "report/page/assets.h"
#include "report/page/state.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void add_document(ifit_page *page, ifit_text *text, bool with_files) {
  ifit_page_enter(page, NULL);
  ifit_text_printf(
      text,
      "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n" IFIT_FIGURE_LIST
      "%s\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<link rel=\"icon\" href=\"data:,\">\n<title>",
      with_files ? ifit_text_view(&page->figure_files) : "");
  ifit_text_markup(text, page->title);
  ifit_text_add(text, "</title>\n<style>\n");
  ifit_add_page_style(text);
  ifit_text_printf(text, "%s</style></head>\n<body><header><h1>",
                   with_files ? "" : ".files{display:none}\n");
  ifit_text_markup(text, page->title);
  ifit_text_add(text, "</h1>\n<p>");
  ifit_text_markup(text, page->subtitle);
  ifit_text_add(text, "</p>\n");
  if (page->sections > 2)
    ifit_text_printf(text, "<nav>%s</nav>", ifit_text_view(&page->contents));
  ifit_text_add(text, "</header>\n<main>\n");
  ifit_text_add(text, ifit_text_view(&page->body));
  ifit_text_add(text, "</main>\n<script>\n");
  ifit_add_page_script(text);
  ifit_text_add(text, "</script></body></html>\n");
  text->failed |= ifit_page_failed(page);
}

void ifit_page_html(ifit_page *page, ifit_text *text) {
  add_document(page, text, false);
}

/* The input that a file of the folder is, or NULL. */
static const char *input_at(const ifit_destination *to, const char *path) {
  for (size_t i = 0; i < to->input_count && path; i++)
    if (to->inputs[i] && ifit_same_file(path, to->inputs[i]))
      return to->inputs[i];
  return NULL;
}

/* The names that the page at `path` lists, each followed by a space; or "". */
static const char *listed_figures(const char *path, ifit_arena *arena) {
  enum { LONGEST_HEAD = 1 << 18 };
  char *head = IFIT_NEW(arena, char, LONGEST_HEAD + 1);
  struct stat status;
  if (!head || !path || stat(path, &status) != 0 || !S_ISREG(status.st_mode))
    return "";
  FILE *file = fopen(path, "rb");
  if (!file)
    return "";
  head[fread(head, 1, LONGEST_HEAD, file)] = '\0';
  fclose(file);
  char *list = strstr(head, IFIT_FIGURE_LIST);
  if (!list)
    return "";
  list += strlen(IFIT_FIGURE_LIST);
  list[strspn(list, "abcdefghijklmnopqrstuvwxyz0123456789-. ")] = '\0';
  return list;
}

/* Removes the figures in the list `old`, but for those in `kept`. */
static void remove_figures(const ifit_destination *to, const char *old, const char *kept,
                           ifit_arena *arena) {
  for (const char *end = strchr(old, ' '); end; old = end + 1, end = strchr(old, ' ')) {
    const int length = (int)(end - old);
    const char *entry = ifit_arena_printf(arena, "%.*s ", length, old);
    const char *path = ifit_arena_printf(arena, "%s/%.*s", to->folder, length, old);
    if (!entry || !path || strncmp(old, IFIT_FIGURE_FILE, strlen(IFIT_FIGURE_FILE)) != 0)
      continue;
    if (!strstr(kept, entry) && !input_at(to, path))
      unlink(path);
  }
}

static const char *page_name(const ifit_destination *to) {
  return to->name ? to->name : "report.html";
}

void ifit_page_remove(const ifit_destination *to) {
  ifit_arena arena = {0};
  const char *path = ifit_arena_printf(&arena, "%s/%s", to->folder, page_name(to));
  remove_figures(to, listed_figures(path, &arena), "", &arena);
  if (path && !input_at(to, path))
    unlink(path);
  ifit_arena_free(&arena);
}

bool ifit_page_write(ifit_page *page, const ifit_destination *to, ifit_error *error) {
  ifit_arena *arena = &page->arena;
  if (!to->folder || !*to->folder)
    return ifit_reject(error, "no folder was named for %s; name one with --out", page_name(to));
  if (!ifit_check_folder(to->folder, error))
    return false;
  add_document(page, ifit_page_file(page, page_name(to)), true);
  const char *old =
      listed_figures(ifit_arena_printf(arena, "%s/%s", to->folder, page_name(to)), arena);
  ifit_file *files = IFIT_NEW(arena, ifit_file, page->file_count);
  size_t place = page->file_count;
  for (const ifit_side_file *side = page->newest; side && !arena->failed; side = side->older) {
    const char *path = ifit_arena_printf(arena, "%s/%s", to->folder, side->file.name),
               *input = input_at(to, path);
    if (input)
      return ifit_reject(error,
                         "%s would be written over the input %s; choose another folder with --out",
                         path, input);
    files[--place] = side->file;
  }
  if (arena->failed)
    return ifit_no_memory(error);
  if (!ifit_write_files(to->folder, files, page->file_count, error))
    return false;
  remove_figures(to, old, ifit_text_view(&page->figure_files), arena);
  return true;
}
