/* The selected shape's story in words. It shows itself while a shape is selected. */

#pragma once

#include <gtk/gtk.h>

#include "preview/preview.h"

G_BEGIN_DECLS

#define MAYFLY_TYPE_STORY_CARD (mayfly_story_card_get_type ())
G_DECLARE_FINAL_TYPE (MayflyStoryCard, mayfly_story_card, MAYFLY, STORY_CARD, GtkBox)

/* Call it once. */
void mayfly_story_card_set_preview (MayflyStoryCard *self, MayflyPreview *preview, MayflySelection *selection);

G_END_DECLS
