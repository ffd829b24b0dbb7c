/* A zone's spawn settings as text, for the clipboard. */

#pragma once

#include "panels/fields/subject.h"

G_BEGIN_DECLS

/* The first node's, as JSON: an object with one member, "spawn". */
char *mayfly_spawn_settings_copy (MayflySubject *subject);

/* Gives every node the settings in @text, as one undo step. They may be copied settings or a copied zone. Returns
 * FALSE, and changes nothing, if @text holds none. */
gboolean mayfly_spawn_settings_paste (MayflySubject *subject, const char *text);

G_END_DECLS
