/* Picks a node on the canvas for a field that names one. */

#include "config.h"

#include "viewport/node-request.h"

#include "document/compiled.h"
#include "viewport/picking.h"

#include <glib/gi18n.h>

#define MAYFLY_TYPE_PROMPT (mayfly_prompt_get_type ())
G_DECLARE_FINAL_TYPE (MayflyPrompt, mayfly_prompt, MAYFLY, PROMPT, GtkBox)

struct _MayflyPrompt
{
  GtkBox parent_instance;

  GtkLabel *label;
  MayflyCanvas *canvas; /* these two share the prompt's overlay */
  MayflyMarkers *markers;
  MayflyDocument *document;

  /* While it is shown. */
  GHashTable *keys;
  GObject *asker; /* weak */
  void (*answer) (GObject *asker, const char *id);
  GtkEventController *escape; /* on the window, since the keyboard stays with the field */
};

G_DEFINE_FINAL_TYPE (MayflyPrompt, mayfly_prompt, GTK_TYPE_BOX)

static void
end_request (MayflyPrompt *self)
{
  if (self->keys == NULL)
    return;

  g_clear_pointer (&self->keys, g_hash_table_unref);
  g_clear_weak_pointer (&self->asker);
  gtk_event_controller_set_propagation_phase (self->escape, GTK_PHASE_NONE);
  gtk_widget_set_cursor (gtk_widget_get_parent (GTK_WIDGET (self)), NULL);
  mayfly_markers_set_readout (self->markers, NULL, GRAPHENE_POINT_INIT (0, 0));
  gtk_widget_hide (GTK_WIDGET (self));
}

static gboolean
on_key_pressed (MayflyPrompt *self, guint key)
{
  if (key != GDK_KEY_Escape)
    return GDK_EVENT_PROPAGATE;
  end_request (self);
  return GDK_EVENT_STOP;
}

static void
begin_request (MayflyPrompt *self, const MayflyNodeRequest *request)
{
  end_request (self);
  self->keys = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < request->keys->len; i++)
    g_hash_table_add (self->keys, GUINT_TO_POINTER (g_array_index (request->keys, MayflyKey, i)));
  g_set_weak_pointer (&self->asker, request->asker);
  self->answer = request->answer;

  if (self->escape == NULL)
    {
      self->escape = gtk_event_controller_key_new ();
      g_signal_connect_object (self->escape, "key-pressed", G_CALLBACK (on_key_pressed), self, G_CONNECT_SWAPPED);
      gtk_widget_add_controller (GTK_WIDGET (gtk_widget_get_root (GTK_WIDGET (self))), self->escape);
    }
  gtk_event_controller_set_propagation_phase (self->escape, GTK_PHASE_CAPTURE);
  gtk_widget_set_cursor_from_name (gtk_widget_get_parent (GTK_WIDGET (self)), "crosshair");
  gtk_label_set_text (self->label, request->prompt);
  gtk_widget_show (GTK_WIDGET (self));
}

/* The nearest node that fits. Where none does, a click stands for a group or an instance around what it hits. */
static MayflyKey
find_node (MayflyPrompt *self, graphene_point_t pointer)
{
  MayflyView view = mayfly_canvas_get_view (self->canvas);
  MayflyKey holder = MAYFLY_NO_KEY;
  MayflyScene scene;

  if (!mayfly_canvas_get_scene (self->canvas, &scene))
    return MAYFLY_NO_KEY;

  g_autoptr (GArray) picks = mayfly_pick (&scene, &view, pointer, MAYFLY_PICK_ALL & ~MAYFLY_PICK_SHAPES);

  for (guint i = 0; i < picks->len; i++)
    {
      MayflyKey key = mayfly_document_get_node_key (self->document, mayfly_canvas_get_frame (self->canvas)->level,
                                                    g_array_index (picks, MayflyPick, i).node);

      if (g_hash_table_contains (self->keys, GUINT_TO_POINTER (key)))
        return key;
      for (; key > MAYFLY_LEVEL_KEY && holder == MAYFLY_NO_KEY; key = mayfly_document_get_parent (self->document, key))
        if (g_hash_table_contains (self->keys, GUINT_TO_POINTER (key)))
          holder = key;
    }
  return holder;
}

static void
on_motion (MayflyPrompt *self, double x, double y)
{
  if (self->keys == NULL)
    return;

  MayflyKey key = find_node (self, GRAPHENE_POINT_INIT (x, y));

  mayfly_markers_set_readout (self->markers,
                              key != MAYFLY_NO_KEY ? mayfly_document_get_label (self->document, key) : NULL,
                              GRAPHENE_POINT_INIT (x, y));
}

/* Claiming the press keeps it from the tools. With Alt it moves the view, as ever. */
static void
on_pressed (MayflyPrompt *self, int presses, double x, double y, GtkGesture *gesture)
{
  if (self->keys == NULL
      || gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture)) & GDK_ALT_MASK)
    return;

  MayflyKey key = find_node (self, GRAPHENE_POINT_INIT (x, y));
  g_autofree char *id = g_strdup (mayfly_document_get_id (self->document, key));
  GObject *asker = self->asker;

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  if (key == MAYFLY_NO_KEY)
    {
      mayfly_markers_set_readout (self->markers, _ ("No node here fits"), GRAPHENE_POINT_INIT (x, y));
      return;
    }
  end_request (self);
  if (asker != NULL)
    self->answer (asker, id);
}

static void
mayfly_prompt_dispose (GObject *object)
{
  MayflyPrompt *self = MAYFLY_PROMPT (object);

  g_clear_pointer (&self->keys, g_hash_table_unref);
  g_clear_weak_pointer (&self->asker);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (mayfly_prompt_parent_class)->dispose (object);
}

static void
mayfly_prompt_class_init (MayflyPromptClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = mayfly_prompt_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/viewport/node-request.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyPrompt, label);
  gtk_widget_class_bind_template_callback (widget_class, end_request);
}

static void
mayfly_prompt_init (MayflyPrompt *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
mayfly_node_request_attach (MayflyCanvas *canvas, MayflyMarkers *markers, MayflySelection *selection)
{
  MayflyPrompt *self = g_object_new (MAYFLY_TYPE_PROMPT, NULL);
  GtkEventController *click = GTK_EVENT_CONTROLLER (gtk_gesture_click_new ());
  GtkEventController *motion = gtk_event_controller_motion_new ();

  self->canvas = canvas;
  self->markers = markers;
  self->document = g_object_ref (mayfly_selection_get_document (selection));
  gtk_overlay_add_overlay (GTK_OVERLAY (gtk_widget_get_parent (GTK_WIDGET (canvas))), GTK_WIDGET (self));

  gtk_event_controller_set_propagation_phase (click, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (canvas), click);
  gtk_widget_add_controller (GTK_WIDGET (canvas), motion);
  g_signal_connect_object (click, "pressed", G_CALLBACK (on_pressed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (motion, "motion", G_CALLBACK (on_motion), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "request", G_CALLBACK (begin_request), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "flush", G_CALLBACK (end_request), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->document, "changed", G_CALLBACK (end_request), self, G_CONNECT_SWAPPED);
}
