/* A gallery of levels to choose from. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_GALLERY (mayfly_gallery_get_type ())
G_DECLARE_FINAL_TYPE (MayflyGallery, mayfly_gallery, MAYFLY, GALLERY, AdwWindow)

/* Choosing one opens it as an untitled copy. */
GtkWindow *mayfly_gallery_new_for_examples (void);

/* The effects that come with Mayfly, the person's own prefabs, and those in a folder "prefabs" inside @level_folder,
 * which may be NULL. Choosing one activates "win.add-effect" with its path, in the gallery's transient parent. */
GtkWindow *mayfly_gallery_new_for_effects (const char *level_folder);

G_END_DECLS
