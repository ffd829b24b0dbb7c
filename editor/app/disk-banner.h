/* Follows a document's file on disk. A change is read in if the document has no edits; otherwise, or if the file cannot
 * be read, the banner shows and asks. */

#pragma once

#include "document/document.h"

#include <adwaita.h>

G_BEGIN_DECLS

#define MAYFLY_TYPE_DISK_BANNER (mayfly_disk_banner_get_type ())
G_DECLARE_FINAL_TYPE (MayflyDiskBanner, mayfly_disk_banner, MAYFLY, DISK_BANNER, AdwBin)

MayflyDiskBanner *mayfly_disk_banner_new (MayflyDocument *document);

/* Looks at the file again, as after a save. */
void mayfly_disk_banner_check (MayflyDiskBanner *self);

/* Reads the file in, edits or not. */
void mayfly_disk_banner_reload (MayflyDiskBanner *self);

G_END_DECLS
