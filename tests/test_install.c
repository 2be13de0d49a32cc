/* `cmake --install` into a folder that is then moved. scripts/test-install does the slow checks. */
#include "support/specimens.h"

#include <string.h>

#ifdef __SANITIZE_ADDRESS__
#define LIBRARY_NEEDS "-fsanitize=address,undefined"
#else
#define LIBRARY_NEEDS ""
#endif

#define PKG_CONFIG "PKG_CONFIG_PATH=$(dirname $(find prefix -name impactfit.pc)) pkg-config"
#define LIBRARY "$(find prefix -name libimpactfit.so)"

static int install(void **state) {
  (void)state;
  /* Naming the component leaves the manifest of a real installation alone. */
  return run_shell("DESTDIR= cmake --install '%s' --prefix \"$PWD/first\" --component Unspecified "
                   "&& mv first prefix",
                   IFIT_BINARY_DIR)
      .status;
}

static void the_command_fits_an_example(void **state) {
  (void)state;
  json_t *result = run_json("prefix/bin/impactfit fit prefix/share/impactfit/fits/damper.yaml "
                            "--uncertainty none --threads 1 --json");
  assert_string_equal(text_at(result, "model"), "damper");
  assert_true(json_is_true(at_path(result, "solver/converged")));
  output_of("cd prefix/share/doc/impactfit && test -s README.md -a -s copyright -a -s "
            "docs/results.md -a -s examples/fit.c -a ! -e fits/crash.yaml");
}

static void the_library_exports_the_public_functions_alone(void **state) {
  (void)state;
  /* Of the functions that the static library has, the public ones are those that a header names. */
  const char *declared = output_of(
      "cat prefix/include/impactfit/*.h | cc -E -P -Iprefix/include - | grep -o "
      "'ifit_[a-z0-9_]*' >names && nm --defined-only '%s/libimpactfit.a' | awk '$2 == \"T\" "
      "{print $3}' | grep -Fxf names | sort",
      IFIT_BINARY_DIR);
  assert_contains(declared, "\nifit_fit\n");
  assert_string_equal(output_of("nm -D --defined-only " LIBRARY " | awk '{print $3}' | sort"),
                      declared);
  const char *dynamic = output_of("readelf -d " LIBRARY);
  assert_contains(dynamic, "[libimpactfit.so.0]");
  assert_null(strstr(dynamic, "libmpi"));
}

static void the_packages_name_what_it_was_built_with(void **state) {
  (void)state;
  const char *optional = output_of(PKG_CONFIG " --variable optional_libraries impactfit");
  /* The libraries that it links, or loads on first use. */
  const char *linked = output_of("strings " LIBRARY " | grep '^lib.*[.]so'");
  const char *flags = output_of(PKG_CONFIG " --static --libs impactfit");
  const char *config =
      output_of("grep 'set(impactfit_OPTIONAL' $(find prefix -name impactfitConfig.cmake)");
  const char *const names[] = {"matio", "sndfile"};
  for (size_t i = 0; i < 2; i++) {
    const bool built = strstr(linked, names[i]) != NULL;
    assert_int_equal(strstr(optional, names[i]) != NULL, built);
    assert_int_equal(strstr(flags, names[i]) != NULL, built);
    assert_int_equal(strstr(config, names[i]) != NULL, built);
  }
  assert_contains(flags, "-pthread");
  assert_null(strstr(linked, "libgomp"));
}

static void each_header_stands_alone(void **state) {
  (void)state;
  output_of("cc -std=c11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -Iprefix/include "
            "-xc prefix/include/impactfit/*.h");
}

static void a_project_finds_the_package(void **state) {
  (void)state;
  output_of("cmake -S prefix/share/impactfit/examples -B user -DCMAKE_PREFIX_PATH=\"$PWD/prefix\" "
            "-DCMAKE_C_FLAGS=" LIBRARY_NEEDS " && cmake --build user --target fit");
  assert_contains(output_of("OMP_NUM_THREADS=1 user/fit"), "cor 0.63");
}

static void pkg_config_gives_the_flags(void **state) {
  (void)state;
  scratch_file("version.c", "#include <impactfit/impactfit.h>\n#include <stdio.h>\n"
                            "int main(void) { puts(ifit_version()); }\n");
  assert_string_equal(output_of("cc " LIBRARY_NEEDS " version.c $(" PKG_CONFIG
                                " --cflags --libs impactfit) && LD_LIBRARY_PATH=$(" PKG_CONFIG
                                " --variable=libdir impactfit) ./a.out"),
                      output_of(PKG_CONFIG " --modversion impactfit"));
}

static void the_man_page_has_every_command_and_flag(void **state) {
  (void)state;
  assert_string_equal(
      output_of("sed -n 's/\\\\-/-/g; s/^\\.SS //p; s/^\\\\fB\\(--[a-z0-9-]*\\).*/\\1/p' "
                "prefix/share/man/man1/impactfit.1"),
      output_of("for name in $(impactfit --help | awk '/^  [a-z]/ {print $1}'); do echo $name; "
                "impactfit $name --help | awk '/^  --/ {print $1}'; done"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_command_fits_an_example),
      cmocka_unit_test(the_library_exports_the_public_functions_alone),
      cmocka_unit_test(the_packages_name_what_it_was_built_with),
      cmocka_unit_test(each_header_stands_alone),
      cmocka_unit_test(a_project_finds_the_package),
      cmocka_unit_test(pkg_config_gives_the_flags),
      cmocka_unit_test(the_man_page_has_every_command_and_flag),
  };
  if (run_shell("grep -q '^IFIT_INSTALL:BOOL=OFF' '%s/CMakeCache.txt'", IFIT_BINARY_DIR).status ==
      0)
    return SKIPPED;
  return cmocka_run_group_tests(tests, install, NULL);
}
