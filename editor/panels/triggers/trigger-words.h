/* A trigger, or an entry of `on`, in a line of words. */

#pragma once

#include "document/document.h"

G_BEGIN_DECLS

/* What the trigger at @path does, such as "Move Gate · Play slide.wav". */
char *mayfly_trigger_words_for_trigger (MayflyDocument *document, MayflyKey key, const char *path);

/* How long it lasts, such as "1.5 s"; empty if it takes no time. */
char *mayfly_trigger_words_for_duration (MayflyDocument *document, MayflyKey key, const char *path);

/* When the entry at @path uses its node, such as "At 2 s, then every 6 s". */
char *mayfly_trigger_words_for_source (MayflyDocument *document, MayflyKey key, const char *path);

G_END_DECLS
