/* Runs a level, and records each shape and prop as a node of a glTF animation.
 *
 * A shape has a node for its life, named by its key, under one for its zone. Props keep the level's own tree, since a
 * turned prop in a stretched group is sheared, which one node cannot say. */

#include <mayfly/tools/bake.h>

#include "bake/tracks.h"
#include "bake/wardrobe.h"
#include "base/messages.h"
#include "sim/sim.h"

#include <math.h>
#include <mayfly/tools/document.h>

/* About the most text that a node of a built-in shape takes, with its mesh, its materials and its channels. */
#define NODE_SIZE 2500
#define COUNTING_SHARE 0.1

/* Sums up the colours and opacities that a shape or a prop goes through, by how much of it shows. */
typedef struct
{
  double area, cover, channels[MF_MAX_PARTS][3];
  float least_opacity, most_opacity;
  MfColor first;
  gboolean recolored;
} Looks;

/* A shape, or a node of the level. */
typedef struct
{
  MfShapeId id;
  guint64 key;
  int node; /* a shape's zone */
  MfOutfit outfit;
  MfTrack track;
  Looks looks;
  guint last_frame;
} Actor;

typedef struct
{
  MfLevel *level;
  const MfLevelDefinition *definition;
  MfSim *sim;
  int fps;
  guint frames;
  MfProgressFunc progress;
  void *user_data;

  MfGlb *glb;
  MfLosses *losses;
  MfWardrobe *wardrobe;
  GPtrArray *scenery; /* of Actor: the props and the nodes above them, in the level's order */
  GPtrArray *living;  /* of Actor */
  GHashTable *by_id;
  GPtrArray *shapes_of, *children_of; /* of GArrays of glTF's nodes, by the level's; the scene's come last */
} Bake;

/* There is one at 0, and one at @seconds if that falls on a frame. */
static guint
count_frames (double seconds, int fps)
{
  return (guint) floor (seconds * fps + 1e-6) + 1;
}

float
mf_sim_run_to_time (MfSim *sim, double seconds)
{
  const MfLevel *level = mf_sim_get_level (sim);

  mf_sim_run_to (sim, mf_level_tick_at (level, seconds));

  double early = (double) mf_sim_get_tick (sim) - seconds * mf_level_get_tick_rate (level);

  return early < 1e-3 ? 1 : (float) (1 - early);
}

/* Actors */

static void
actor_free (void *actor)
{
  mf_track_clear (&((Actor *) actor)->track);
  g_free (actor);
}

static void
see (Looks *looks, const MfColor *colors, float opacity, float size)
{
  double area = fmax ((double) size * size, 1e-12), cover = area * fmax (opacity, 1e-6);

  if (looks->area == 0)
    *looks = (Looks){ .least_opacity = opacity, .first = colors[0] };
  looks->area += area;
  looks->cover += cover;
  looks->least_opacity = fminf (looks->least_opacity, opacity);
  looks->most_opacity = fmaxf (looks->most_opacity, opacity);
  looks->recolored |= memcmp (&looks->first, colors, sizeof *colors) != 0;
  for (int part = 0; part < MF_MAX_PARTS; part++)
    {
      looks->channels[part][0] += cover * colors[part].red;
      looks->channels[part][1] += cover * colors[part].green;
      looks->channels[part][2] += cover * colors[part].blue;
    }
}

/* What is solid at some time stays solid. Smoke at its thickest throughout would hide everything. */
static void
dress (Bake *bake, Actor *actor, GString *members, GArray *children)
{
  const Looks *looks = &actor->looks;
  const char *id = bake->definition->nodes[actor->node].id;
  double opacity =
      mf_wardrobe_blends (bake->wardrobe, actor->outfit.material) ? looks->cover / looks->area : looks->most_opacity;

  for (int part = 0; part < MF_MAX_PARTS; part++)
    actor->outfit.colors[part] = (MfColor){
      lround (looks->channels[part][0] / looks->cover),
      lround (looks->channels[part][1] / looks->cover),
      lround (looks->channels[part][2] / looks->cover),
      lround (255 * CLAMP (opacity, 0, 1)),
    };
  if (looks->least_opacity < looks->most_opacity)
    mf_losses_add (bake->losses, MF_LOSS_OPACITY, id);
  if (looks->recolored)
    mf_losses_add (bake->losses, MF_LOSS_COLOR, id);
  mf_wardrobe_dress (bake->wardrobe, &actor->outfit, members, children);
}

static void
write_actor (Bake *bake, Actor *actor, const char *name, GArray *children, GArray *siblings)
{
  g_autoptr (GString) members = g_string_new (NULL);

  mf_append_json_text (mf_glb_append_name (members, "name"), name);
  if (actor->looks.area > 0)
    dress (bake, actor, members, children);
  mf_glb_append_indices (members, "children", children);
  g_array_append_vals (siblings, &(int){ mf_track_write (&actor->track, bake->glb, bake->fps, members) }, 1);
}

/* Shapes */

static Actor *
meet_shape (Bake *bake, const MfPoses *poses, guint row)
{
  Actor *actor = g_new (Actor, 1);
  const char *zone = bake->definition->nodes[poses->zone[row]].id;
  MfShape shape;

  mf_sim_get_shape (bake->sim, poses->id[row], &shape);
  *actor = (Actor){ shape.id, shape.key, poses->zone[row], { poses->shape[row], poses->material[row] } };
  g_ptr_array_add (bake->living, actor);
  g_hash_table_insert (bake->by_id, &actor->id, actor);

  if (poses->billboard != NULL && poses->billboard[row])
    mf_losses_add (bake->losses, MF_LOSS_BILLBOARD, zone);
  if (mf_sim_get_look (bake->sim, actor->node).trail_seconds > 0)
    mf_losses_add (bake->losses, MF_LOSS_TRAIL, zone);
  return actor;
}

static void
record_shapes (Bake *bake, guint frame, float blend)
{
  const MfPoses *poses = mf_sim_get_poses (bake->sim, blend);

  for (guint row = 0; row < poses->count; row++)
    {
      Actor *actor = g_hash_table_lookup (bake->by_id, &poses->id[row]) ?: meet_shape (bake, poses, row);
      MfLook look = mf_sim_get_look (bake->sim, actor->node);
      MfKeyframe keyframe;

      for (int axis = 0; axis < 3; axis++)
        {
          keyframe.translation[axis] = poses->position[axis][row];
          keyframe.scale[axis] = poses->size[row] * look.proportions[axis];
        }
      for (int axis = 0; axis < 4; axis++)
        keyframe.rotation[axis] = poses->rotation[axis][row];
      mf_track_add (&actor->track, frame, keyframe);
      see (&actor->looks, (MfColor[]){ poses->color[0][row], poses->color[1][row], poses->color[2][row] },
           poses->opacity[row], poses->size[row]);
      actor->last_frame = frame;
    }
}

static gboolean
is_too_large (const Bake *bake)
{
  return mf_glb_get_size (bake->glb) > MF_MAX_BAKE_SIZE;
}

/* Writes the shapes that were not there at @frame. */
static void
retire_shapes (Bake *bake, guint frame)
{
  for (guint i = bake->living->len; i-- > 0 && !is_too_large (bake);)
    {
      Actor *actor = bake->living->pdata[i];

      if (actor->last_frame == frame)
        continue;

      g_autofree char *name = g_strdup_printf ("%016" G_GINT64_MODIFIER "x", actor->key);
      g_autoptr (GArray) children = g_array_new (FALSE, FALSE, sizeof (int));

      if (frame < bake->frames)
        mf_track_vanish (&actor->track);
      write_actor (bake, actor, name, children, bake->shapes_of->pdata[actor->node]);
      g_hash_table_remove (bake->by_id, &actor->id);
      g_ptr_array_remove_index_fast (bake->living, i);
    }
}

static GArray *
get_children (const Bake *bake, int node)
{
  return bake->children_of->pdata[node != MF_NO_NODE ? node : bake->definition->node_count];
}

/* Shapes move in the world's space, so these stand at its origin. */
static void
write_zones (Bake *bake)
{
  for (int zone = 0; zone < bake->definition->node_count; zone++)
    {
      const GArray *shapes = bake->shapes_of->pdata[zone];

      if (shapes->len == 0)
        continue;

      g_autoptr (GString) members = g_string_new (NULL);
      g_autofree char *name = g_strconcat (bake->definition->nodes[zone].id, " shapes", NULL);

      mf_append_json_text (mf_glb_append_name (members, "name"), name);
      mf_glb_append_indices (members, "children", shapes);
      g_array_append_vals (get_children (bake, MF_NO_NODE),
                           &(int){ mf_glb_add (bake->glb, MF_GLB_NODES, "%s", members->str) }, 1);
    }
}

/* Props */

static void
list_scenery (Bake *bake)
{
  const MfNodeDefinition *nodes = bake->definition->nodes;
  int next_prop = 0;

  for (int node = 0; node < bake->definition->node_count; node++)
    {
      while (next_prop < bake->definition->node_count && (next_prop < node || nodes[next_prop].type != MF_NODE_PROP))
        next_prop++;
      if (next_prop >= nodes[node].subtree_end)
        continue;

      Actor actor = { .node = node, .outfit = { nodes[node].shape, nodes[node].material, .is_prop = TRUE } };

      g_ptr_array_add (bake->scenery, g_memdup2 (&actor, sizeof actor));
    }
}

static gboolean
may_change (const Bake *bake, const Actor *actor)
{
  return bake->sim->nodes.items[actor->node].changes != 0;
}

static void
record_scenery (Bake *bake, guint frame, float blend)
{
  for (guint i = 0; i < bake->scenery->len; i++)
    {
      Actor *actor = bake->scenery->pdata[i];

      if (frame > 0 && !may_change (bake, actor))
        continue;

      MfNodeState state = mf_sim_get_node (bake->sim, actor->node, blend);
      MfLocal local = mf_nodes_blend_local (&bake->sim->nodes, actor->node, bake->sim->tick, blend);
      MfKeyframe keyframe = { .rotation = { local.rotation.x, local.rotation.y, local.rotation.z, local.rotation.w } };

      for (int axis = 0; axis < 3; axis++)
        {
          keyframe.translation[axis] = local.position[axis];
          keyframe.scale[axis] = state.enabled ? local.scale[axis] : 0;
        }
      mf_track_add (&actor->track, frame, keyframe);
      if (bake->definition->nodes[actor->node].type == MF_NODE_PROP)
        see (&actor->looks, (MfColor[]){ state.color, state.color, state.color }, 1, 1);
    }
}

/* From the last, so that children are written before their parents. */
static void
write_scenery (Bake *bake)
{
  for (guint i = bake->scenery->len; i-- > 0 && !is_too_large (bake);)
    {
      Actor *actor = bake->scenery->pdata[i];
      const MfNodeDefinition *node = &bake->definition->nodes[actor->node];

      write_actor (bake, actor, node->id, get_children (bake, actor->node), get_children (bake, node->parent));
    }
}

/* The two passes */

static gboolean
goes_on (const Bake *bake, double fraction)
{
  return bake->progress == NULL || bake->progress (fraction, bake->user_data);
}

static gboolean
refuse (const Bake *bake, guint frame, GError **error)
{
  char seconds[MF_NUMBER_SIZE];

  g_set_error (error, MF_ERROR, MF_ERROR_LIMIT,
               _ ("A bake holds at most %d MiB, and this one would pass that at %s s. Bake fewer seconds, fewer frames "
                  "a second, or fewer shapes."),
               MF_MAX_BAKE_SIZE >> 20, mf_format_number (seconds, floor (100.0 * frame / bake->fps) / 100));
  return FALSE;
}

/* It asks for no pose, so it costs only the births and deaths until the limit is passed. */
static gboolean
count (Bake *bake, GError **error)
{
  guint64 size = (guint64) bake->scenery->len * NODE_SIZE, spawned = 0, changing = 0;

  for (guint i = 0; i < bake->scenery->len; i++)
    changing += may_change (bake, bake->scenery->pdata[i]);
  for (guint frame = 0; frame < bake->frames; frame++)
    {
      mf_sim_run_to_time (bake->sim, (double) frame / bake->fps);

      MfCounts counts = mf_sim_get_counts (bake->sim);

      size +=
          (counts.population + changing) * MF_KEY_SIZE + MIN (counts.spawned - spawned, counts.population) * NODE_SIZE;
      spawned = counts.spawned;
      if (size > MF_MAX_BAKE_SIZE)
        return refuse (bake, frame, error);
      if (!goes_on (bake, COUNTING_SHARE * frame / bake->frames))
        return FALSE;
    }
  return TRUE;
}

/* Models and pictures were not counted, so the limit is watched here too. */
static gboolean
record (Bake *bake, GError **error)
{
  mf_sim_restart (bake->sim, mf_sim_get_seed (bake->sim));
  mf_sim_set_events (bake->sim, MF_EVENT_SOUND);
  for (guint frame = 0; frame < bake->frames; frame++)
    {
      float blend = mf_sim_run_to_time (bake->sim, (double) frame / bake->fps);

      for (const MfEvent *event; (event = mf_sim_next_event (bake->sim)) != NULL;)
        mf_losses_add (bake->losses, MF_LOSS_SOUND, event->name);
      record_scenery (bake, frame, blend);
      record_shapes (bake, frame, blend);
      retire_shapes (bake, frame);
      if (is_too_large (bake))
        return refuse (bake, frame, error);
      if (!goes_on (bake, COUNTING_SHARE + (1 - COUNTING_SHARE) * frame / bake->frames))
        return FALSE;
    }
  retire_shapes (bake, bake->frames);
  write_scenery (bake);
  write_zones (bake);
  return !is_too_large (bake) || refuse (bake, bake->frames - 1, error);
}

static GPtrArray *
make_lists (int count)
{
  GPtrArray *lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (int i = 0; i < count; i++)
    g_ptr_array_add (lists, g_array_new (FALSE, FALSE, sizeof (int)));
  return lists;
}

GBytes *
mf_level_bake (MfLevel *level, double seconds, int fps, MfProgressFunc progress, void *user_data, char ***losses,
               GError **error)
{
  g_return_val_if_fail (level != NULL && seconds >= 0 && seconds <= MF_MAX_SHOWN_SECONDS, NULL);
  g_return_val_if_fail (fps >= 1 && fps <= MF_MAX_FPS, NULL);

  const MfLevelDefinition *definition = mf_level_get_definition (level);
  MfSimOptions options = mf_sim_options_default (level);

  options.prewarm = FALSE;

  g_autoptr (MfSim) sim = mf_sim_new (level, &options);
  g_autoptr (MfGlb) glb = mf_glb_new ();
  g_autoptr (MfLosses) lost = mf_losses_new ();
  g_autoptr (MfWardrobe) wardrobe = mf_wardrobe_new (level, glb, lost);
  g_autoptr (GPtrArray) scenery = g_ptr_array_new_with_free_func (actor_free);
  g_autoptr (GPtrArray) living = g_ptr_array_new_with_free_func (actor_free);
  g_autoptr (GHashTable) by_id = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autoptr (GPtrArray) shapes_of = make_lists (definition->node_count);
  g_autoptr (GPtrArray) children_of = make_lists (definition->node_count + 1);
  Bake bake = {
    level,    definition, sim,   fps,       count_frames (seconds, fps),
    progress, user_data,  glb,   lost,      wardrobe,
    scenery,  living,     by_id, shapes_of, children_of,
  };

  list_scenery (&bake);
  if (!count (&bake, error) || !record (&bake, error))
    return NULL;
  if (losses != NULL)
    *losses = mf_losses_describe (lost);
  return mf_glb_finish (glb, *definition->name != '\0' ? definition->name : "Mayfly", get_children (&bake, MF_NO_NODE));
}
