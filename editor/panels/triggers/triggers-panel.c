/* The triggers of the node selected last. */

#include "config.h"

#include "panels/triggers/triggers-panel.h"

#include "document/linked.h"
#include "document/node-types.h"
#include "document/targets.h"
#include "panels/fields/field-row.h"
#include "panels/fields/subject-title.h"
#include "panels/triggers/card-body.h"
#include "panels/triggers/card-list.h"
#include "panels/triggers/trigger-words.h"
#include "widgets/fold.h"
#include "widgets/picker.h"
#include "widgets/stylesheet.h"

#include <glib/gi18n.h>

#define CONDITION "use/condition"
#define N_LISTS (MF_USE_END + 1)

/* By MfUseState: `on` is what a node waits for while it is in no state. */
static const char *const list_paths[N_LISTS] = { "use/on", "use/start", "use/success", "use/failure", "use/end" };

struct _MayflyTriggersPanel
{
  GtkBox parent_instance;

  MayflySubjectTitle *title;
  GtkLabel *several;
  GtkWidget *node_page;
  GtkWidget *level_page;
  GtkBox *level_content;
  GtkBox *sections;
  GtkToggleButton *mute;

  MayflySelection *selection;
  MayflyPreview *preview;
  MayflySubject *subject;
  MayflyCardList *lists[N_LISTS]; /* made, with the condition, when a node is first shown */
  MayflyFold *condition;
  GtkLabel *condition_words;
};

G_DEFINE_FINAL_TYPE (MayflyTriggersPanel, mayfly_triggers_panel, GTK_TYPE_BOX)

static void
add_condition (MayflyTriggersPanel *self)
{
  const MfField *condition = mf_field_find (mf_node_field (), CONDITION);
  GtkWidget *words = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                   "max-width-chars", 20, NULL);

  self->condition = MAYFLY_FOLD (mayfly_fold_new (_ (condition->label), _ (condition->help)));
  self->condition_words = GTK_LABEL (words);
  gtk_widget_add_css_class (words, "condition");
  gtk_box_append (GTK_BOX (self->condition), words);
  g_object_bind_property (self->condition, "expanded", words, "visible", G_BINDING_INVERT_BOOLEAN);
  for (const MfField *member = condition->members; member->key != NULL; member++)
    {
      g_autofree char *path = g_strconcat (CONDITION "/", member->key, NULL);
      gtk_box_append (mayfly_fold_get_content (self->condition), mayfly_field_row_new (self->subject, member, path));
    }
  gtk_box_append (self->sections, GTK_WIDGET (self->condition));
}

/* In the order of events: the condition is judged when the start list is done. */
static void
build_sections (MayflyTriggersPanel *self)
{
  for (int state = 0; state < N_LISTS; state++)
    {
      self->lists[state] = MAYFLY_CARD_LIST (mayfly_card_list_new (self->subject, list_paths[state]));
      gtk_box_append (self->sections, GTK_WIDGET (self->lists[state]));
      if (state == MF_USE_START)
        add_condition (self);
    }
}

static void
show_running (MayflyTriggersPanel *self)
{
  if (self->condition == NULL || !gtk_widget_get_mapped (self->node_page))
    return;

  const MayflyFrame *frame = mayfly_preview_get_frame (self->preview);
  int node = frame == NULL ? MF_NO_NODE
                           : mayfly_document_get_node_number (mayfly_subject_get_document (self->subject), frame->level,
                                                              mayfly_subject_get_first (self->subject));
  MfNodeState now = node != MF_NO_NODE ? frame->nodes[node] : (MfNodeState){ .state = MF_USE_NONE };

  for (MfUseState state = MF_USE_START; state <= MF_USE_END; state++)
    mayfly_card_list_show_running (self->lists[state], now.state == state, now.trigger);
}

static void
refresh_condition (MayflyTriggersPanel *self)
{
  g_autofree char *words = mayfly_trigger_words_for_condition (mayfly_subject_get_document (self->subject),
                                                               mayfly_subject_get_first (self->subject), CONDITION);

  mayfly_label_update (self->condition_words, words);
  mayfly_widget_set_css_class (GTK_WIDGET (self->condition_words), "dim-label",
                               mayfly_subject_is_default (self->subject, CONDITION));
  mayfly_fold_set_alert (self->condition,
                         mayfly_problem_get_style (mayfly_subject_find_problem (self->subject, CONDITION)));
}

/* Lists of triggers differ in length and kind, so those of several nodes cannot be shown as one. */
static void
tell_of_other_nodes (MayflyTriggersPanel *self)
{
  guint count;

  mayfly_selection_get_keys (self->selection, &count);
  gtk_widget_set_visible (GTK_WIDGET (self->several), count > 1);
  if (count <= 1)
    return;

  const char *label =
      mayfly_document_get_label (mayfly_subject_get_document (self->subject), mayfly_subject_get_first (self->subject));
  g_autofree char *text = g_strdup_printf (ngettext ("%u node is selected. Edits here change only “%s”.",
                                                     "%u nodes are selected. Edits here change only “%s”.", count),
                                           count, label);

  mayfly_label_update (self->several, text);
}

static void
show_subject (MayflyTriggersPanel *self)
{
  MayflyDocument *document = mayfly_subject_get_document (self->subject);
  MayflyKey key = mayfly_subject_get_first (self->subject);
  gboolean is_node = key != MAYFLY_LEVEL_KEY;

  mayfly_subject_title_show (self->title, self->subject);
  tell_of_other_nodes (self);
  gtk_widget_set_visible (self->level_page, !is_node);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "triggers.use",
                                 is_node && mayfly_document_get_id (document, key) != NULL
                                     && mayfly_document_get (document, key, "use") != NULL);
  if (is_node && self->condition == NULL)
    build_sections (self);
  for (int state = 0; is_node && state < N_LISTS; state++)
    mayfly_card_list_refresh (self->lists[state]);
  if (is_node)
    refresh_condition (self);
  gtk_widget_set_visible (self->node_page, is_node);
  show_running (self);
}

static void
refresh (MayflyTriggersPanel *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    show_subject (self);
}

static void
on_selection_changed (MayflyTriggersPanel *self)
{
  MayflyKey key = mayfly_selection_get_primary (self->selection);

  mayfly_subject_set_keys (self->subject, &key, 1);
  tell_of_other_nodes (self);
}

static void
on_reveal (MayflyTriggersPanel *self, MayflyKey key, const char *path)
{
  if (key == MAYFLY_LEVEL_KEY || !mayfly_path_is_within (path, "use"))
    return;
  show_subject (self);
  for (int state = 0; state < N_LISTS; state++)
    if (mayfly_path_is_within (path, list_paths[state]))
      mayfly_card_list_reveal (self->lists[state], path);
  if (mayfly_path_is_within (path, CONDITION))
    {
      mayfly_fold_set_expanded (self->condition, TRUE);
      mayfly_reveal_row (GTK_WIDGET (self->condition), path);
    }
}

static void
use_node (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MayflyTriggersPanel *self = MAYFLY_TRIGGERS_PANEL (widget);
  MayflyDocument *document = mayfly_subject_get_document (self->subject);

  mayfly_document_flush (document);
  mayfly_preview_add_input (self->preview, MF_INPUT_USE,
                            mayfly_document_get_id (document, mayfly_subject_get_first (self->subject)));
  mayfly_preview_set_playing (self->preview, TRUE);
}

static void
offer_usable_nodes (MayflyTriggersPanel *self, MayflyPicker *picker)
{
  MayflyDocument *document = mayfly_subject_get_document (self->subject);
  g_autoptr (GArray) keys = mayfly_document_list_all_nodes (document);

  for (guint i = 0; i < keys->len; i++)
    {
      MayflyKey key = g_array_index (keys, MayflyKey, i);

      if (mayfly_document_get (document, key, "use") == NULL || mayfly_document_get_id (document, key) == NULL)
        continue;

      g_autofree char *label = mayfly_document_dup_target_label (document, MAYFLY_LEVEL_KEY, key);

      mayfly_picker_add (picker, mayfly_document_get_id (document, key), label,
                         mayfly_node_type_get_icon_name (mayfly_document_get_node_type (document, key)), NULL);
    }
}

static void
on_node_picked (MayflyTriggersPanel *self, const char *id)
{
  mayfly_selection_select (self->selection, mayfly_document_look_up (mayfly_subject_get_document (self->subject), id));
}

static void
on_mute_toggled (MayflyTriggersPanel *self)
{
  gboolean muted = gtk_toggle_button_get_active (self->mute);

  gtk_button_set_icon_name (GTK_BUTTON (self->mute),
                            muted ? "audio-volume-muted-symbolic" : "audio-volume-high-symbolic");
}

static void
mayfly_triggers_panel_finalize (GObject *object)
{
  MayflyTriggersPanel *self = MAYFLY_TRIGGERS_PANEL (object);

  g_clear_object (&self->subject);
  g_clear_object (&self->selection);
  g_clear_object (&self->preview);
  G_OBJECT_CLASS (mayfly_triggers_panel_parent_class)->finalize (object);
}

static void
mayfly_triggers_panel_class_init (MayflyTriggersPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = mayfly_triggers_panel_finalize;
  gtk_widget_class_install_action (widget_class, "triggers.use", NULL, use_node);

  g_type_ensure (MAYFLY_TYPE_SUBJECT_TITLE);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/triggers/triggers-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyTriggersPanel, title);
  gtk_widget_class_bind_template_child (widget_class, MayflyTriggersPanel, several);
  gtk_widget_class_bind_template_child (widget_class, MayflyTriggersPanel, node_page);
  gtk_widget_class_bind_template_child (widget_class, MayflyTriggersPanel, level_page);
  gtk_widget_class_bind_template_child (widget_class, MayflyTriggersPanel, level_content);
  gtk_widget_class_bind_template_child (widget_class, MayflyTriggersPanel, sections);
  gtk_widget_class_bind_template_child (widget_class, MayflyTriggersPanel, mute);
  gtk_widget_class_bind_template_callback (widget_class, on_mute_toggled);
}

static void
mayfly_triggers_panel_init (MayflyTriggersPanel *self)
{
  const char *label = _ ("Nodes with Triggers");
  GtkWidget *picker = mayfly_picker_new (label);

  mayfly_stylesheet_ensure (GTK_WIDGET (self), MAYFLY_FIELDS_STYLESHEET);
  mayfly_stylesheet_ensure (GTK_WIDGET (self), "/app/mayfly/Mayfly/triggers/triggers.css");
  gtk_widget_init_template (GTK_WIDGET (self));

  mayfly_picker_show_choice (MAYFLY_PICKER (picker), "", label, NULL);
  g_signal_connect_swapped (picker, "fill", G_CALLBACK (offer_usable_nodes), self);
  g_signal_connect_swapped (picker, "picked", G_CALLBACK (on_node_picked), self);
  gtk_box_append (self->level_content, picker);
}

GtkWidget *
mayfly_triggers_panel_new (MayflySelection *selection, MayflyPreview *preview)
{
  MayflyTriggersPanel *self = g_object_new (MAYFLY_TYPE_TRIGGERS_PANEL, NULL);

  self->selection = g_object_ref (selection);
  self->preview = g_object_ref (preview);
  self->subject = mayfly_subject_new (selection);
  on_selection_changed (self);

  g_signal_connect_after (self, "map", G_CALLBACK (refresh), NULL);
  g_signal_connect_object (self->subject, "changed", G_CALLBACK (refresh), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "changed", G_CALLBACK (on_selection_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "reveal", G_CALLBACK (on_reveal), self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_object (preview, "notify::frame", G_CALLBACK (show_running), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
