/* What a program that is not compiled again relies on: constants, and where members lie. */
#include <impactfit/batch.h>
#include <impactfit/bounce.h>
#include <impactfit/compare.h>
#include <impactfit/law.h>

#include <stdint.h>

_Static_assert(IFIT_OK == 0 && IFIT_FAILED == 1 && IFIT_BAD_INPUT == 2, "statuses");
_Static_assert(IFIT_TEXT == 0 && IFIT_JSON == 1 && IFIT_CSV == 2, "formats");
_Static_assert(IFIT_BATCH_FITTED == 0 && IFIT_BATCH_REUSED == 1 && IFIT_BATCH_BAD_INPUT == 2 &&
                   IFIT_BATCH_FAILED == 3 && IFIT_BATCH_PENDING == 4,
               "outcomes");

#if UINTPTR_MAX == UINT64_MAX
#define SIZE(type, size) _Static_assert(sizeof(type) == (size), #type)
#define AT(type, member, offset) _Static_assert(offsetof(type, member) == (offset), #member)

SIZE(ifit_error, 1024);
AT(ifit_error, message, 4);

SIZE(ifit_impact, 40);
AT(ifit_impact, cor, 8);
AT(ifit_impact, duration, 16);
AT(ifit_impact, max_compression, 24);
AT(ifit_impact, peak_force, 32);

SIZE(ifit_fitted, 40);
AT(ifit_fitted, low, 8);
AT(ifit_fitted, high, 16);
AT(ifit_fitted, unit, 24);
AT(ifit_fitted, status, 32);

SIZE(ifit_ranked, 48);
AT(ifit_ranked, model, 8);
AT(ifit_ranked, aicc, 16);
AT(ifit_ranked, bic, 24);
AT(ifit_ranked, cv_error, 32);
AT(ifit_ranked, free_parameters, 40);
AT(ifit_ranked, tied, 44);

SIZE(ifit_bounce_contact, 24);
AT(ifit_bounce_contact, lift_off, 8);
AT(ifit_bounce_contact, apex, 16);

SIZE(ifit_law_variable, 32);
AT(ifit_law_variable, unit, 8);
AT(ifit_law_variable, low, 16);
AT(ifit_law_variable, high, 24);

/* These two may grow at the end. */
AT(ifit_law_point, compression, 0);
AT(ifit_law_point, velocity, 8);
AT(ifit_law_point, direction, 16);
AT(ifit_law_point, max_compression, 24);
AT(ifit_law_point, parameters, 32);
AT(ifit_law_point, states, 40);
AT(ifit_law_point, rates, 48);

AT(ifit_law_definition, size, 0);
AT(ifit_law_definition, name, 8);
AT(ifit_law_definition, force, 16);
AT(ifit_law_definition, context, 24);
AT(ifit_law_definition, parameters, 32);
AT(ifit_law_definition, parameter_count, 40);
AT(ifit_law_definition, states, 48);
AT(ifit_law_definition, state_count, 56);
AT(ifit_law_definition, pulls, 64);
#endif
