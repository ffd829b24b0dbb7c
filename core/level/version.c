/* The library's version and error domain. */

#include "config.h"

#include <mayfly/mayfly.h>

G_DEFINE_QUARK (mf - error - quark, mf_error)

const char *
mf_version (void)
{
  return MAYFLY_VERSION;
}
