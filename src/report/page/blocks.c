#include "report/page/blocks.h"

#include "core/escape.h"
#include "report/figure/render.h"
#include "report/page/state.h"

#include <stdlib.h>
#include <string.h>

ifit_page *ifit_page_new(const char *title, const char *subtitle) {
  ifit_page *page = calloc(1, sizeof *page);
  if (!page)
    return NULL;
  page->title = ifit_arena_printf(&page->arena, "%s", title);
  page->subtitle = ifit_arena_printf(&page->arena, "%s", subtitle ? subtitle : "");
  if (!page->arena.failed)
    return page;
  ifit_page_free(page);
  return NULL;
}

void ifit_page_free(ifit_page *page) {
  if (!page)
    return;
  for (ifit_side_file *side = page->newest; side; side = side->older)
    ifit_text_free(&side->file.content);
  ifit_text_free(&page->body);
  ifit_text_free(&page->contents);
  ifit_text_free(&page->figure_files);
  ifit_text_free(&page->lost);
  ifit_arena_free(&page->arena);
  free(page);
}

bool ifit_page_failed(const ifit_page *page) {
  return page->arena.failed || page->body.failed || page->contents.failed ||
         page->figure_files.failed;
}

bool ifit_page_enter(ifit_page *page, const char *closer) {
  if (closer && page->closer && strcmp(closer, page->closer) == 0)
    return false;
  ifit_text_add(&page->body, page->closer ? page->closer : "");
  page->closer = closer;
  page->table.columns = 0;
  return true;
}

ifit_text *ifit_page_markup(ifit_page *page) {
  ifit_page_enter(page, NULL);
  return &page->body;
}

void ifit_page_vprintf(ifit_page *page, const char *format, va_list arguments) {
  ifit_text plain = {0};
  ifit_text_vprintf(&plain, format, arguments);
  ifit_text_markup(&page->body, ifit_text_view(&plain));
  page->body.failed |= plain.failed;
  ifit_text_free(&plain);
}

/* The body of a function whose last named parameter is `format`. */
#define PRINT_BETWEEN(text, open, close)                                                           \
  do {                                                                                             \
    va_list arguments;                                                                             \
    va_start(arguments, format);                                                                   \
    ifit_text_add(text, open);                                                                     \
    ifit_page_vprintf(page, format, arguments);                                                    \
    ifit_text_add(&page->body, close);                                                             \
    va_end(arguments);                                                                             \
  } while (0)

void ifit_page_section(ifit_page *page, const char *format, ...) {
  ifit_text *body = ifit_page_markup(page);
  ifit_text_printf(body, "<h2 id=\"section-%d\">", ++page->sections);
  const size_t start = body->length;
  PRINT_BETWEEN(body, "", "");
  ifit_text_printf(&page->contents, "<a href=\"#section-%d\">%s</a>\n", page->sections,
                   body->failed ? "" : body->data + start);
  ifit_text_add(body, "</h2>\n");
}

void ifit_page_subsection(ifit_page *page, const char *format, ...) {
  PRINT_BETWEEN(ifit_page_markup(page), "<h3>", "</h3>\n");
}

void ifit_page_paragraph(ifit_page *page, const char *format, ...) {
  PRINT_BETWEEN(ifit_page_markup(page), "<p>", "</p>\n");
}

void ifit_page_note(ifit_page *page, const char *format, ...) {
  PRINT_BETWEEN(ifit_page_markup(page), "<p class=\"note\">", "</p>\n");
}

void ifit_page_fact(ifit_page *page, const char *name, const char *format, ...) {
  ifit_text_add(&page->body, ifit_page_enter(page, "</dl>\n") ? "<dl>\n<dt>" : "<dt>");
  ifit_text_markup(&page->body, name);
  PRINT_BETWEEN(&page->body, "</dt><dd>", "</dd>\n");
}

void ifit_page_warning(ifit_page *page, const char *message, const char *advice) {
  ifit_text *body = &page->body;
  ifit_text_add(body, ifit_page_enter(page, "</ul>\n") ? "<ul class=\"warnings\">\n<li>" : "<li>");
  ifit_text_markup(body, message);
  if (advice) {
    ifit_text_add(body, " <span class=\"advice\"><b>What to do:</b> ");
    ifit_text_markup(body, advice);
    ifit_text_add(body, "</span>");
  }
  ifit_text_add(body, "</li>\n");
}

void ifit_page_code(ifit_page *page, const char *code) {
  ifit_text *body = ifit_page_markup(page);
  ifit_text_add(body, "<pre>");
  ifit_text_markup_lines(body, code);
  ifit_text_add(body, "</pre>\n");
}

ifit_text *ifit_page_file(ifit_page *page, const char *name) {
  ifit_side_file *side = IFIT_NEW(&page->arena, ifit_side_file, 1);
  if (!side)
    return &page->lost;
  *side = (ifit_side_file){{ifit_arena_printf(&page->arena, "%s", name)}, page->newest};
  page->newest = side;
  page->file_count++;
  return &side->file.content;
}

/* Such as "figure-03-peak-force": safe in any file system, link and LaTeX document. */
static void name_figure(ifit_text *stem, int number, const char *name) {
  enum { LONGEST = 56 };
  ifit_text_printf(stem, IFIT_FIGURE_FILE "%02d", number);
  bool parted = true;
  for (const char *c = name ? name : ""; *c && stem->length < LONGEST; c++) {
    const char lower = (char)(*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c);
    const bool usable = (lower >= 'a' && lower <= 'z') || (lower >= '0' && lower <= '9');
    if (usable)
      ifit_text_printf(stem, "%s%c", parted ? "-" : "", lower);
    parted = !usable;
  }
}

static ifit_text *add_figure_file(ifit_page *page, const ifit_text *stem, const char *extension) {
  const char *name = ifit_arena_printf(&page->arena, "%s.%s", ifit_text_view(stem), extension);
  ifit_text_printf(&page->figure_files, "%s ", name ? name : "");
  ifit_text *content = name ? ifit_page_file(page, name) : &page->lost;
  /* Flushing dozens of figures would take longer than a quick fit. */
  if (content != &page->lost)
    page->newest->file.derived = true;
  return content;
}

void ifit_page_figure(ifit_page *page, const ifit_figure *figure) {
  static const char *const classes[] = {
      [IFIT_HALF_WIDTH] = "half", [IFIT_FULL_WIDTH] = "full", [IFIT_THIRD_WIDTH] = "third"};
  ifit_text *body = &page->body, stem = {0};
  const int number = ++page->figures;
  name_figure(&stem, number, figure->name);
  ifit_text_add(body, ifit_page_enter(page, "</div>\n") ? "<div class=\"figures\">\n" : "");
  ifit_text_printf(body, "<figure class=\"%s\">\n", classes[figure->width]);
  ifit_text *svg = add_figure_file(page, &stem, "svg"), *csv = add_figure_file(page, &stem, "csv");
  ifit_figure_write(figure, number, (ifit_figure_forms){body, svg, csv});
  ifit_text_printf(body, "<figcaption><b>Figure %d.</b> ", number);
  ifit_text_markup(body, figure->caption ? figure->caption : "");
  ifit_text_printf(
      body,
      " <span class=\"files\"><a href=\"%s.svg\">SVG</a> <a href=\"%s.csv\">CSV</a></span>"
      "</figcaption></figure>\n",
      ifit_text_view(&stem), ifit_text_view(&stem));
  body->failed |= stem.failed;
  ifit_text_free(&stem);
}
