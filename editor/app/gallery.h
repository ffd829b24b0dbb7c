/* The gallery of examples. Choosing one opens it as an untitled copy. */

#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_GALLERY (mayfly_gallery_get_type ())
G_DECLARE_FINAL_TYPE (MayflyGallery, mayfly_gallery, MAYFLY, GALLERY, AdwWindow)

GtkWindow *mayfly_gallery_new (void);

G_END_DECLS
