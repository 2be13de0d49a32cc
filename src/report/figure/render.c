#include "report/figure/render.h"

#include "core/escape.h"
#include "core/parallel.h"
#include "report/figure/corner.h"
#include "report/figure/csv.h"
#include "report/figure/frame.h"
#include "report/figure/layout.h"
#include "report/figure/legend.h"
#include "report/figure/marks.h"
#include "report/figure/svg.h"

#include <stdio.h>

static const struct {
  double width, panel_height;
} sizes[] = {[IFIT_HALF_WIDTH] = {440, 236},
             [IFIT_FULL_WIDTH] = {904, 250},
             [IFIT_THIRD_WIDTH] = {286, 150}};

static void add_description(ifit_text *text, const ifit_figure *figure) {
  if (figure->drawn) {
    ifit_text_add(text, "corner plot");
    return;
  }
  ifit_text_markup(text, figure->y[0].name ? figure->y[0].name : "");
  ifit_text_add(text, " against ");
  ifit_text_markup(text, figure->x.name ? figure->x.name : "");
}

/* `id` is unique on the page. Without a class, the SVG is a file of its own. */
static void add_svg(ifit_text *text, const ifit_drawing *d, const char *id,
                    const char *class_name) {
  const bool live = class_name != NULL;
  if (live)
    ifit_text_printf(text, "<svg class=\"%s\"", class_name);
  else
    ifit_text_printf(text,
                     "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                     "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\"",
                     d->width, d->height);
  ifit_text_printf(text,
                   " viewBox=\"0 0 %.0f %.0f\" font-family=\"Helvetica, Arial, sans-serif\" "
                   "font-size=\"%d\" fill=\"" IFIT_SVG_INK "\" role=\"%s\" aria-label=\"",
                   d->width, d->height, IFIT_SVG_FONT, live ? "group" : "img");
  add_description(text, d->figure);
  ifit_text_add(text, "\">\n");
  if (!live) {
    ifit_text_add(text, "<desc>");
    ifit_text_markup(text, d->figure->caption ? d->figure->caption : "");
    ifit_text_printf(text, "</desc>\n<rect width=\"%.0f\" height=\"%.0f\" fill=\"#fff\"/>\n",
                     d->width, d->height);
  }
  for (int p = 0; p < d->panel_count; p++)
    ifit_text_printf(text,
                     "<clipPath id=\"%s%d\"><rect x=\"%.0f\" y=\"%.0f\" width=\"%.0f\" "
                     "height=\"%.0f\"/></clipPath>\n",
                     id, p, d->x.from, d->y[p].to - 1, d->x.to - d->x.from + 1,
                     d->y[p].from - d->y[p].to + 2);
  if (d->figure->drawn) {
    ifit_draw_corner(text, d->figure);
  } else {
    ifit_draw_frame(text, d);
    for (size_t i = 0; i < d->figure->count; i++)
      ifit_draw_series(text, d, i, id, live);
    ifit_draw_legend(text, d, live);
  }
  ifit_text_add(text, "</svg>\n");
}

enum { HTML, CSV, SVG, FORM_COUNT };

typedef struct {
  const ifit_drawing *drawing;
  const char *id, *class_name;
  ifit_text *texts[FORM_COUNT]; /* NULL for a form that is not wanted */
} forms_to_write;

static void write_form(void *context, size_t form) {
  const forms_to_write *all = context;
  if (all->texts[form] && form == CSV)
    ifit_write_figure_csv(all->texts[form], all->drawing);
  else if (all->texts[form])
    add_svg(all->texts[form], all->drawing, all->id, form == HTML ? all->class_name : NULL);
}

static void write_at(const ifit_figure *figure, ifit_figure_width width, int number,
                     const char *class_name, ifit_figure_forms forms) {
  char id[48];
  snprintf(id, sizeof id, "%s-%d-", class_name, number);
  ifit_drawing drawing;
  const bool laid_out =
      ifit_drawing_lay_out(&drawing, figure, sizes[width].width, sizes[width].panel_height);
  forms_to_write all = {&drawing, id, class_name, {forms.html, forms.csv, forms.svg}};
  if (laid_out) /* Without memory for them, the two files are one stand-in. */
    ifit_parallel_for(forms.svg == forms.csv ? 1 : IFIT_IDLE_THREADS, FORM_COUNT, write_form, &all);
  for (size_t form = 0; form < FORM_COUNT; form++)
    if (all.texts[form])
      all.texts[form]->failed |= !laid_out;
  ifit_arena_free(&drawing.arena);
}

static void write_corner(const ifit_figure *figure, ifit_figure_forms forms) {
  ifit_drawing drawing = {figure};
  ifit_corner_size(figure, &drawing.width, &drawing.height);
  if (forms.html)
    add_svg(forms.html, &drawing, "", "plot");
  if (forms.svg)
    add_svg(forms.svg, &drawing, "", NULL);
  if (forms.csv)
    ifit_write_corner_csv(forms.csv, figure);
}

void ifit_figure_write(const ifit_figure *figure, int number, ifit_figure_forms forms) {
  if (figure->drawn) {
    write_corner(figure, forms);
    return;
  }
  const bool wide = figure->width == IFIT_FULL_WIDTH;
  write_at(figure, figure->width, number, wide ? "wide" : "plot", forms);
  /* Shrunk to a phone, a wide figure's text could not be read, so it is drawn again. */
  if (wide && forms.html)
    write_at(figure, IFIT_HALF_WIDTH, number, "narrow", (ifit_figure_forms){forms.html});
}
