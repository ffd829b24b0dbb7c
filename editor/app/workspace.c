/* The panes of a window. */

#include "app/workspace.h"

#include "app/settings.h"
#include "panels/inspector/inspector.h"
#include "panels/outliner/outliner.h"
#include "panels/problems/problems.h"
#include "panels/timeline/timeline.h"
#include "panels/triggers/triggers-panel.h"
#include "preview/sound-check.h"
#include "preview/speaker.h"
#include "viewport/viewport.h"

struct _MayflyWorkspace
{
  AdwBin parent_instance;

  MayflyDocument *document;
  MayflySelection *selection;
  MayflyPreview *preview;
  MayflySoundCheck *sound_check;
  GActionMap *actions;
  gboolean panes_placed;

  GtkPaned *timeline_panes, *outliner_panes, *inspector_panes;
  GtkStack *details;
  AdwBin *outliner, *problems, *viewport, *inspector, *triggers, *timeline;
};

G_DEFINE_FINAL_TYPE (MayflyWorkspace, mayfly_workspace, ADW_TYPE_BIN)

/* The actions whose states last from one window to the next. */
static const char *const view_actions[] = { "local-axes",  "snap",      "land",         "snap-metres", "snap-degrees",
                                            "color-by",    "show-grid", "show-nodes",   "show-names",  "show-paths",
                                            "dark-canvas", "mute",      "chart-by-zone" };

static void
tell (GtkWidget *workspace, const char *text)
{
  gtk_widget_activate_action (workspace, "win.tell", "s", text);
}

/* The action keeps the speaker alive. */
static void
add_speaker (MayflyWorkspace *self)
{
  g_autoptr (MayflySpeaker) speaker = mayfly_speaker_new_for_preview (self->preview, self->document);
  g_autoptr (GPropertyAction) mute = g_property_action_new ("mute", speaker, "muted");

  g_signal_connect_object (speaker, "failed", G_CALLBACK (tell), self, G_CONNECT_SWAPPED);
  g_action_map_add_action (self->actions, G_ACTION (mute));
}

static void
add_panels (MayflyWorkspace *self)
{
  mayfly_preview_add_actions (self->preview, self->actions);

  GtkWidget *outliner = mayfly_outliner_new (self->selection);
  mayfly_outliner_add_actions (MAYFLY_OUTLINER (outliner), self->actions);
  adw_bin_set_child (self->outliner, outliner);
  adw_bin_set_child (self->problems, mayfly_problems_new (self->selection));

  adw_bin_set_child (self->viewport, mayfly_viewport_new (self->document, self->selection, self->preview));
  mayfly_viewport_add_actions (MAYFLY_VIEWPORT (adw_bin_get_child (self->viewport)), self->actions);

  adw_bin_set_child (self->inspector, mayfly_inspector_new (self->selection));
  adw_bin_set_child (self->triggers, mayfly_triggers_panel_new (self->selection, self->preview));
  add_speaker (self);
  self->sound_check = mayfly_sound_check_new (self->document);

  adw_bin_set_child (self->timeline, mayfly_timeline_new (self->document, self->selection, self->preview));
  mayfly_timeline_add_actions (MAYFLY_TIMELINE (adw_bin_get_child (self->timeline)), self->actions);
}

static void
on_reveal (MayflyWorkspace *self, MayflyKey key, const char *path)
{
  gboolean in_triggers = mayfly_path_is_within (path, "use");
  gtk_stack_set_visible_child_name (self->details, in_triggers ? "triggers" : "inspector");
}

static void
focus_pane (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  MayflyWorkspace *self = user_data;
  const char *name = g_variant_get_string (parameter, NULL);
  const struct
  {
    const char *name;
    AdwBin *pane;
  } panes[] = { { "outliner", self->outliner },   { "problems", self->problems }, { "canvas", self->viewport },
                { "inspector", self->inspector }, { "triggers", self->triggers }, { "timeline", self->timeline } };

  if (gtk_stack_get_child_by_name (self->details, name) != NULL)
    gtk_stack_set_visible_child_name (self->details, name);
  for (guint i = 0; i < G_N_ELEMENTS (panes); i++)
    if (g_str_equal (panes[i].name, name) && !gtk_widget_grab_focus (adw_bin_get_child (panes[i].pane)))
      gtk_widget_child_focus (GTK_WIDGET (panes[i].pane), GTK_DIR_TAB_FORWARD);
}

static void
restore_view (MayflyWorkspace *self)
{
  g_autoptr (GVariant) view = g_settings_get_value (mayfly_settings_get (), "view");

  for (guint i = 0; i < G_N_ELEMENTS (view_actions); i++)
    {
      GAction *action = g_action_map_lookup_action (self->actions, view_actions[i]);
      g_autoptr (GVariant) state =
          action != NULL ? g_variant_lookup_value (view, view_actions[i], g_action_get_state_type (action)) : NULL;

      if (state != NULL)
        g_action_change_state (action, state);
    }
}

void
mayfly_workspace_save_layout (MayflyWorkspace *self)
{
  GSettings *settings = mayfly_settings_get ();
  g_auto (GVariantDict) view = G_VARIANT_DICT_INIT (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (view_actions); i++)
    {
      GAction *action = g_action_map_lookup_action (self->actions, view_actions[i]);
      g_autoptr (GVariant) state = action != NULL ? g_action_get_state (action) : NULL;

      if (state != NULL)
        g_variant_dict_insert_value (&view, view_actions[i], state);
    }
  g_settings_set_value (settings, "view", g_variant_dict_end (&view));

  if (!self->panes_placed)
    return;
  g_settings_set_int (settings, "outliner-width", gtk_paned_get_position (self->outliner_panes));
  g_settings_set_int (settings, "inspector-width",
                      gtk_widget_get_allocated_width (gtk_paned_get_end_child (self->inspector_panes)));
  g_settings_set_int (settings, "timeline-height",
                      gtk_widget_get_allocated_height (gtk_paned_get_end_child (self->timeline_panes)));
}

/* A GtkPaned counts from its start, so the panes at an end can be placed only once the whole size is known. */
static void
mayfly_workspace_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  MayflyWorkspace *self = MAYFLY_WORKSPACE (widget);
  GtkWidget *panes = GTK_WIDGET (self->timeline_panes);

  if (!self->panes_placed)
    {
      GSettings *settings = mayfly_settings_get ();
      int outliner = g_settings_get_int (settings, "outliner-width");
      int handle = 1;

      self->panes_placed = TRUE;
      gtk_paned_set_position (self->outliner_panes, outliner);
      gtk_paned_set_position (
          self->inspector_panes,
          MAX (0, width - outliner - g_settings_get_int (settings, "inspector-width") - 2 * handle));
      gtk_paned_set_position (self->timeline_panes,
                              MAX (0, height - g_settings_get_int (settings, "timeline-height") - handle));
      gtk_widget_measure (panes, GTK_ORIENTATION_HORIZONTAL, -1, NULL, NULL, NULL, NULL);
    }
  gtk_widget_allocate (panes, width, height, baseline, NULL);
}

static void
mayfly_workspace_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum, int *natural,
                          int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (adw_bin_get_child (ADW_BIN (widget)), orientation, -1, minimum, natural, NULL, NULL);
}

static gboolean
mayfly_workspace_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (adw_bin_get_child (MAYFLY_WORKSPACE (widget)->viewport));
}

static void
mayfly_workspace_realize (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (mayfly_workspace_parent_class)->realize (widget);
  mayfly_preview_set_frame_clock (MAYFLY_WORKSPACE (widget)->preview, gtk_widget_get_frame_clock (widget));
}

static void
mayfly_workspace_unrealize (GtkWidget *widget)
{
  mayfly_preview_set_playing (MAYFLY_WORKSPACE (widget)->preview, FALSE);
  mayfly_preview_set_frame_clock (MAYFLY_WORKSPACE (widget)->preview, NULL);
  GTK_WIDGET_CLASS (mayfly_workspace_parent_class)->unrealize (widget);
}

MayflyWorkspace *
mayfly_workspace_new (MayflyDocument *document, GActionMap *actions)
{
  static const GActionEntry entries[] = { { "focus", focus_pane, "s" } };
  MayflyWorkspace *self = g_object_new (MAYFLY_TYPE_WORKSPACE, NULL);

  self->document = g_object_ref (document);
  self->selection = mayfly_selection_new (document);
  self->preview = mayfly_preview_new (document, self->selection);
  self->actions = actions;

  /* Before the panels connect, so that the page is up by the time that one of them focuses a field. */
  g_signal_connect_object (self->selection, "reveal", G_CALLBACK (on_reveal), self, G_CONNECT_SWAPPED);
  g_action_map_add_action_entries (actions, entries, G_N_ELEMENTS (entries), self);
  add_panels (self);
  restore_view (self);
  return self;
}

MayflySelection *
mayfly_workspace_get_selection (MayflyWorkspace *self)
{
  return self->selection;
}

MayflyPreview *
mayfly_workspace_get_preview (MayflyWorkspace *self)
{
  return self->preview;
}

static void
mayfly_workspace_finalize (GObject *object)
{
  MayflyWorkspace *self = MAYFLY_WORKSPACE (object);

  g_clear_object (&self->sound_check);
  g_clear_object (&self->preview);
  g_clear_object (&self->selection);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (mayfly_workspace_parent_class)->finalize (object);
}

static void
mayfly_workspace_class_init (MayflyWorkspaceClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mayfly_workspace_finalize;
  widget_class->measure = mayfly_workspace_measure;
  widget_class->size_allocate = mayfly_workspace_size_allocate;
  widget_class->grab_focus = mayfly_workspace_grab_focus;
  widget_class->realize = mayfly_workspace_realize;
  widget_class->unrealize = mayfly_workspace_unrealize;

  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/app/workspace.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyWorkspace, timeline_panes);
  gtk_widget_class_bind_template_child (widget_class, MayflyWorkspace, outliner_panes);
  gtk_widget_class_bind_template_child (widget_class, MayflyWorkspace, inspector_panes);
  gtk_widget_class_bind_template_child (widget_class, MayflyWorkspace, details);
  gtk_widget_class_bind_template_child (widget_class, MayflyWorkspace, outliner);
  gtk_widget_class_bind_template_child (widget_class, MayflyWorkspace, problems);
  gtk_widget_class_bind_template_child (widget_class, MayflyWorkspace, viewport);
  gtk_widget_class_bind_template_child (widget_class, MayflyWorkspace, inspector);
  gtk_widget_class_bind_template_child (widget_class, MayflyWorkspace, triggers);
  gtk_widget_class_bind_template_child (widget_class, MayflyWorkspace, timeline);
}

static void
mayfly_workspace_init (MayflyWorkspace *self)
{
  gtk_widget_set_layout_manager (GTK_WIDGET (self), NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
}
