/* Which run is previewed: the document's level, a seed and the inputs. A change of any of them makes a new timeline,
 * and keeps the playhead. */

#include "document/compiled.h"
#include "preview/preview-private.h"

#define DEFAULT_LENGTH 60.0

static void
replace_timeline (MayflyPreview *self, gboolean same_but_for_seed)
{
  g_clear_pointer (&self->timeline, mf_timeline_unref);
  self->timeline = mf_timeline_new (self->level, self->seed, (MfInput *) self->inputs->data, self->inputs->len,
                                    MF_CHECKPOINT_BUDGET);
  self->picked = MF_NO_SHAPE;
  mayfly_preview_abandon_slow_tick (self);
  mayfly_preview_submit (self, MAYFLY_MOVE_SEEK);
  mayfly_preview_outdate_story (self);
  mayfly_chart_data_invalidate (self->chart_data, same_but_for_seed);
}

static double
read_stored_length (MayflyDocument *document)
{
  JsonNode *json = mayfly_document_get (document, MAYFLY_LEVEL_KEY, MAYFLY_PREVIEW_LENGTH_PATH);
  GType type = json != NULL ? json_node_get_value_type (json) : G_TYPE_INVALID;

  return type == G_TYPE_DOUBLE || type == G_TYPE_INT64 ? json_node_get_double (json) : DEFAULT_LENGTH;
}

static void
follow_new_ids (MayflyPreview *self)
{
  g_autoptr (GArray) old = self->inputs;

  self->inputs = g_array_copy (old);
  for (guint i = 0; i < old->len; i++)
    {
      const char *id = mayfly_document_get_id (self->document, g_array_index (self->input_keys, MayflyKey, i));

      if (id != NULL)
        g_array_index (self->inputs, MfInput, i).node = g_intern_string (id);
    }
}

void
mayfly_preview_follow_level (MayflyPreview *self)
{
  g_autoptr (MfLevel) old_level = self->level;
  double stored_length = read_stored_length (self->document);

  self->level = mf_level_ref (mayfly_document_get_level (self->document));
  g_object_freeze_notify (G_OBJECT (self));

  guint32 level_seed = mf_level_get_definition (self->level)->seed;
  if (old_level == NULL || mf_level_get_definition (old_level)->seed != level_seed)
    {
      self->seed = level_seed;
      g_object_notify (G_OBJECT (self), "seed");
    }
  if (self->level != old_level)
    {
      follow_new_ids (self);
      replace_timeline (self, FALSE);
    }
  if (old_level == NULL || stored_length != self->stored_length)
    {
      self->stored_length = stored_length;
      mayfly_preview_set_length (self, stored_length);
    }
  g_object_thaw_notify (G_OBJECT (self));
}

guint32
mayfly_preview_get_seed (MayflyPreview *self)
{
  g_return_val_if_fail (MAYFLY_IS_PREVIEW (self), 0);

  return self->seed;
}

void
mayfly_preview_set_seed (MayflyPreview *self, guint32 seed)
{
  g_return_if_fail (MAYFLY_IS_PREVIEW (self));

  if (self->seed == seed)
    return;
  self->seed = seed;
  replace_timeline (self, TRUE);
  mayfly_selection_clear_shape (self->selection); /* another seed has other shapes */
  g_object_notify (G_OBJECT (self), "seed");
}

static void
replace_inputs (MayflyPreview *self, GArray *inputs)
{
  g_array_unref (self->inputs);
  self->inputs = inputs;
  replace_timeline (self, FALSE);
  g_signal_emit_by_name (self, "marks-changed");
}

void
mayfly_preview_add_input (MayflyPreview *self, MfInputKind kind, const char *node_id)
{
  g_return_if_fail (MAYFLY_IS_PREVIEW (self));
  g_return_if_fail (kind != MF_INPUT_USE || node_id != NULL);

  /* The tick on screen is over, so a use belongs to the next. The id is interned: copies of the list own nothing. */
  gint64 tick = mayfly_preview_tick_at (self, self->target) + (kind == MF_INPUT_USE);
  MfInput input = { kind, (double) tick / mf_level_get_tick_rate (self->level), g_intern_string (node_id) };
  MayflyKey key = node_id != NULL ? mayfly_document_look_up (self->document, node_id) : MAYFLY_NO_KEY;

  g_array_append_val (self->input_keys, key);
  replace_inputs (self, g_array_append_val (g_array_copy (self->inputs), input));
}

const MfInput *
mayfly_preview_get_inputs (MayflyPreview *self, guint *count)
{
  g_return_val_if_fail (MAYFLY_IS_PREVIEW (self), NULL);

  *count = self->inputs->len;
  return (MfInput *) self->inputs->data;
}

void
mayfly_preview_clear_inputs (MayflyPreview *self)
{
  g_return_if_fail (MAYFLY_IS_PREVIEW (self));

  g_array_set_size (self->input_keys, 0);
  if (self->inputs->len > 0)
    replace_inputs (self, g_array_new (FALSE, FALSE, sizeof (MfInput)));
}
