/* Starting, opening levels, the gallery, the manual, and what is remembered. */

#include "harness-document.h"
#include "harness-fields.h"

#include "app/gallery.h"
#include "app/locations.h"
#include "app/manual.h"
#include "app/markdown.h"
#include "app/recent-list.h"
#include "app/settings.h"
#include "document/edits.h"
#include "panels/outliner/outliner.h"
#include "viewport/viewport.h"

static guint
count_windows (void)
{
  return g_list_length (gtk_application_get_windows (GTK_APPLICATION (harness_get_application ())));
}

static void
open_path (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_application_open (G_APPLICATION (harness_get_application ()), &file, 1, "");
}

static gboolean
has_title (gpointer window, const char *title)
{
  return g_strcmp0 (gtk_window_get_title (window), title) == 0;
}

static gboolean
is_blank_picture (GtkWidget *widget, gconstpointer data)
{
  return GTK_IS_PICTURE (widget) && gtk_picture_get_paintable (GTK_PICTURE (widget)) == NULL;
}

static void
test_first_launch_plays_and_leads_to_the_examples (void)
{
  g_application_activate (G_APPLICATION (harness_get_application ()));

  MayflyWindow *window = harness_wait_for_window (MAYFLY_TYPE_WINDOW);
  MayflyPreview *preview = mayfly_window_get_preview (window);

  g_assert_true (has_title (window, "Fountain"));
  g_assert_true (gtk_widget_is_ancestor (gtk_window_get_focus (GTK_WINDOW (window)),
                                         harness_find_type (window, MAYFLY_TYPE_VIEWPORT)));
  HARNESS_WAIT_UNTIL (mayfly_preview_get_frame (preview) != NULL
                      && mayfly_preview_get_frame (preview)->counts.population > 0);
  harness_key ("space");
  HARNESS_WAIT_UNTIL (!mayfly_preview_get_playing (preview));

  harness_click (harness_find (window, "Examples"));
  GtkWidget *gallery = harness_wait_for_window (MAYFLY_TYPE_GALLERY);
  HARNESS_WAIT_UNTIL (harness_search (gallery, is_blank_picture, NULL) == NULL);
  harness_click (harness_find (gallery, "Lever and Gate"));

  HARNESS_WAIT_UNTIL (has_title (window, "Lever and Gate"));
  g_assert_null (mayfly_document_get_path (mayfly_window_get_document (window)));
  g_assert_cmpuint (count_windows (), ==, 1);
  harness_close_all ();
}

static void
test_effects_play_in_their_gallery_and_are_added (void)
{
  g_autofree char *folder = mayfly_locate_prefabs (), *path = g_build_filename (folder, "own.level.json", NULL);
  g_autofree char *text = harness_level ("'name': '<Lamp>', 'nodes': [{ 'id': 'lamp', 'type': 'prop' }]");
  MayflyWindow *window = harness_open_level ("");
  MayflyDocument *document = mayfly_window_get_document (window);

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", TRUE, NULL);
  harness_key ("shift+e");

  GtkWidget *gallery = harness_wait_for_window (MAYFLY_TYPE_GALLERY);
  GtkPicture *fire = harness_find_type (gallery, GTK_TYPE_PICTURE);

  HARNESS_WAIT_UNTIL (gtk_picture_get_paintable (fire) != NULL);
  g_autoptr (GBytes) first = gdk_texture_save_to_png_bytes (GDK_TEXTURE (gtk_picture_get_paintable (fire)));
  g_autoptr (GdkPaintable) poster = g_object_ref (gtk_picture_get_paintable (fire));
  HARNESS_WAIT_UNTIL (gtk_picture_get_paintable (fire) != poster);
  g_autoptr (GBytes) later = gdk_texture_save_to_png_bytes (GDK_TEXTURE (gtk_picture_get_paintable (fire)));
  g_assert_false (g_bytes_equal (first, later));
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);

  harness_click (harness_find (gallery, "<Lamp>"));
  HARNESS_WAIT_UNTIL (mayfly_document_find (document, "lamp") != MAYFLY_NO_KEY);
  g_assert_cmpuint (mayfly_selection_get_primary (mayfly_window_get_selection (window)), ==,
                    mayfly_document_find (document, "lamp"));
  harness_close_all ();
}

static void
test_each_level_has_one_window (void)
{
  g_autofree char *first = harness_write_level ("first.level.json", ""),
                  *second = harness_write_level ("second.level.json", "");
  MayflyWindow *window = harness_open_level ("");

  harness_key ("ctrl+o");
  harness_choose_file (first);
  HARNESS_WAIT_UNTIL (has_title (window, "first.level.json"));
  open_path (first);
  g_assert_cmpuint (count_windows (), ==, 1);
  open_path (second);
  g_assert_cmpuint (count_windows (), ==, 2);
  harness_close_all ();
}

static void
test_edited_untitled_level_is_never_replaced (void)
{
  g_autofree char *path = harness_write_level ("other.level.json", "");
  MayflyWindow *window = harness_open_level ("");

  harness_type_into (harness_reveal (window, NULL, "seed"), "7");
  open_path (path);
  g_assert_cmpuint (count_windows (), ==, 2);
  g_assert_true (harness_holds (window, NULL, "seed", "7"));
  harness_close_all ();
}

static void
test_file_that_is_no_level_says_why (void)
{
  g_autofree char *path = harness_write ("<b>&.json", "{\n  nope");

  open_path (path);

  /* Its window is only just opening, and the dialog waits for it to have a size. */
  g_autoptr (GList) windows = gtk_window_list_toplevels ();
  for (GList *link = windows; link != NULL; link = link->next)
    g_assert_false (ADW_IS_MESSAGE_DIALOG (link->data) && gtk_widget_get_visible (link->data));

  GtkWidget *dialog = harness_wait_for_window (ADW_TYPE_MESSAGE_DIALOG);
  g_assert_cmpint (gtk_widget_get_width (dialog), >, gtk_widget_get_height (dialog));

  const char *cause = adw_message_dialog_get_body (ADW_MESSAGE_DIALOG (dialog));
  g_assert_nonnull (strstr (cause, "<b>&.json:2:3"));
  harness_answer ("Close");
  g_assert_cmpuint (count_windows (), ==, 1);
  harness_close_all ();
}

static void
test_recent_level_is_a_click_away (void)
{
  g_autofree char *path = harness_write_level ("<b>&.level.json", "");

  open_path (path);
  gtk_window_close (harness_wait_for_window (MAYFLY_TYPE_WINDOW));

  MayflyWindow *window = harness_open_level ("");
  harness_click (harness_find (window, "Recent Levels"));
  harness_click (harness_find (harness_find_type (window, MAYFLY_TYPE_RECENT_LIST), "<b>&.level.json"));
  HARNESS_WAIT_UNTIL (has_title (window, "<b>&.level.json"));
  harness_close_all ();
}

static void
test_dropped_file_opens (void)
{
  g_autofree char *path = harness_write_level ("dropped.level.json", "");
  g_autofree char *uri = g_filename_to_uri (path, NULL, NULL), *list = g_strconcat (uri, "\r\n", NULL);
  g_autoptr (GBytes) bytes = g_bytes_new (list, strlen (list));
  g_autoptr (GdkContentProvider) content = gdk_content_provider_new_for_bytes ("text/uri-list", bytes);
  MayflyWindow *window = harness_open_level ("");

  /* A stand-in for a file manager. */
  GtkWidget *file = gtk_label_new ("A file");
  GtkWidget *source = g_object_new (GTK_TYPE_WINDOW, "child", file, "decorated", FALSE, NULL);
  gtk_widget_add_controller (file, g_object_new (GTK_TYPE_DRAG_SOURCE, "content", content, NULL));
  harness_present (source);

  harness_drag (file, 10, 10, 600, 300);
  HARNESS_WAIT_UNTIL (has_title (window, "dropped.level.json"));
  harness_close_all ();
}

static void
test_next_window_is_laid_out_like_the_last (void)
{
  MayflyWindow *window = harness_open_level ("");
  GtkWidget *outliner = harness_find_type (window, MAYFLY_TYPE_OUTLINER);
  int width = gtk_widget_get_width (outliner);

  harness_drag (outliner, width, 100, width + 60, 100);
  HARNESS_WAIT_UNTIL (gtk_widget_get_width (outliner) >= width + 50);
  width = gtk_widget_get_width (outliner);
  int canvas_height = gtk_widget_get_height (harness_find_type (window, MAYFLY_TYPE_VIEWPORT));
  int canvas_width = gtk_widget_get_width (harness_find_type (window, MAYFLY_TYPE_VIEWPORT));
  g_action_group_change_action_state (G_ACTION_GROUP (window), "color-by", g_variant_new_string ("phase"));
  gtk_window_close (GTK_WINDOW (window));

  window = harness_open_level ("");
  g_autoptr (GVariant) coloring = g_action_group_get_action_state (G_ACTION_GROUP (window), "color-by");
  g_assert_cmpint (gtk_widget_get_width (harness_find_type (window, MAYFLY_TYPE_OUTLINER)), ==, width);
  g_assert_cmpint (gtk_widget_get_width (harness_find_type (window, MAYFLY_TYPE_VIEWPORT)), ==, canvas_width);
  g_assert_cmpint (gtk_widget_get_height (harness_find_type (window, MAYFLY_TYPE_VIEWPORT)), ==, canvas_height);
  g_assert_cmpstr (g_variant_get_string (coloring, NULL), ==, "phase");
  harness_close_all ();
}

static void
test_closed_window_lets_go_of_its_level (void)
{
  MayflyWindow *window = harness_open_level ("'nodes': [{ 'id': 'a', 'type': 'box_zone', 'sped': 1 }]");
  MayflyDocument *document = mayfly_window_get_document (window);
  int width, height;

  harness_reveal (window, "a", "rate");
  gtk_widget_measure (GTK_WIDGET (window), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  gtk_widget_measure (GTK_WIDGET (window), GTK_ORIENTATION_VERTICAL, -1, &height, NULL, NULL, NULL);
  g_assert_true (width <= 1280 && height <= 720);

  g_object_add_weak_pointer (G_OBJECT (document), (gpointer *) &document);
  harness_key ("ctrl+w");
  HARNESS_WAIT_UNTIL (document == NULL);
  harness_close_all ();
}

static gboolean
is_text (GtkWidget *widget, gconstpointer data)
{
  return GTK_IS_LABEL (widget) && *gtk_label_get_text (GTK_LABEL (widget)) != '\0';
}

/* A field's inner text, and a menu button's inner toggle, go by the name of the widget around them. */
static gboolean
note_if_nameless (GtkWidget *widget, gconstpointer data)
{
  GtkWidget *parent = gtk_widget_get_parent (widget);
  GtkAccessible *control = GTK_ACCESSIBLE (GTK_IS_TEXT (widget) || GTK_IS_MENU_BUTTON (parent) ? parent : widget);

  if ((GTK_IS_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget) || GTK_IS_TEXT (widget) || GTK_IS_RANGE (widget))
      && !GTK_IS_WINDOW_CONTROLS (parent) && !GTK_IS_SCROLLBAR (parent)
      && !gtk_test_accessible_has_property (control, GTK_ACCESSIBLE_PROPERTY_LABEL)
      && !gtk_test_accessible_has_relation (control, GTK_ACCESSIBLE_RELATION_LABELLED_BY)
      && harness_search (widget, is_text, NULL) == NULL)
    {
      g_test_message ("A %s in a %s has no name", G_OBJECT_TYPE_NAME (control),
                      G_OBJECT_TYPE_NAME (gtk_widget_get_parent (GTK_WIDGET (control))));
      g_test_fail ();
    }
  return FALSE;
}

static void
test_every_control_has_a_name (void)
{
  MayflyWindow *window =
      harness_open_level ("'nodes': [{ 'id': 'a', 'type': 'box_zone', 'editor': { 'locked': true } }, "
                          "{ 'id': 'a', 'type': 'prop' }]");

  harness_reveal (window, "a", "rate");
  harness_search (window, note_if_nameless, NULL);
  harness_close_all ();
}

static gboolean
shows_key (GtkWidget *widget, gconstpointer key)
{
  g_auto (GStrv) keys = GTK_IS_SHORTCUT_LABEL (widget)
                            ? g_strsplit (gtk_shortcut_label_get_accelerator (GTK_SHORTCUT_LABEL (widget)), " ", -1)
                            : NULL;

  return keys != NULL && g_strv_contains ((const char *const *) keys, key);
}

static gboolean
gather_keys (GtkWidget *widget, gconstpointer keys)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (widget);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GObject) controller = g_list_model_get_item (controllers, i);

      for (guint j = 0;
           GTK_IS_SHORTCUT_CONTROLLER (controller) && j < g_list_model_get_n_items (G_LIST_MODEL (controller)); j++)
        {
          g_autoptr (GtkShortcut) shortcut = g_list_model_get_item (G_LIST_MODEL (controller), j);
          GtkShortcutAction *action = gtk_shortcut_get_action (shortcut);
          g_autofree char *alternatives = gtk_shortcut_trigger_to_string (gtk_shortcut_get_trigger (shortcut));

          if (GTK_IS_NAMED_ACTION (action)
              && g_str_has_prefix (gtk_named_action_get_action_name (GTK_NAMED_ACTION (action)), "win."))
            g_ptr_array_add ((GPtrArray *) keys, g_strndup (alternatives, strcspn (alternatives, "|")));
        }
    }
  return FALSE;
}

static void
test_shortcuts_and_about_open (void)
{
  MayflyWindow *window = harness_open_level ("");

  harness_key ("ctrl+question");
  GtkWindow *shortcuts = harness_wait_for_window (ADW_TYPE_PREFERENCES_WINDOW);
  g_autoptr (GPtrArray) canvas_keys = g_ptr_array_new_with_free_func (g_free);

  harness_find (shortcuts, "Play or Pause");
  harness_search (harness_find_type (window, MAYFLY_TYPE_VIEWPORT), gather_keys, canvas_keys);
  g_assert_cmpuint (canvas_keys->len, >=, 7);
  for (guint i = 0; i < canvas_keys->len; i++)
    if (harness_search (shortcuts, shows_key, canvas_keys->pdata[i]) == NULL)
      g_test_fail_printf ("The canvas's key %s is not listed", (char *) canvas_keys->pdata[i]);
  gtk_window_close (shortcuts);

  gtk_widget_activate_action (GTK_WIDGET (window), "app.about", NULL);
  g_assert_cmpstr (adw_about_window_get_version (harness_wait_for_window (ADW_TYPE_ABOUT_WINDOW)), ==, mf_version ());
  harness_close_all ();
}

static void
check_links (MayflyManual *manual, const char *folder, const char *page)
{
  g_autofree char *path = g_build_filename (folder, page, NULL);
  g_autofree char *text = harness_read (path);
  g_autoptr (GRegex) links = g_regex_new ("\\]\\(([^):\\s]+)\\)", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  g_assert_true (mayfly_manual_follow (manual, page));
  harness_settle ();
  for (g_regex_match (links, text, 0, &match); g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_autofree char *link = g_match_info_fetch (match, 1);
      g_autofree char *file = g_build_filename (folder, link, NULL);

      mayfly_manual_follow (manual, page);
      if (!g_file_test (file, G_FILE_TEST_EXISTS) && !mayfly_manual_follow (manual, link))
        g_test_fail_printf ("%s links to %s, which is not there", page, link);
    }
}

static void
test_every_page_of_the_manual_shows_and_its_links_lead_somewhere (void)
{
  g_autofree char *folder = mayfly_locate_data ("help");
  g_autoptr (GPtrArray) pages = mayfly_list_files (folder, ".md", (const char *[]){ NULL });

  harness_open_level ("");
  harness_key ("F1");

  MayflyManual *manual = harness_wait_for_window (MAYFLY_TYPE_MANUAL);
  harness_find (manual, "a-first-level");
  for (guint i = 0; i < pages->len; i++)
    check_links (manual, folder, pages->pdata[i]);
  harness_close_all ();
}

static void
test_markdown_keeps_text_as_text (void)
{
  g_autofree char *markup = mayfly_markdown_to_markup ("**a <b>&** `*x*` 2 * 3 \\| [*to*](p.md#a&b) **open");

  g_assert_cmpstr (markup, ==,
                   "<b>a &lt;b&gt;&amp;</b> <tt><span size='90%'>*x*</span></tt> 2 * 3 | "
                   "<a href=\"p.md#a&amp;b\"><i>to</i></a> **open");
}

int
main (int argc, char **argv)
{
  harness_init (&argc, &argv);
  g_test_add_func ("/application/first-launch-plays-and-leads-to-the-examples",
                   test_first_launch_plays_and_leads_to_the_examples);
  g_test_add_func ("/application/effects-play-in-their-gallery-and-are-added",
                   test_effects_play_in_their_gallery_and_are_added);
  g_test_add_func ("/application/each-level-has-one-window", test_each_level_has_one_window);
  g_test_add_func ("/application/edited-untitled-level-is-never-replaced",
                   test_edited_untitled_level_is_never_replaced);
  g_test_add_func ("/application/file-that-is-no-level-says-why", test_file_that_is_no_level_says_why);
  g_test_add_func ("/application/recent-level-is-a-click-away", test_recent_level_is_a_click_away);
  g_test_add_func ("/application/dropped-file-opens", test_dropped_file_opens);
  g_test_add_func ("/application/next-window-is-laid-out-like-the-last", test_next_window_is_laid_out_like_the_last);
  g_test_add_func ("/application/closed-window-lets-go-of-its-level", test_closed_window_lets_go_of_its_level);
  g_test_add_func ("/application/every-control-has-a-name", test_every_control_has_a_name);
  g_test_add_func ("/application/shortcuts-and-about-open", test_shortcuts_and_about_open);
  g_test_add_func ("/manual/every-page-shows-and-its-links-lead-somewhere",
                   test_every_page_of_the_manual_shows_and_its_links_lead_somewhere);
  g_test_add_func ("/manual/markdown-keeps-text-as-text", test_markdown_keeps_text_as_text);
  return harness_run ();
}
