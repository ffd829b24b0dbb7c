/* A trigger, a condition or an entry of `on` in words: a sentence for each part, a line for each sentence. */

#pragma once

#include "document/document.h"

G_BEGIN_DECLS

/* What the trigger at @path does, such as "Move Gate up 3 m in 1 s". */
char *mayfly_trigger_words_for_trigger (MayflyDocument *document, MayflyKey key, const char *path);

/* What the condition at @path needs, such as "Only if Gate is enabled". */
char *mayfly_trigger_words_for_condition (MayflyDocument *document, MayflyKey key, const char *path);

/* When the entry at @path uses its node, such as "At 2 s, then every 6 s". */
char *mayfly_trigger_words_for_source (MayflyDocument *document, MayflyKey key, const char *path);

G_END_DECLS
