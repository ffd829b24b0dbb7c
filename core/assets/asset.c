/* Reading the file of a model or a picture. */

#include "assets/model.h"
#include "level/problems.h"

#include <errno.h>
#include <glib/gstdio.h>

GBytes *
mf_asset_read_file (const char *path, gsize *allowance, char **cause)
{
  g_autoptr (GError) error = NULL;
  GStatBuf status;
  char *contents;
  gsize size;

  if (g_stat (path, &status) != 0)
    *cause = errno == ENOENT || errno == ENOTDIR ? g_strdup (_ ("It is missing."))
                                                 : g_strdup_printf (_ ("It cannot be read: %s."), g_strerror (errno));
  else if (!S_ISREG (status.st_mode))
    *cause = g_strdup (_ ("It is not a file."));
  else if ((guint64) status.st_size > *allowance)
    *cause = g_strdup (*allowance == MF_MAX_ASSET_SIZE ? _ ("It is past the limit of 256 MiB.")
                                                       : _ ("It takes the model past the limit of 256 MiB."));
  else if (status.st_size == 0)
    *cause = g_strdup (_ ("It is empty."));
  else if (!g_file_get_contents (path, &contents, &size, &error))
    *cause =
        g_strdup_printf (_ ("It cannot be read: %s."), g_strerror (error->code == G_FILE_ERROR_ACCES ? EACCES : EIO));
  else
    {
      *allowance -= MIN (size, *allowance);
      return g_bytes_new_take (contents, size);
    }
  return NULL;
}

static void
free_part (void *data)
{
  MfAssetPart *part = data;

  g_clear_pointer (&part->bytes, g_bytes_unref);
  g_free (part->name);
  g_free (part);
}

MfAsset *
mf_asset_new (const char *path, gsize *allowance)
{
  MfAsset *asset = g_new0 (MfAsset, 1);

  asset->parts = g_ptr_array_new_with_free_func (free_part);
  asset->bytes = mf_asset_read_file (path, allowance, &asset->cause);
  return asset;
}

MfAsset *
mf_asset_read (MfAssetKind kind, const char *path)
{
  g_return_val_if_fail (path != NULL, NULL);

  gsize allowance = MF_MAX_ASSET_SIZE;
  MfAsset *asset = mf_asset_new (path, &allowance);

  if (asset->bytes == NULL)
    return asset;

  if (kind == MF_ASSET_PICTURE)
    asset->cause = mf_picture_check (asset->bytes);
  if (kind == MF_ASSET_PICTURE ? asset->cause != NULL : !mf_asset_check_model (asset, path, allowance))
    g_clear_pointer (&asset->bytes, g_bytes_unref);
  return asset;
}

void
mf_asset_free (MfAsset *asset)
{
  if (asset == NULL)
    return;
  g_clear_pointer (&asset->bytes, g_bytes_unref);
  g_ptr_array_unref (asset->parts);
  g_free (asset->cause);
  g_free (asset);
}

char *
mf_asset_describe_problem (const char *name, gboolean drawn, const char *cause)
{
  g_return_val_if_fail (name != NULL && cause != NULL, NULL);

  /* Translators: the second %s is a sentence that gives the cause, such as “It is missing.” */
  return drawn ? g_strdup_printf (_ ("“%s” is drawn without one of its pictures. %s"), mf_excerpt (name).text, cause)
               : g_strdup_printf (_ ("“%s” cannot be drawn. %s"), mf_excerpt (name).text, cause);
}
