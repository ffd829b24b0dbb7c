/* The inspector. A row is made when it is first shown and then kept, so a change of selection only reads values. */

#include "config.h"

#include "panels/inspector/inspector.h"

#include "document/structure.h"
#include "panels/fields/field-row.h"
#include "panels/fields/subject-title.h"
#include "panels/inspector/life-summary.h"
#include "widgets/fold.h"
#include "widgets/scrolling.h"
#include "widgets/stylesheet.h"

#include <glib/gi18n.h>

#define SECTION_BIT(section) (1u << (section))

/* A section is open unless it has been folded by hand, or is at its defaults and is not among these main ones. A spawn
 * zone has many more sections than anything else, so it remembers its own folds. */
#define MAIN_FOR_ZONES (SECTION_BIT (MF_SECTION_SPAWNING) | SECTION_BIT (MF_SECTION_LIFECYCLE))
#define MAIN_FOR_OTHERS (~SECTION_BIT (MF_SECTION_PROPERTIES))
#define FIRST_FOLDED_FOR_ZONES (SECTION_BIT (MF_SECTION_GENERAL) | SECTION_BIT (MF_SECTION_TRANSFORM))

typedef struct
{
  const MfField *field;
  char *path;
  MfSection section;
  guint32 types; /* the node types that have it, or 0 if it is the level's */
  gboolean matches_filter;
  GtkWidget *row;
} Entry;

struct _MayflyInspector
{
  GtkBox parent_instance;

  MayflySubjectTitle *title;
  GtkWidget *filter_button;
  GtkSearchBar *filter_bar;
  GtkEditable *filter;
  GtkBox *sections;
  GtkWidget *no_match;

  MayflySubject *subject;
  GArray *entries;
  MayflyFold *folds[MF_N_SECTIONS];
  GtkWidget *life_summary;
  GtkWidget *id;
  guint32 folded_by_hand[2]; /* for other subjects, and for spawn zones */
  guint32 open_sections;     /* chosen with the selection, so that no edit folds one under the pointer */
  MayflyKey first_key;
  gboolean arranging;
};

G_DEFINE_FINAL_TYPE (MayflyInspector, mayfly_inspector, GTK_TYPE_BOX)

static void
entry_clear (Entry *entry)
{
  g_free (entry->path);
}

static void
add_entries (MayflyInspector *self, const MfField *object, const char *prefix, MfSection outer, guint32 outer_types)
{
  for (const MfField *field = object->members; field->key != NULL; field++)
    {
      MfSection section = field->section != MF_SECTION_NONE ? field->section : outer;
      guint32 types = field->node_types != 0 ? outer_types & field->node_types : outer_types;
      g_autofree char *inner = g_strconcat (prefix, field->key, "/", NULL);

      if (section == MF_SECTION_TRIGGERS)
        continue;
      if (section != MF_SECTION_NONE && (field->type != MF_FIELD_OBJECT || mayfly_field_is_varied_color (field)))
        g_array_append_vals (self->entries,
                             &(Entry){ field, g_strconcat (prefix, field->key, NULL), section, types, TRUE }, 1);
      if (field->type == MF_FIELD_OBJECT)
        add_entries (self, field, inner, section, types);
    }
}

static gboolean
entry_applies (const Entry *entry, guint32 types, guint count)
{
  if (count > 1 && g_str_equal (entry->path, "id"))
    return FALSE;
  return types == 0 ? entry->types == 0 : (entry->types & types) == types;
}

static gboolean
shows_zones (MayflyInspector *self)
{
  guint32 types = mayfly_subject_get_types (self->subject);

  return types != 0 && (types & ~MF_TYPES_SPAWN_ZONE) == 0;
}

static gboolean
is_filtering (MayflyInspector *self)
{
  return *gtk_editable_get_text (self->filter) != '\0';
}

static gboolean
is_at_defaults (MayflyInspector *self, MfSection section)
{
  guint32 types = mayfly_subject_get_types (self->subject);

  for (guint i = 0; i < self->entries->len; i++)
    {
      const Entry *entry = &g_array_index (self->entries, Entry, i);

      if (entry->section == section && entry_applies (entry, types, 1)
          && !mayfly_subject_is_default (self->subject, entry->path))
        return FALSE;
    }
  return TRUE;
}

static guint32
get_main_sections (MayflyInspector *self)
{
  return shows_zones (self) ? MAIN_FOR_ZONES : MAIN_FOR_OTHERS;
}

static void
set_open (MayflyInspector *self, guint32 sections, gboolean open)
{
  guint32 *folded = &self->folded_by_hand[shows_zones (self)];

  self->open_sections = open ? self->open_sections | sections : self->open_sections & ~sections;
  *folded = open ? *folded & ~sections : *folded | sections;
}

static void
arrange_section (MayflyInspector *self, MfSection section, guint32 types, guint count, gboolean open)
{
  MayflyFold *fold = self->folds[section];
  GtkWidget *previous = section == MF_SECTION_LIFECYCLE ? self->life_summary : NULL;
  const MayflyProblem *worst = NULL;
  gboolean has_problems = mayfly_subject_find_problem (self->subject, "") != NULL;
  gboolean has_rows = FALSE;

  for (guint i = 0; i < self->entries->len; i++)
    {
      Entry *entry = &g_array_index (self->entries, Entry, i);

      if (entry->section != section)
        continue;

      gboolean shown = entry->matches_filter && entry_applies (entry, types, count);
      const MayflyProblem *problem =
          shown && has_problems ? mayfly_subject_find_problem (self->subject, entry->path) : NULL;

      if (problem != NULL && (worst == NULL || problem->severity > worst->severity))
        worst = problem;
      has_rows |= shown;
      if (shown && open && entry->row == NULL)
        {
          entry->row = mayfly_field_row_new (self->subject, entry->field, entry->path);
          if (section == MF_SECTION_LIFECYCLE)
            mayfly_field_row_set_single_line (MAYFLY_FIELD_ROW (entry->row));
          gtk_box_insert_child_after (mayfly_fold_get_content (fold), entry->row, previous);
        }
      /* GTK 4.8 leaks a focused widget that is hidden together with its parent. */
      if (!(shown && open) && entry->row != NULL && gtk_widget_get_focus_child (entry->row) != NULL)
        gtk_widget_grab_focus (self->filter_button);
      if (entry->row != NULL)
        gtk_widget_set_visible (previous = entry->row, shown);
    }
  mayfly_fold_set_expanded (fold, open);
  mayfly_widget_set_css_class (GTK_WIDGET (fold), "untouched",
                               has_rows && !(get_main_sections (self) & SECTION_BIT (section))
                                   && is_at_defaults (self, section));
  mayfly_fold_set_alert (fold, mayfly_problem_get_style (worst));
  gtk_widget_set_visible (GTK_WIDGET (fold), has_rows);
  if (has_rows)
    gtk_widget_set_visible (self->no_match, FALSE);
}

static void
arrange (MayflyInspector *self)
{
  guint32 types = mayfly_subject_get_types (self->subject);
  gboolean zones = shows_zones (self);
  guint32 open = is_filtering (self) ? G_MAXUINT32 : self->open_sections;
  guint count;
  const MayflyKey *keys = mayfly_subject_get_keys (self->subject, &count);
  const char *id = mayfly_document_get_id (mayfly_subject_get_document (self->subject), keys[0]);

  mayfly_subject_title_show (self->title, self->subject);
  mayfly_label_update (GTK_LABEL (self->id), id ?: "");
  gtk_widget_set_visible (self->id, types != 0 && count == 1 && !(open & SECTION_BIT (MF_SECTION_GENERAL)));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "inspector.copy-spawn", zones && count == 1);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "inspector.paste-spawn", (types & MF_TYPES_SPAWN_ZONE) != 0);

  self->arranging = TRUE;
  gtk_widget_set_visible (self->no_match, is_filtering (self));
  for (int section = 0; section < MF_N_SECTIONS; section++)
    if (self->folds[section] != NULL)
      arrange_section (self, section, types, count, (open & SECTION_BIT (section)) != 0);
  self->arranging = FALSE;
}

static void
on_fold_toggled (MayflyInspector *self, GParamSpec *pspec, MayflyFold *fold)
{
  if (self->arranging || is_filtering (self))
    return;
  for (int section = 0; section < MF_N_SECTIONS; section++)
    if (fold == self->folds[section])
      set_open (self, SECTION_BIT (section), mayfly_fold_get_expanded (fold));
  arrange (self);
}

static gboolean
contains_words (const char *text, const char *words)
{
  g_autofree char *folded_text = g_utf8_casefold (text, -1);
  g_autofree char *folded_words = g_utf8_casefold (words, -1);

  /* The first finds a part of a compound word; the second, words in any order and without their accents. */
  return strstr (folded_text, g_strstrip (folded_words)) != NULL || g_str_match_string (words, text, TRUE);
}

/* Where no name matches, "gravity" still finds Acceleration, and "glow" Materials. */
static gboolean
is_explained_by (const MfField *field, const char *words)
{
  const MfChoice *choices = field->item != NULL ? field->item->choices : field->choices;

  for (; choices != NULL && choices->keyword != NULL; choices++)
    if (g_str_match_string (words, _ (choices->label), TRUE))
      return TRUE;
  return field->help != NULL && g_str_match_string (words, _ (field->help), TRUE);
}

static void
on_filter_changed (MayflyInspector *self)
{
  if (self->entries == NULL)
    return;

  const char *words = gtk_editable_get_text (self->filter);
  gboolean named = FALSE;

  for (guint i = 0; i < self->entries->len; i++)
    {
      Entry *entry = &g_array_index (self->entries, Entry, i);
      g_autofree char *text =
          g_strjoin (" ", mf_section_get_label (entry->section), _ (entry->field->label), entry->field->key, NULL);

      entry->matches_filter = contains_words (text, words);
      named |= entry->matches_filter && entry_applies (entry, mayfly_subject_get_types (self->subject), 1);
    }
  for (guint i = 0; i < self->entries->len && !named; i++)
    {
      Entry *entry = &g_array_index (self->entries, Entry, i);

      entry->matches_filter |= is_explained_by (entry->field, words);
    }
  arrange (self);
}

static void
on_selection_changed (MayflyInspector *self, MayflySelection *selection)
{
  guint count;
  const MayflyKey *keys = mayfly_selection_get_keys (selection, &count);

  g_signal_handlers_block_by_func (self->subject, arrange, self);
  mayfly_subject_set_keys (self->subject, keys, count);
  g_signal_handlers_unblock_by_func (self->subject, arrange, self);

  /* What is open stays so while nodes join the selection. */
  guint32 open = get_main_sections (self)
                 | (self->first_key == mayfly_subject_get_first (self->subject) ? self->open_sections : 0);

  for (int section = 0; section < MF_N_SECTIONS; section++)
    if (!is_at_defaults (self, section))
      open |= SECTION_BIT (section);
  self->open_sections = open & ~self->folded_by_hand[shows_zones (self)];
  self->first_key = mayfly_subject_get_first (self->subject);
  arrange (self);
}

/* How much of @path leads towards the entry; most of all if it names the entry or a part of it. */
static size_t
nearness (const Entry *entry, const char *path)
{
  size_t shared = 0;

  if (mayfly_path_is_within (path, entry->path))
    return G_MAXINT + strlen (entry->path);
  while (path[shared] != '\0' && path[shared] == entry->path[shared])
    shared++;
  return shared;
}

/* The keyboard stays where it is, and a zone that is selected later has its transform folded as before. */
static void
show_transform (MayflyInspector *self)
{
  gtk_editable_set_text (self->filter, "");
  self->open_sections |= SECTION_BIT (MF_SECTION_TRANSFORM);
  arrange (self);
  mayfly_scroll_into_view (GTK_WIDGET (self->folds[MF_SECTION_TRANSFORM]));
}

/* A path that has no row, such as a misspelt member's, leads to the row that is most like it. A node as a whole leads
 * to its transform. */
static void
on_reveal (MayflyInspector *self, MayflyKey key, const char *path)
{
  guint32 types = mayfly_subject_get_types (self->subject);
  Entry *best = NULL;

  if (*path == '\0' && key != MAYFLY_LEVEL_KEY)
    show_transform (self);
  if (*path == '\0' || (key != MAYFLY_LEVEL_KEY && mayfly_path_is_within (path, "use")))
    return;
  for (guint i = 0; i < self->entries->len; i++)
    {
      Entry *entry = &g_array_index (self->entries, Entry, i);

      if (entry_applies (entry, types, 1) && nearness (entry, path) > (best != NULL ? nearness (best, path) : 0))
        best = entry;
    }
  if (best == NULL)
    return;

  gtk_editable_set_text (self->filter, "");
  set_open (self, SECTION_BIT (best->section), TRUE);
  arrange (self);
  mayfly_field_row_reveal (MAYFLY_FIELD_ROW (best->row), path);
}

static void
on_clipboard_read (GObject *clipboard, GAsyncResult *result, void *user_data)
{
  g_autoptr (MayflyInspector) self = user_data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  guint count;

  if (self->subject == NULL)
    return;

  const MayflyKey *keys = mayfly_subject_get_keys (self->subject, &count);

  if (!mayfly_document_paste_spawn (mayfly_subject_get_document (self->subject), text ?: "", keys, count))
    gtk_widget_activate_action (GTK_WIDGET (self), "win.tell", "s", _ ("The clipboard holds no spawn settings"));
}

static void
paste_spawn (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (widget), NULL, on_clipboard_read, g_object_ref (widget));
}

static void
copy_spawn (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MayflyInspector *self = MAYFLY_INSPECTOR (widget);
  g_autofree char *text = mayfly_document_copy_spawn (mayfly_subject_get_document (self->subject),
                                                      mayfly_subject_get_first (self->subject));

  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text);
}

static void
focus_filter (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MayflyInspector *self = MAYFLY_INSPECTOR (widget);

  gtk_search_bar_set_search_mode (self->filter_bar, TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->filter));
}

/* The keyboard stays in the inspector, where Ctrl+F is the filter's. */
static void
on_filter_stopped (MayflyInspector *self)
{
  gtk_widget_grab_focus (self->filter_button);
}

static void
fold_all (GtkWidget *widget, const char *action, GVariant *parameter)
{
  MayflyInspector *self = MAYFLY_INSPECTOR (widget);

  set_open (self, G_MAXUINT32, g_str_equal (action, "inspector.unfold-all"));
  arrange (self);
}

static void
mayfly_inspector_dispose (GObject *object)
{
  MayflyInspector *self = MAYFLY_INSPECTOR (object);

  if (self->subject != NULL)
    g_signal_handlers_disconnect_by_data (self->subject, self);
  g_clear_object (&self->subject);
  g_clear_pointer (&self->entries, g_array_unref);
  G_OBJECT_CLASS (mayfly_inspector_parent_class)->dispose (object);
}

static void
mayfly_inspector_class_init (MayflyInspectorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = mayfly_inspector_dispose;

  gtk_widget_class_install_action (widget_class, "inspector.filter", NULL, focus_filter);
  gtk_widget_class_install_action (widget_class, "inspector.copy-spawn", NULL, copy_spawn);
  gtk_widget_class_install_action (widget_class, "inspector.paste-spawn", NULL, paste_spawn);
  gtk_widget_class_install_action (widget_class, "inspector.fold-all", NULL, fold_all);
  gtk_widget_class_install_action (widget_class, "inspector.unfold-all", NULL, fold_all);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_f, GDK_CONTROL_MASK, "inspector.filter", NULL);

  g_type_ensure (MAYFLY_TYPE_SUBJECT_TITLE);
  gtk_widget_class_set_template_from_resource (widget_class, "/app/mayfly/Mayfly/inspector/inspector.ui");
  gtk_widget_class_bind_template_child (widget_class, MayflyInspector, title);
  gtk_widget_class_bind_template_child (widget_class, MayflyInspector, filter_button);
  gtk_widget_class_bind_template_child (widget_class, MayflyInspector, filter_bar);
  gtk_widget_class_bind_template_child (widget_class, MayflyInspector, filter);
  gtk_widget_class_bind_template_child (widget_class, MayflyInspector, sections);
  gtk_widget_class_bind_template_child (widget_class, MayflyInspector, no_match);
  gtk_widget_class_bind_template_callback (widget_class, on_filter_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_filter_stopped);
}

static void
mayfly_inspector_init (MayflyInspector *self)
{
  mayfly_stylesheet_ensure (GTK_WIDGET (self), MAYFLY_FIELDS_STYLESHEET);
  mayfly_stylesheet_ensure (GTK_WIDGET (self), "/app/mayfly/Mayfly/inspector/inspector.css");
  gtk_widget_init_template (GTK_WIDGET (self));

  self->folded_by_hand[TRUE] = FIRST_FOLDED_FOR_ZONES;
  self->entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  g_array_set_clear_func (self->entries, (GDestroyNotify) entry_clear);
  add_entries (self, mf_level_field (), "", MF_SECTION_NONE, 0);
  add_entries (self, mf_node_field (), "", MF_SECTION_NONE, MF_TYPES_ALL);

  for (MfSection section = MF_SECTION_NONE; (section = mf_section_get_next (section)) != MF_SECTION_NONE;)
    {
      GtkWidget *fold = mayfly_fold_new (mf_section_get_label (section), NULL);

      self->folds[section] = MAYFLY_FOLD (fold);
      g_signal_connect_swapped (fold, "notify::expanded", G_CALLBACK (on_fold_toggled), self);
      gtk_box_append (self->sections, fold);
    }

  /* A game's code needs the id, so it shows while its section is folded. */
  self->id = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 22, "margin-start",
                           6, "margin-end", 12, "tooltip-text", _ ("Id"), "css-classes",
                           (const char *[]){ "dim-label", "monospace", NULL }, NULL);
  mayfly_fold_add_suffix (self->folds[MF_SECTION_GENERAL], self->id);
}

GtkWidget *
mayfly_inspector_new (MayflySelection *selection)
{
  MayflyInspector *self = g_object_new (MAYFLY_TYPE_INSPECTOR, NULL);

  self->subject = mayfly_subject_new (selection);
  self->life_summary = mayfly_life_summary_new (self->subject);
  gtk_box_append (mayfly_fold_get_content (self->folds[MF_SECTION_LIFECYCLE]), self->life_summary);

  g_signal_connect_swapped (self->subject, "changed", G_CALLBACK (arrange), self);
  g_signal_connect_object (selection, "changed", G_CALLBACK (on_selection_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "reveal", G_CALLBACK (on_reveal), self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  on_selection_changed (self, selection);
  return GTK_WIDGET (self);
}
