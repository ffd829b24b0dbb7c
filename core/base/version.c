/* The library's version. */

#include "config.h"

#include <mayfly/runtime.h>

const char *
mf_version (void)
{
  return MAYFLY_VERSION;
}
