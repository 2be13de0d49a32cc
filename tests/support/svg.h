/* Reading SVG back with a real XML parser. */
#ifndef IFIT_TESTS_SVG_H
#define IFIT_TESTS_SVG_H

/* The content of every element with this name, one a line. The SVG must be well-formed, and hold
 * only elements that draw. The text lasts until the test program ends. */
const char *svg_contents(const char *svg, const char *element);

#endif
