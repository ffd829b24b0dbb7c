/* Gathers a bake's losses, and puts them into words. */

#include "bake/losses.h"

#include "base/messages.h"

#include <mayfly/tools/assets.h>

#define MOST_NAMES 8

struct MfLosses
{
  GPtrArray *names[MF_N_LOSSES]; /* up to one more than are told */
  GPtrArray *files;
};

MfLosses *
mf_losses_new (void)
{
  MfLosses *losses = g_new (MfLosses, 1);

  for (int loss = 0; loss < MF_N_LOSSES; loss++)
    losses->names[loss] = g_ptr_array_new ();
  losses->files = g_ptr_array_new_with_free_func (g_free);
  return losses;
}

void
mf_losses_free (MfLosses *losses)
{
  for (int loss = 0; loss < MF_N_LOSSES; loss++)
    g_ptr_array_unref (losses->names[loss]);
  g_ptr_array_unref (losses->files);
  g_free (losses);
}

void
mf_losses_add (MfLosses *losses, MfLoss loss, const char *name)
{
  GPtrArray *names = losses->names[loss];

  if (names->len <= MOST_NAMES && !g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
    g_ptr_array_add (names, (char *) name);
}

void
mf_losses_add_file (MfLosses *losses, const char *name, gboolean drawn, const char *cause)
{
  g_ptr_array_add (losses->files, mf_asset_describe_problem (name, drawn, cause));
}

static char *
describe (MfLoss loss, const char *names)
{
  switch (loss)
    {
    case MF_LOSS_OPACITY:
      return g_strdup_printf (_ ("glTF cannot fade, so each shape keeps one opacity: %s"), names);
    case MF_LOSS_COLOR:
      return g_strdup_printf (_ ("glTF cannot change a colour, so each shape or prop keeps its average: %s"), names);
    case MF_LOSS_BILLBOARD:
      return g_strdup_printf (_ ("glTF cannot turn a shape to the camera, so these face +Z: %s"), names);
    case MF_LOSS_ADDITIVE:
      return g_strdup_printf (_ ("glTF cannot add light, so these materials are blended: %s"), names);
    case MF_LOSS_FLIPBOOK:
      return g_strdup_printf (_ ("glTF has no flipbooks, so these materials show one frame: %s"), names);
    case MF_LOSS_TRAIL:
      return g_strdup_printf (_ ("glTF has no trails, so they are left out: %s"), names);
    case MF_LOSS_SOUND:
      return g_strdup_printf (_ ("glTF has no sounds, so they are left out: %s"), names);
    case MF_LOSS_MODEL_MOTION:
      return g_strdup_printf (_ ("The skins and animations of these models are left out: %s"), names);
    case MF_LOSS_NO_MODEL:
    default:
      return g_strdup_printf (_ ("The level has no model for these shapes, so a diamond stands for each: %s"), names);
    }
}

char **
mf_losses_describe (const MfLosses *losses)
{
  GPtrArray *sentences = g_ptr_array_new ();

  for (guint i = 0; i < losses->files->len; i++)
    g_ptr_array_add (sentences, g_strdup (losses->files->pdata[i]));
  for (MfLoss loss = 0; loss < MF_N_LOSSES; loss++)
    {
      g_autoptr (GString) names = g_string_new (NULL);

      for (guint i = 0; i < losses->names[loss]->len; i++)
        g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                                i < MOST_NAMES ? (char *) losses->names[loss]->pdata[i] : "…");
      if (names->len > 0)
        g_ptr_array_add (sentences, describe (loss, names->str));
    }
  g_ptr_array_add (sentences, NULL);
  return (char **) g_ptr_array_free (sentences, FALSE);
}
