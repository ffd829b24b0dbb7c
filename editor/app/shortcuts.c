/* The editor's keys.
 *
 * They are not application accelerators, which would take a letter or Ctrl+A from under a focused field. They are tried
 * after the focused widget has had its turn, and most not at all while it is one to type in. */

#include "config.h"

#include "app/shortcuts.h"

#include <adwaita.h>
#include <glib/gi18n.h>

typedef struct
{
  const char *title;  /* NULL for a second key of the command before */
  const char *key;    /* NULL for the heading of a group */
  const char *action; /* NULL if a panel handles the key itself */
  gboolean while_typing;
} Shortcut;

static const Shortcut shortcuts[] = {
  { N_ ("Files") },
  { N_ ("New Level"), "<Control>n", "app.new", TRUE },
  { N_ ("Open"), "<Control>o", "app.open", TRUE },
  { N_ ("Examples"), "<Control><Shift>o", "app.examples", TRUE },
  { N_ ("Save"), "<Control>s", "win.save", TRUE },
  { N_ ("Save As"), "<Control><Shift>s", "win.save-as", TRUE },
  { N_ ("Export"), "<Control>e", "win.export", TRUE },
  { N_ ("Export As"), "<Control><Shift>e", "win.export-as", TRUE },
  { N_ ("Close Window"), "<Control>w", "win.close", TRUE },
  { N_ ("Quit"), "<Control>q", "app.quit", TRUE },

  { N_ ("Editing") },
  { N_ ("Undo"), "<Control>z", "win.undo", TRUE },
  { N_ ("Redo"), "<Control><Shift>z", "win.redo", TRUE },
  { NULL, "<Control>y", "win.redo", TRUE },
  { N_ ("Cut"), "<Control>x", "win.cut" },
  { N_ ("Copy"), "<Control>c", "win.copy" },
  { N_ ("Paste"), "<Control>v", "win.paste" },
  { N_ ("Duplicate"), "<Control>d", "win.duplicate" },
  { N_ ("Duplicate Linked"), "<Control><Shift>l", "win.duplicate-linked" },
  { N_ ("Delete"), "Delete", "win.delete" },
  { NULL, "KP_Delete", "win.delete" },
  { N_ ("Select All"), "<Control>a", "win.select-all" },
  { N_ ("Select Nothing"), "Escape", "win.select-none" },
  { NULL, "<Control><Shift>a", "win.select-none" },

  { N_ ("Nodes") },
  { N_ ("Add a Node"), "<Shift>a", "win.show-add-menu" },
  { NULL, "Insert", "win.show-add-menu" },
  { N_ ("Add an Effect"), "<Shift>e", "win.choose-effect" },
  { N_ ("Rename"), "F2", "win.rename", TRUE },
  { N_ ("Put in a Group"), "<Control>g", "win.group" },
  { N_ ("Move Up"), "<Alt>Up", "win.move-up" },
  { N_ ("Move Down"), "<Alt>Down", "win.move-down" },
  { N_ ("Move Into the Node Above"), "<Alt>Right", "win.move-in" },
  { N_ ("Move Out of the Parent"), "<Alt>Left", "win.move-out" },
  { N_ ("Enable or Disable"), "<Control><Shift>d", "win.disabled" },
  { N_ ("Hide or Show"), "h", "win.hidden" },
  { N_ ("Lock or Unlock"), "l", "win.locked" },
  { N_ ("Solo"), "<Shift>h", "win.solo" },

  { N_ ("Time") },
  { N_ ("Play or Pause"), "space", "win.play" },
  { N_ ("Step Back"), "comma", "win.step-back" },
  { N_ ("Step Forward"), "period", "win.step-forward" },
  { N_ ("Restart"), "Home", "win.restart" },
  { N_ ("Slower"), "bracketleft", "win.slower" },
  { N_ ("Faster"), "bracketright", "win.faster" },

  { N_ ("Canvas") },
  { N_ ("Move Tool"), "w", "win.tool::move" },
  { N_ ("Rotate Tool"), "e", "win.tool::rotate" },
  { N_ ("Scale Tool"), "r", "win.tool::scale" },
  { N_ ("Frame the Selection"), "f", "win.frame" },
  { N_ ("Frame All"), "<Shift>f", "win.frame-all" },
  { N_ ("Orbit"), "Left Right Up Down" },
  { N_ ("Pan"), "<Shift>Left <Shift>Right" },
  { N_ ("Zoom"), "plus minus" },
  { N_ ("View from the Top or Bottom"), "7 <Control>7" },
  { N_ ("View from the Front or Back"), "1 <Control>1" },
  { N_ ("View from the Right or Left"), "3 <Control>3" },
  { N_ ("View in Perspective"), "5" },

  { N_ ("Getting Around") },
  { N_ ("Outliner"), "<Alt>1", "win.focus::outliner", TRUE },
  { N_ ("Canvas"), "<Alt>2", "win.focus::canvas", TRUE },
  { N_ ("Inspector"), "<Alt>3", "win.focus::inspector", TRUE },
  { N_ ("Triggers"), "<Alt>4", "win.focus::triggers", TRUE },
  { N_ ("Timeline"), "<Alt>5", "win.focus::timeline", TRUE },
  { N_ ("Problems"), "<Alt>6", "win.focus::problems", TRUE },
  { N_ ("Search Nodes"), "<Control>f", "win.search", TRUE },
  { N_ ("Keyboard Shortcuts"), "<Control>question", "app.shortcuts", TRUE },
  { N_ ("Help"), "F1", "app.help", TRUE },
};

static gboolean
is_typing (GtkWindow *window)
{
  GtkWidget *focus = gtk_window_get_focus (window);
  return focus != NULL && (GTK_IS_EDITABLE (focus) || GTK_IS_TEXT_VIEW (focus));
}

static GtkShortcut *
new_shortcut (const Shortcut *entry)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  g_action_parse_detailed_name (entry->action, &name, &target, NULL);
  GtkShortcut *shortcut =
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (entry->key), gtk_named_action_new (name));
  gtk_shortcut_set_arguments (shortcut, target);
  return shortcut;
}

/* What a key would type on a US keyboard, by its evdev code; 0 for a key that no shortcut is on. */
static guint
get_latin_keyval (guint keycode, gboolean shifted)
{
  static const struct
  {
    guint first;
    const char *keys;
  } rows[] = { { 24, "qwertyuiop[]" }, { 38, "asdfghjkl" }, { 52, "zxcvbnm,./" } };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    if (keycode >= rows[i].first && keycode < rows[i].first + strlen (rows[i].keys))
      {
        char key = rows[i].keys[keycode - rows[i].first];
        return key == '/' && shifted ? '?' : key;
      }
  return 0;
}

/* GTK finds a Latin key only if some installed layout has it. With none, go by where the key is. */
static gboolean
on_key_pressed (GtkWindow *window, guint keyval, guint keycode, GdkModifierType state)
{
  const gunichar last_latin = 0x24f;
  guint latin = get_latin_keyval (keycode, (state & GDK_SHIFT_MASK) != 0);
  GdkModifierType held = state & gtk_accelerator_get_default_mod_mask () & ~(latin == '?' ? GDK_SHIFT_MASK : 0);

  if (gdk_keyval_to_unicode (keyval) <= last_latin || latin == 0)
    return GDK_EVENT_PROPAGATE;

  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    {
      guint wanted;
      GdkModifierType modifiers;

      if (shortcuts[i].action != NULL && gtk_accelerator_parse (shortcuts[i].key, &wanted, &modifiers)
          && wanted == latin && modifiers == held && (shortcuts[i].while_typing || !is_typing (window)))
        {
          g_autoptr (GtkShortcut) shortcut = new_shortcut (&shortcuts[i]);
          return gtk_shortcut_action_activate (gtk_shortcut_get_action (shortcut), 0, GTK_WIDGET (window),
                                               gtk_shortcut_get_arguments (shortcut));
        }
    }
  return GDK_EVENT_PROPAGATE;
}

static void
on_focus_moved (GtkWindow *window, GParamSpec *spec, GtkEventController *not_while_typing)
{
  gtk_event_controller_set_propagation_phase (not_while_typing, is_typing (window) ? GTK_PHASE_NONE : GTK_PHASE_BUBBLE);
}

/* A field swallows the keys for undo and redo even if it has no undo of its own. */
static void
on_focus_moved_for_history (GtkWindow *window, GParamSpec *spec, GtkEventController *history)
{
  GtkWidget *focus = gtk_window_get_focus (window);
  gboolean lacks_undo = focus != NULL && GTK_IS_TEXT (focus) && !gtk_editable_get_enable_undo (GTK_EDITABLE (focus));

  gtk_event_controller_set_propagation_phase (history, lacks_undo ? GTK_PHASE_CAPTURE : GTK_PHASE_NONE);
}

static void
add_history_keys (GtkWindow *window)
{
  GtkEventController *history = gtk_shortcut_controller_new ();

  gtk_widget_add_controller (GTK_WIDGET (window), history);
  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    if (g_strcmp0 (shortcuts[i].action, "win.undo") == 0 || g_strcmp0 (shortcuts[i].action, "win.redo") == 0)
      gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (history), new_shortcut (&shortcuts[i]));
  g_signal_connect_object (window, "notify::focus-widget", G_CALLBACK (on_focus_moved_for_history), history, 0);
}

void
mayfly_shortcuts_install (GtkWindow *window)
{
  GtkEventController *always = gtk_shortcut_controller_new ();
  GtkEventController *not_while_typing = gtk_shortcut_controller_new ();
  GtkEventController *by_position = gtk_event_controller_key_new ();

  add_history_keys (window);
  gtk_widget_add_controller (GTK_WIDGET (window), always);
  gtk_widget_add_controller (GTK_WIDGET (window), not_while_typing);
  gtk_widget_add_controller (GTK_WIDGET (window), by_position);

  /* From the last, because a menu shows the key that was added last for its action. */
  for (guint i = G_N_ELEMENTS (shortcuts); i-- > 0;)
    if (shortcuts[i].action != NULL)
      gtk_shortcut_controller_add_shortcut (
          GTK_SHORTCUT_CONTROLLER (shortcuts[i].while_typing ? always : not_while_typing),
          new_shortcut (&shortcuts[i]));

  g_signal_connect_object (window, "notify::focus-widget", G_CALLBACK (on_focus_moved), not_while_typing, 0);
  g_signal_connect_swapped (by_position, "key-pressed", G_CALLBACK (on_key_pressed), window);
}

static GtkWidget *
new_row (const Shortcut *entry)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", _ (entry->title), NULL);
  GtkWidget *keys = gtk_shortcut_label_new (entry->key);

  gtk_widget_set_valign (keys, GTK_ALIGN_CENTER);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), keys);
  return row;
}

/* Not a GtkShortcutsWindow, which in GTK 4.8 shuffles its groups and does not scroll on a small screen. */
GtkWindow *
mayfly_shortcuts_window_new (void)
{
  GtkWindow *window = g_object_new (ADW_TYPE_PREFERENCES_WINDOW, "title", _ ("Keyboard Shortcuts"), "default-width",
                                    520, "default-height", 640, NULL);
  AdwPreferencesPage *page = ADW_PREFERENCES_PAGE (adw_preferences_page_new ());
  AdwPreferencesGroup *group = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    if (shortcuts[i].key == NULL)
      {
        group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ (shortcuts[i].title), NULL);
        adw_preferences_page_add (page, group);
      }
    else if (shortcuts[i].title != NULL)
      adw_preferences_group_add (group, new_row (&shortcuts[i]));

  gtk_widget_add_css_class (GTK_WIDGET (page), "shortcuts");
  adw_preferences_window_add (ADW_PREFERENCES_WINDOW (window), page);
  return window;
}
