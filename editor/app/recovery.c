/* Offers back the unsaved work that a crash left behind. */

#include "config.h"

#include "app/recovery.h"

#include "app/dialogs.h"
#include "document/drafts.h"

#include <glib/gi18n.h>

#define MAX_LISTED 6

static void
on_answered (GObject *dialog, const char *response, MayflyApplication *application)
{
  g_autoptr (GPtrArray) leftovers = g_object_steal_data (dialog, "leftovers");

  for (guint i = 0; leftovers != NULL && i < leftovers->len && !g_str_equal (response, "cancel"); i++)
    {
      MayflyLeftover *leftover = leftovers->pdata[i];

      if (g_str_equal (response, "recover"))
        mayfly_application_show (application, leftover->document);
      mayfly_leftover_discard (leftover);
    }
}

static char *
describe (GPtrArray *leftovers)
{
  GString *text = g_string_new (_ ("Mayfly ended before these changes were saved:"));

  g_string_append_c (text, '\n');
  for (guint i = 0; i < MIN (leftovers->len, MAX_LISTED); i++)
    {
      MayflyLeftover *leftover = leftovers->pdata[i];
      g_autofree char *title = mayfly_document_dup_title (leftover->document);
      g_autofree char *time = leftover->time != NULL ? g_date_time_format (leftover->time, "%x %R") : NULL;

      g_string_append_printf (text, "\n%s · %s", title, time != NULL ? time : "");
    }
  if (leftovers->len > MAX_LISTED)
    g_string_append (text, "\n…");
  return g_string_free (text, FALSE);
}

void
mayfly_offer_recovery (MayflyApplication *application, GtkWindow *parent)
{
  g_autoptr (GPtrArray) leftovers = mayfly_leftovers_find ();

  if (leftovers->len == 0)
    return;

  g_autofree char *body = describe (leftovers);
  AdwMessageDialog *dialog = mayfly_question_new (parent, _ ("Recover Unsaved Work?"), body);

  adw_message_dialog_set_response_label (dialog, "cancel", _ ("_Later"));
  adw_message_dialog_add_responses (dialog, "discard", _ ("_Discard"), "recover", _ ("_Recover"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance (dialog, "recover", ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response (dialog, "recover");
  g_object_set_data_full (G_OBJECT (dialog), "leftovers", g_ptr_array_ref (leftovers),
                          (GDestroyNotify) g_ptr_array_unref);
  g_signal_connect (dialog, "response", G_CALLBACK (on_answered), application);
  mayfly_dialog_present (dialog);
}
