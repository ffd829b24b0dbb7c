/* What libmayfly gives the runtime inside it: translations, GLib's log, and an error domain. */

#include "config.h"

#include <glib/gi18n-lib.h>
#include <mayfly/mayfly.h>

#include "base/base.h"

G_DEFINE_QUARK (mf - error - quark, mf_error)

/* Before main(), so that a program that keeps the catalogues elsewhere has the last word. */
__attribute__ ((constructor)) static void
bind_text_domain (void)
{
  bindtextdomain (GETTEXT_PACKAGE, MAYFLY_CONFIGURED_LOCALEDIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
}

const char *
mf_host_translate (const char *text)
{
  return g_dgettext (GETTEXT_PACKAGE, text);
}

void
mf_host_report_misuse (const char *function, const char *condition)
{
  g_return_if_fail_warning (G_LOG_DOMAIN, function, condition);
}
