/* What libmayfly-runtime asks of its host: nothing but a stream for mistakes. */

#include "base/base.h"

#include <stdio.h>

const char *
mf_host_translate (const char *text)
{
  return text;
}

void
mf_host_report_misuse (const char *function, const char *condition)
{
  (void) fprintf (stderr, "Mayfly: %s: assertion '%s' failed\n", function, condition);
}
