#include "report/page/write.h"

#include "core/escape.h"
#include "report/page/assets.h"
#include "report/page/state.h"

static void add_checksums(const ifit_page *page, ifit_text *text) {
  ifit_text_add(text, IFIT_CHECKSUMS_MARK);
  for (const ifit_side_file *side = page->newest; side; side = side->older)
    if (&side->file.content != text)
      ifit_add_checksum(text, &side->file);
  ifit_text_add(text, "\">\n");
}

static void add_document(ifit_page *page, ifit_text *text, bool with_files) {
  ifit_page_enter(page, NULL);
  ifit_text_printf(
      text,
      "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n" IFIT_PAGE_MARK
      "%s\">\n",
      with_files ? ifit_text_view(&page->figure_files) : "");
  if (with_files)
    add_checksums(page, text);
  ifit_text_add(text, "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                      "<link rel=\"icon\" href=\"data:,\">\n<title>");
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

bool ifit_page_write(ifit_page *page, const ifit_destination *to, ifit_error *error) {
  add_document(page, ifit_page_file(page, "report.html"), true);
  ifit_file *files = IFIT_NEW(&page->arena, ifit_file, page->file_count);
  if (page->arena.failed)
    return ifit_no_memory(error);
  size_t place = page->file_count;
  for (const ifit_side_file *side = page->newest; side; side = side->older)
    files[--place] = side->file;
  return ifit_destination_write(to, files, page->file_count, error);
}
