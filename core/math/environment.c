/* Setting an unusual floating-point environment aside, and putting it back. */

#include "math/environment.h"

void
mf_environment_replace (MfEnvironment *environment)
{
  environment->replaced = fegetenv (&environment->hosts) == 0 && fesetenv (FE_DFL_ENV) == 0;
}

void
mf_environment_put_back (const MfEnvironment *environment)
{
  (void) fesetenv (&environment->hosts);
}
