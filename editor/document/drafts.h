/* Drafts: unsaved work, kept on disk so that it outlasts a crash.
 *
 * A draft is two files in the user's state folder: NAME.level.json, the level, and NAME.origin, which says whose it is.
 * The editor that keeps a draft holds a lock on the second, so a draft that can be locked is one that was left behind.
 *
 * Signal of MayflyDraft: failed (const char *message), when writing stops working. */

#pragma once

#include "document/document.h"

G_BEGIN_DECLS

#define MAYFLY_TYPE_DRAFT (mayfly_draft_get_type ())
G_DECLARE_FINAL_TYPE (MayflyDraft, mayfly_draft, MAYFLY, DRAFT, GObject)

/* Keeps a draft of the document whenever it is modified. Disposing of the object removes the draft. */
MayflyDraft *mayfly_draft_new (MayflyDocument *document);

/* Writes the draft now and leaves it on disk, for when the program is told to end. */
void mayfly_draft_abandon (MayflyDraft *self);

typedef struct
{
  MayflyDocument *document; /* modified, and of its file if it had one */
  GDateTime *time;          /* when it was drafted */

  /*< private >*/
  char *stem;
  int lock;
} MayflyLeftover;

/* The drafts that were left behind, as MayflyLeftover; no other editor finds them until the array is freed. One that
 * does not parse is renamed to NAME.damaged and passed over. */
GPtrArray *mayfly_leftovers_find (void);

/* Removes its files. */
void mayfly_leftover_discard (MayflyLeftover *leftover);

G_END_DECLS
