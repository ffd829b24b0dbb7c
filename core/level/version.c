/* The library's version, error domain and text domain. */

#include "config.h"

#include <libintl.h>
#include <mayfly/mayfly.h>

G_DEFINE_QUARK (mf - error - quark, mf_error)

/* Before main(), so that a program that keeps the catalogues elsewhere has the last word. Whatever can fail refers to
 * the error domain, so a static link takes this file too. */
__attribute__ ((constructor)) static void
bind_text_domain (void)
{
  bindtextdomain (GETTEXT_PACKAGE, MAYFLY_CONFIGURED_LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
}

const char *
mf_version (void)
{
  return MAYFLY_VERSION;
}
