/* What the document and the selection add to a frame. */

#include "viewport/stage.h"

#include "document/compiled.h"
#include "document/linked.h"
#include "document/visibility.h"
#include "viewport/annotations.h"

#define KNOWN 0x80

struct MayflyStage
{
  MayflyDocument *document;
  MayflySelection *selection;
  MayflyKey hovered;

  gboolean has_subjects;
  GArray *subjects;
  GArray *keys;

  GArray *visibility;    /* marks by key: with KNOWN, or 0 */
  MfLevel *marked_level; /* NULL while the marks are out of date */
  GArray *marks;
  GArray *nodes;
};

MayflyStage *
mayfly_stage_new (MayflySelection *selection)
{
  MayflyStage *self = g_new0 (MayflyStage, 1);

  self->selection = g_object_ref (selection);
  self->document = g_object_ref (mayfly_selection_get_document (selection));
  self->subjects = g_array_new (FALSE, FALSE, sizeof (MayflyPlacement));
  self->keys = g_array_new (FALSE, FALSE, sizeof (MayflyKey));
  self->visibility = g_array_new (FALSE, TRUE, sizeof (guint8));
  self->marks = g_array_new (FALSE, FALSE, sizeof (guint8));
  self->nodes = g_array_new (FALSE, FALSE, sizeof (MfNodeState));
  return self;
}

void
mayfly_stage_free (MayflyStage *self)
{
  g_clear_pointer (&self->marked_level, mf_level_unref);
  g_array_unref (self->subjects);
  g_array_unref (self->keys);
  g_array_unref (self->visibility);
  g_array_unref (self->marks);
  g_array_unref (self->nodes);
  g_object_unref (self->selection);
  g_object_unref (self->document);
  g_free (self);
}

void
mayfly_stage_invalidate (MayflyStage *self, MayflyChangeFlags change)
{
  if (change & (MAYFLY_CHANGE_TREE | MAYFLY_CHANGE_VISIBILITY))
    g_array_set_size (self->visibility, 0);
  self->has_subjects = FALSE;
  g_clear_pointer (&self->marked_level, mf_level_unref);
}

gboolean
mayfly_stage_set_hovered (MayflyStage *self, MayflyKey key)
{
  if (self->hovered == key)
    return FALSE;
  self->hovered = key;
  g_clear_pointer (&self->marked_level, mf_level_unref);
  return TRUE;
}

static MayflyPlacement
read_subject (MayflyDocument *document, MayflyKey key)
{
  MayflyKey parent_key = mayfly_document_get_parent (document, key);
  MfValue position = mayfly_document_read (document, key, "position");
  MfValue rotation = mayfly_document_read (document, key, "rotation");
  MfValue scale = mayfly_document_read (document, key, "scale");
  MfNodeDefinition kind = { .type = mayfly_document_get_node_type (document, key) };
  MayflyPlacement parent;
  MayflyPose pose;

  for (int axis = 0; axis < 3; axis++)
    {
      pose.position[axis] = position.numbers[axis];
      pose.rotation[axis] = rotation.numbers[axis];
      pose.scale[axis] = scale.numbers[axis];
    }
  if (MF_TYPE_BIT (kind.type) & MF_TYPES_WITH_LAYERS)
    kind.volume = (MfVolumeKind) mayfly_document_read (document, key, "volume").numbers[0];
  if (parent_key == MAYFLY_LEVEL_KEY)
    return mayfly_placement_new (NULL, &pose, mayfly_node_get_body (&kind));

  parent = read_subject (document, parent_key);
  return mayfly_placement_new (&parent, &pose, mayfly_node_get_body (&kind));
}

static gboolean
is_subject (MayflyStage *self, MayflyKey key)
{
  if (!mayfly_document_contains (self->document, key) || mayfly_document_is_locked (self->document, key)
      || !mayfly_document_is_visible (self->document, key))
    return FALSE;

  while ((key = mayfly_document_get_parent (self->document, key)) != MAYFLY_LEVEL_KEY)
    if (mayfly_selection_contains (self->selection, key) && mayfly_document_is_visible (self->document, key))
      return FALSE;
  return TRUE;
}

const MayflyPlacement *
mayfly_stage_get_subjects (MayflyStage *self, const MayflyKey **keys, guint *count)
{
  if (!self->has_subjects)
    {
      guint selected_count;
      const MayflyKey *selected = mayfly_selection_get_keys (self->selection, &selected_count);

      g_array_set_size (self->subjects, 0);
      g_array_set_size (self->keys, 0);
      for (guint i = 0; i < selected_count; i++)
        if (is_subject (self, selected[i]))
          {
            MayflyPlacement subject = read_subject (self->document, selected[i]);

            g_array_append_val (self->subjects, subject);
            g_array_append_val (self->keys, selected[i]);
          }
      self->has_subjects = TRUE;
    }

  if (keys != NULL)
    *keys = (MayflyKey *) self->keys->data;
  *count = self->keys->len;
  return (MayflyPlacement *) self->subjects->data;
}

/* Asking the document about every node would cost more than the rest of a frame, so its answers are kept. */
static guint8
read_visibility (MayflyStage *self, MayflyKey key)
{
  if (key >= self->visibility->len)
    g_array_set_size (self->visibility, key + 1);

  guint8 *marks = &g_array_index (self->visibility, guint8, key);

  if (*marks == 0)
    {
      *marks = KNOWN;
      if (!mayfly_document_contains (self->document, key) || !mayfly_document_is_visible (self->document, key))
        *marks |= MAYFLY_NODE_HIDDEN;
      else if (mayfly_document_is_locked (self->document, key))
        *marks |= MAYFLY_NODE_LOCKED;
    }
  return *marks & ~KNOWN;
}

static guint8
read_link (MayflyStage *self, MayflyKey key, const MfNodeDefinition *node)
{
  MayflyKey instance = mayfly_document_get_instance (self->document, key);

  if (instance != MAYFLY_NO_KEY)
    return mayfly_document_is_within (self->document, mayfly_selection_get_primary (self->selection), instance)
               ? 0
               : MAYFLY_NODE_NO_ICON;
  return node->type == MF_NODE_GROUP && mayfly_document_get_node_type (self->document, key) == MF_NODE_INSTANCE
             ? MAYFLY_NODE_INSTANCE
             : 0;
}

static void
mark (MayflyStage *self, MayflyKey key, MayflyNodeMarks marks)
{
  int node = mayfly_document_get_node_number (self->document, self->marked_level, key);

  if (node != MF_NO_NODE)
    g_array_index (self->marks, guint8, node) |= marks;
}

const guint8 *
mayfly_stage_get_marks (MayflyStage *self, const MayflyFrame *frame)
{
  guint count;
  const MayflyKey *selected = mayfly_selection_get_keys (self->selection, &count);

  if (self->marked_level == frame->level)
    return (guint8 *) self->marks->data;

  g_clear_pointer (&self->marked_level, mf_level_unref);
  self->marked_level = mf_level_ref (frame->level);
  g_array_set_size (self->marks, frame->node_count);
  for (int node = 0; node < frame->node_count; node++)
    {
      MayflyKey key = mayfly_document_get_node_key (self->document, frame->level, node);

      g_array_index (self->marks, guint8, node) =
          read_visibility (self, key) | read_link (self, key, &mf_level_get_definition (frame->level)->nodes[node]);
    }
  for (guint i = 0; i < count; i++)
    mark (self, selected[i], MAYFLY_NODE_SELECTED);
  if (self->hovered != MAYFLY_NO_KEY)
    mark (self, self->hovered, MAYFLY_NODE_HOVERED);
  return (guint8 *) self->marks->data;
}

static void
place_node (MfNodeState *state, const MayflyAffine *world)
{
  for (int axis = 0; axis < 3; axis++)
    graphene_vec3_to_float (&world->axes[axis], &state->matrix[4 * axis]);
  graphene_vec3_to_float (&world->origin, &state->matrix[12]);
}

/* Puts a node, and those below it, where the document has it. One that play has moved waits for the next frame. */
static void
catch_up (MfNodeState *nodes, const MayflyFrame *frame, int top, const MayflyPlacement *subject)
{
  const MfLevelDefinition *level = mf_level_get_definition (frame->level);
  MayflyAffine world = mayfly_placement_get_world (subject);

  for (int node = top; node < level->nodes[top].subtree_end;)
    {
      const MfNodeDefinition *definition = &level->nodes[node];

      if (!mayfly_node_is_at_rest (level, frame->nodes, node))
        {
          node = definition->subtree_end;
          continue;
        }
      if (node != top)
        {
          MayflyAffine parent = mayfly_affine_from_matrix (nodes[definition->parent].matrix);
          MayflyAffine local = mayfly_affine_from_parts (definition->position, definition->rotation, definition->scale);

          world = mayfly_affine_multiply (&parent, &local);
        }
      place_node (&nodes[node++], &world);
    }
}

const MfNodeState *
mayfly_stage_get_nodes (MayflyStage *self, const MayflyFrame *frame)
{
  const MayflyKey *keys;
  guint count;
  const MayflyPlacement *subjects = mayfly_stage_get_subjects (self, &keys, &count);

  if (count == 0
      || (mayfly_document_is_compiled (self->document) && mayfly_document_get_level (self->document) == frame->level))
    return frame->nodes;

  g_array_set_size (self->nodes, 0);
  g_array_append_vals (self->nodes, frame->nodes, frame->node_count);
  for (guint i = 0; i < count; i++)
    {
      int node = mayfly_document_get_node_number (self->document, frame->level, keys[i]);

      if (node != MF_NO_NODE)
        catch_up ((MfNodeState *) self->nodes->data, frame, node, &subjects[i]);
    }
  return (MfNodeState *) self->nodes->data;
}
