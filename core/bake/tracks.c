/* Gathers a node's keys, and writes them as glTF's channels. */

#include "bake/tracks.h"

#include <math.h>

static const struct
{
  const char *name;
  gsize offset;
  int width;
} properties[] = {
  { "translation", offsetof (MfKeyframe, translation), 3 },
  { "rotation", offsetof (MfKeyframe, rotation), 4 },
  { "scale", offsetof (MfKeyframe, scale), 3 },
};

static MfKeyframe *
get_key (const MfTrack *track, guint number)
{
  return &g_array_index (track->keys, MfKeyframe, number);
}

static void
add_hidden (MfTrack *track, MfKeyframe keyframe)
{
  memset (keyframe.scale, 0, sizeof keyframe.scale);
  g_array_append_val (track->keys, keyframe);
}

/* Of the two unit quaternions of a rotation, takes the nearer to @before: some readers blend them as they stand. */
static void
settle_rotation (float *rotation, const float *before)
{
  double square = 0, agreement = 0;

  for (int i = 0; i < 4; i++)
    {
      square += (double) rotation[i] * rotation[i];
      agreement += (double) rotation[i] * before[i];
    }
  for (int i = 0; i < 4; i++)
    rotation[i] = (float) (rotation[i] / copysign (sqrt (square), agreement));
}

void
mf_track_add (MfTrack *track, guint frame, MfKeyframe keyframe)
{
  settle_rotation (keyframe.rotation,
                   track->keys != NULL ? get_key (track, track->keys->len - 1)->rotation : keyframe.rotation);
  if (track->keys == NULL)
    {
      *track = (MfTrack){ MAX (frame, 1) - 1, g_array_new (FALSE, FALSE, sizeof (MfKeyframe)) };
      if (frame > 0)
        add_hidden (track, keyframe);
    }
  g_array_append_val (track->keys, keyframe);
}

void
mf_track_vanish (MfTrack *track)
{
  add_hidden (track, *get_key (track, track->keys->len - 1));
}

static const float *
get_value (const MfTrack *track, guint key, gsize property)
{
  return G_STRUCT_MEMBER_P (get_key (track, key), properties[property].offset);
}

static gboolean
changes (const MfTrack *track, gsize property)
{
  for (guint key = 1; key < track->keys->len; key++)
    for (int i = 0; i < properties[property].width; i++)
      if (get_value (track, key, property)[i] != get_value (track, 0, property)[i])
        return TRUE;
  return FALSE;
}

static int
write_times (const MfTrack *track, MfGlb *glb, int fps)
{
  g_autofree float *times = g_new (float, track->keys->len);

  for (guint key = 0; key < track->keys->len; key++)
    times[key] = (float) ((double) (track->first_frame + key) / fps);
  return mf_glb_add_floats (glb, times, track->keys->len, 1, MF_GLB_OTHER, TRUE);
}

static int
write_values (const MfTrack *track, MfGlb *glb, gsize property)
{
  int width = properties[property].width;
  g_autofree float *values = g_new (float, track->keys->len *width);

  for (guint key = 0; key < track->keys->len; key++)
    memcpy (&values[key * width], get_value (track, key, property), width * sizeof (float));
  return mf_glb_add_floats (glb, values, track->keys->len, width, MF_GLB_OTHER, FALSE);
}

int
mf_track_write (const MfTrack *track, MfGlb *glb, int fps, GString *members)
{
  for (gsize property = 0; property < G_N_ELEMENTS (properties); property++)
    mf_glb_append_floats (members, properties[property].name, get_value (track, track->keys->len - 1, property),
                          properties[property].width);

  int node = mf_glb_add (glb, MF_GLB_NODES, "%s", members->str), times = -1;

  for (gsize property = 0; property < G_N_ELEMENTS (properties); property++)
    if (changes (track, property))
      {
        times = times >= 0 ? times : write_times (track, glb, fps);

        int curve =
            mf_glb_add (glb, MF_GLB_CURVES, "\"input\":%d,\"output\":%d", times, write_values (track, glb, property));

        mf_glb_add (glb, MF_GLB_CHANNELS, "\"sampler\":%d,\"target\":{\"node\":%d,\"path\":\"%s\"}", curve, node,
                    properties[property].name);
      }
  return node;
}

void
mf_track_clear (MfTrack *track)
{
  g_clear_pointer (&track->keys, g_array_unref);
}
